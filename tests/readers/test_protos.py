"""Field numbers: read from a made-up release's protos, or borrowed from the lock."""

import json

import pytest

from kubetypes.lock import embedded_lock
from kubetypes.schemas.release import read_release
from kubetypes.sources.downloads import Downloads
from kubetypes.sources.fetch import fetch
from kubetypes.sources.source import kubernetes_source
from tests.support.generating import import_package, module_of, refuse, succeed
from tests.support.schemas import INTEGER, STRING, array, obj
from tests.support.wire import message

META = "io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta"
META_PROTO = """syntax = "proto2";
package k8s.io.apimachinery.pkg.apis.meta.v1;
message ObjectMeta { optional string name = 1; }
"""
TOY_PROTO = """syntax = "proto2";
package k8s.io.api.toys.v1;
import "k8s.io/apimachinery/pkg/apis/meta/v1/generated.proto";
message Toy {
  optional .k8s.io.apimachinery.pkg.apis.meta.v1.ObjectMeta metadata = 1;
  optional Paint paint = 2;
  optional Words tags = 3;
  map<string, int64> stock = 4;
  repeated double xWeights = 3000;
  optional string onlyInProtobuf = 9;
}
message Paint { optional string cOLOUR = 5; }
message Words { repeated string items = 1; }
"""
TOY = obj(
    {
        "apiVersion": STRING,
        "kind": STRING,
        "metadata": {"$ref": f"#/definitions/{META}"},
        "colour": STRING,
        "tags": array(STRING),
        "stock": {"type": "object", "additionalProperties": INTEGER},
        "x-weights": array({"type": "number"}),
    }
) | {
    "x-kubernetes-group-version-kind": [
        {"group": "toys", "version": "v1", "kind": "Toy"}
    ]
}


def write_spec(path, definitions):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"swagger": "2.0", "definitions": definitions}))
    return path


class Release:
    def __init__(self, folder):
        self.folder = folder
        root = folder / "mirror/kubernetes"
        self.toys = root / "api/v0.99.1/toys/v1/generated.proto"
        meta = root / "apimachinery/v0.99.1/pkg/apis/meta/v1/generated.proto"
        for path, text in (self.toys, TOY_PROTO), (meta, META_PROTO):
            path.parent.mkdir(parents=True)
            path.write_bytes(text.encode())
        write_spec(
            root / "kubernetes/v1.99.1/api/openapi-spec/swagger.json",
            {META: obj({"name": STRING}), "io.k8s.api.toys.v1.Toy": TOY},
        )
        self.command = "generate", "--kubernetes", "1.99.1", "-o", folder / "models"


@pytest.fixture
def release(tmp_path, monkeypatch):
    monkeypatch.setenv("KUBETYPES_MIRROR", str(tmp_path / "mirror"))
    monkeypatch.setenv("KUBETYPES_CACHE", str(tmp_path / "cache"))
    return Release(tmp_path)


def test_numbers_are_derived_by_rule(release):
    succeed(*release.command)
    package = import_package(release.folder / "models")
    data = {"colour": "red", "tags": ["a"], "stock": {"k": 3}, "x-weights": [0.5]}
    toy = module_of(package, "toys.v1").Toy.from_dict(data)
    expected = message(
        (2, [(5, "red")]), (3, [(1, "a")]), (4, [(1, "k"), (2, 3)]), (3000, 0.5)
    )
    assert package.protobuf.encode(toy) == expected
    assert package.protobuf.decode(type(toy), expected) == toy
    assert package.protobuf.decode(type(toy), message((4, []))).stock == {"": 0}


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("cOLOUR", "hue", "Toy.colour cannot be mapped to protobuf"),
        ("string cOLOUR", "bytes cOLOUR", "does not fit bytes"),
        ("int64>", "int32>", "Toy.stock cannot be mapped"),
        ("items = 1", "items = 2", "Toy.tags cannot be mapped"),
        ("repeated double", "optional double", "Toy.x-weights cannot be mapped"),
        ("message Toy", "message Game", "there is no message k8s.io.api.toys.v1.Toy"),
        ("= 5;", "= ;", "toys/v1/generated.proto:12:"),
        ("k8s.io/apimachinery/pkg", "k8s.io/api/../..", "not one of Kubernetes' own"),
        ("pkg/apis/meta", "pkg/apis/lost", "cannot download"),
    ],
)
def test_what_cannot_be_mapped_fails_generation(release, old, new, problem):
    release.toys.write_text(TOY_PROTO.replace(old, new))
    assert problem in refuse(*release.command)
    assert not (release.folder / "models").exists()


def test_protos_are_cached_and_pinned_whatever_their_line_ends(release, monkeypatch):
    succeed(*release.command)
    release.toys.unlink()
    succeed(*release.command, "--check")

    monkeypatch.setenv("KUBETYPES_CACHE", str(release.folder / "second"))
    release.toys.write_bytes(TOY_PROTO.replace("\n", "\r\n").encode("utf-8-sig"))
    succeed(*release.command, "--check")

    monkeypatch.setenv("KUBETYPES_CACHE", str(release.folder / "third"))
    release.toys.write_text(TOY_PROTO.replace("= 5", "= 6"))
    assert "generated.proto no longer matches its pin" in refuse(*release.command)


def test_a_spec_without_protos_borrows_the_numbers_that_fit(tmp_path):
    meta = obj({"name": STRING, "uid": INTEGER, "novel": STRING})
    spec = write_spec(tmp_path / "swagger.json", {META: meta})
    succeed("generate", "--kubernetes", spec, "-o", tmp_path / "models")
    package = import_package(tmp_path / "models")
    cls = module_of(package, "meta.v1").ObjectMeta
    assert package.protobuf.encode(cls(name="n")) == message((1, "n"))
    for name, value in ("uid", 1), ("novel", ""):
        with pytest.raises(package.EncodeError, match=f"{name}: .*no protobuf number"):
            package.protobuf.encode(cls(**{name: value}))


@pytest.mark.upstream
def test_the_embedded_releases_numbers_are_those_that_protoc_gives():
    source, downloads = kubernetes_source(embedded_lock().release), Downloads({})
    documents = [*fetch(source, downloads)]
    compiled = read_release(source, documents, downloads, always_compile=True).built_in
    embedded = read_release(source, documents, downloads).built_in
    for id_, struct in compiled.items():
        for ours, theirs in zip(embedded[id_].fields, struct.fields, strict=True):
            assert ours._replace(name="", fingerprint="") == theirs
