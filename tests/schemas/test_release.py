"""Releases that the tables lack, and the command that adds one to them."""

import json
import shutil
from pathlib import Path
from typing import get_args

import pytest

from kubetypes.commands.maintain import tables_with
from kubetypes.errors import UserError
from kubetypes.graph.go_facts import with_go_facts
from kubetypes.graph.release_tables import newest_release
from kubetypes.locations import GO_FIELDS, KINDS
from kubetypes.lock import read_lock
from kubetypes.sources.source import kubernetes_source
from tests.support.generating import (
    import_package,
    module_of,
    refuse,
    run,
    succeed,
    tree,
    write_yaml,
)
from tests.support.schemas import STRING, obj
from tests.support.upstream import MIRROR

NEWEST = newest_release()
NEXT = f"1.{int(NEWEST[2:]) + 1}"
TAG = f"v0.{NEXT[2:]}.0"
SWAGGER = Path(f"mirror/kubernetes/kubernetes/v{NEXT}.0/api/openapi-spec/swagger.json")
CORE = Path(f"mirror/kubernetes/api/{TAG}/core/v1")
TOYS = Path(f"mirror/kubernetes/api/{TAG}/toys/v1beta1")
META = Path(f"mirror/kubernetes/apimachinery/{TAG}/pkg/apis/meta/v1")
LOCK = Path("models/kubetypes.lock")
GENERATE = ("generate", "-o", "models", "--no-descriptions", "--kubernetes")

FILES = {
    META / "generated.proto": """syntax = "proto2";
package k8s.io.apimachinery.pkg.apis.meta.v1;
message ObjectMeta { optional string name = 1; }
""",
    META / "types.go": """package v1

type ObjectMeta struct {
	Name string `json:"name,omitempty"`
}
""",
    CORE / "generated.proto": """syntax = "proto2";
package k8s.io.api.core.v1;
message ContainerPort {
  optional string name = 1;
  optional string protocol = 4;
  optional string speed = 9;
}
""",
    CORE / "types.go": """package v1

// +enum
type Protocol string

// +enum
type Speed string

const (
	ProtocolTCP  Protocol = "TCP"
	ProtocolUDP  Protocol = "UDP"
	ProtocolQUIC Protocol = "QUIC"
	SpeedFast    Speed    = "Fast"
)

type ContainerPort struct {
	Name     *string  `json:"name,omitempty"`
	Protocol Protocol `json:"protocol,omitempty"`
	Speed    Speed    `json:"speed,omitempty"`
}
""",
    TOYS / "generated.proto": """syntax = "proto2";
package k8s.io.api.toys.v1beta1;
import "k8s.io/api/core/v1/generated.proto";
import "k8s.io/apimachinery/pkg/apis/meta/v1/generated.proto";
message Toy {
  optional .k8s.io.apimachinery.pkg.apis.meta.v1.ObjectMeta metadata = 1;
  optional .k8s.io.api.core.v1.ContainerPort port = 2;
  optional bool loud = 3;
}
""",
    TOYS / "types.go": """package v1beta1

import (
	core "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// +k8s:prerelease-lifecycle-gen:introduced=1.30
// +k8s:prerelease-lifecycle-gen:removed=1.90
type Toy struct {
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Port              core.ContainerPort `json:"port"`
	Loud              bool               `json:"loud,omitempty"`
}
""",
}


def swagger():
    def ref(name):
        return {"$ref": f"#/definitions/{name}"}

    meta = "io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta"
    port, mark = "io.k8s.api.core.v1.ContainerPort", "x-kubernetes-group-version-kind"
    kind = {"group": "toys.k8s.io", "version": "v1beta1", "kind": "Toy"}
    identity = {"apiVersion": STRING, "kind": STRING, "metadata": ref(meta)}
    toy = obj(
        identity | {"port": ref(port), "loud": {"type": "boolean"}}, **{mark: [kind]}
    )
    create = {"post": {"x-kubernetes-action": "post", mark: kind}}
    return {
        "swagger": "2.0",
        "paths": {"/apis/toys.k8s.io/v1beta1/toys": create},
        "definitions": {
            meta: obj({"name": STRING}),
            port: obj(dict.fromkeys(("name", "protocol", "speed"), STRING)),
            "io.k8s.api.toys.v1beta1.Toy": toy,
        },
    }


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("KUBETYPES_MIRROR", str(tmp_path / "mirror"))
    monkeypatch.setenv("KUBETYPES_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def published(scratch):
    """The next release has a new enum value, field and kind, and one value fewer."""
    for path, text in (FILES | {SWAGGER: json.dumps(swagger())}).items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)


def toy(**port):
    identity = {"apiVersion": "toys.k8s.io/v1beta1", "kind": "Toy"}
    return identity | {"metadata": {"name": "a"}, "port": port}


def problems(models, **port):
    return [problem.path for problem in models.validate(models.from_dict(toy(**port)))]


def validate(manifest, *options):
    return run("validate", write_yaml(Path("toy.yaml"), manifest), *options)


def go_offline():
    shutil.rmtree("mirror")
    shutil.rmtree("cache")


def test_its_facts_come_from_its_own_files(published):
    assert "built-in enum" not in succeed(*GENERATE, NEXT)
    models = import_package(Path("models"))
    assert get_args(module_of(models, "core.v1").Protocol) == ("QUIC", "TCP", "UDP")
    assert problems(models, protocol="QUIC", speed="Fast") == []
    assert problems(models, protocol="", speed="") == []
    assert problems(models, protocol="SCTP", speed="Slow") == [
        "port.protocol",
        "port.speed",
    ]

    graph = read_lock(LOCK).full_graph
    assert graph["core.v1.ContainerPort"].field("name").zero_is_unset is False
    assert graph["toys.v1beta1.Toy"].field("loud").zero_is_unset
    assert graph["toys.v1beta1.Toy"].deprecation_warning.endswith("removed in 1.90")


def test_the_lock_keeps_them_for_the_next_run(published):
    succeed(*GENERATE, NEXT)
    before = tree(Path("models"))
    go_offline()
    Path("models/core/v1.py").unlink()
    assert "built-in enum" not in succeed(*GENERATE, NEXT)
    assert tree(Path("models")) == before
    assert validate(toy(protocol="QUIC"), "--from", "models").exit_code == 0
    assert validate(toy(speed="Slow"), "--from", "models").exit_code == 1


def test_validate_reads_them_too(published):
    assert validate(toy(protocol="QUIC"), "--kubernetes", NEXT).exit_code == 0
    assert validate(toy(protocol="SCTP"), "--kubernetes", NEXT).exit_code == 1


def test_they_are_pinned_and_cached(published):
    again = (*GENERATE, NEXT, "--descriptions")
    succeed(*GENERATE, NEXT)
    source = CORE / "types.go"
    source.write_text(FILES[source].replace("QUIC", "DCCP"))
    assert "types.go no longer matches its pin" in refuse(*again)
    source.unlink()
    succeed(*again)
    shutil.rmtree("cache")
    assert "cannot download" in refuse(*again)


def test_a_file_saved_on_windows_gives_the_same_lock(published):
    succeed(*GENERATE, NEXT)
    before = LOCK.read_bytes()
    source = CORE / "types.go"
    source.write_text(FILES[source], encoding="utf-8-sig", newline="\r\n")
    succeed(*GENERATE, NEXT, "--update-pins")
    assert LOCK.read_bytes() == before


def test_a_login_page_is_not_taken_for_a_file_without_types(published):
    (CORE / "types.go").write_text("<html>Log in</html>")
    assert "types.go is not Go source" in refuse(*GENERATE, NEXT)


@pytest.mark.parametrize(
    ("kubernetes", "note"),
    [(SWAGGER, "fits no Kubernetes release"), (NEXT, "were not read")],
)
def test_without_facts_only_a_wrong_case_is_refused(published, kubernetes, note):
    (TOYS / "types.go").unlink()
    assert note in succeed(*GENERATE, kubernetes)
    models = import_package(Path("models"))
    core = module_of(models, "core.v1")
    assert get_args(core.Protocol) == ("SCTP", "TCP", "UDP")
    assert core.ContainerPort.__annotations__["protocol"] == "Protocol | str | None"
    for protocol, is_refused in ("TCP", False), ("QUIC", False), ("tcp", True):
        assert bool(problems(models, protocol=protocol)) == is_refused
        for origin in ("--from", "models"), ("--kubernetes", kubernetes):
            result = validate(toy(protocol=protocol), *origin)
            assert result.exit_code == is_refused
            assert result.stderr.count(note) == 1


def test_the_next_release_joins_the_tables(published):
    tables = tables_with(NEXT)
    fields, kinds = (tables[path].replace("\t", " ") for path in (GO_FIELDS, KINDS))
    for row in (
        f"protocol 1.17 {NEXT} unset QUIC@{NEXT}-{NEXT}|SCTP@1.17-{NEWEST}|TCP|UDP",
        f"speed {NEXT} {NEXT} unset Fast",
        f"hostIP 1.17 {NEWEST} unset ",
    ):
        assert f"\ncore.v1.ContainerPort {row}\n" in fields
    assert f"\ntoys.k8s.io/v1beta1 Toy {NEXT} {NEXT} 1.33 1.90 \n" in kinds
    assert (
        f"\nv1 Endpoints  {NEWEST} 1.33  discovery.k8s.io/v1 EndpointSlice\n" in kinds
    )


@pytest.mark.parametrize("version", ["1.30.0", "1.99.0", "latest"])
def test_no_other_release_joins_them(version, scratch):
    with pytest.raises(UserError, match=f"the tables end at {NEWEST}"):
        tables_with(version)


@pytest.mark.parametrize(
    ("printed", "version"),
    [
        ("v1.35.4-eks-a737599", "1.35.4"),
        ("v1.35.4+k3s1", "1.35.4"),
        ("1.35.1-gke.100", "1.35.1"),
        ("v1.36.0-rc.1+rke2r1", "1.36.0-rc.1"),
        ("1.35", "1.35.0"),
        ("1.35.0-swagger.json", ""),
    ],
)
def test_a_version_as_kubectl_prints_it(printed, version):
    assert kubernetes_source(printed).version == version


def test_a_config_and_bump_take_such_a_version(published):
    config = Path("kubetypes.toml")
    settings = 'kubernetes = "v1.36.0+k3s1"\ndescriptions = false\n'
    config.write_text(
        f'{settings}[packages.m]\noutput = "m"\ninclude = ["ContainerPort"]\n'
    )
    succeed("generate")
    report = succeed("bump", "kubernetes", f"v{NEXT}.0-eks-a737599")
    assert "QUIC" in report
    assert f'kubernetes = "{NEXT}.0"' in config.read_text()


@pytest.mark.upstream
def test_reading_the_newest_release_again_changes_nothing():
    for path, text in tables_with(NEWEST).items():
        assert text == path.read_text()


@pytest.mark.upstream
def test_a_whole_release_has_the_same_facts_from_its_files_as_from_the_tables(scratch):
    for repository in (MIRROR / "kubernetes").iterdir():
        major = "v1" if repository.name == "kubernetes" else "v0"
        folder = Path("mirror/kubernetes", repository.name)
        folder.mkdir(parents=True)
        for release in NEWEST, NEXT:
            target = repository / f"{major}.{NEWEST[2:]}.0"
            (folder / f"{major}.{release[2:]}.0").symlink_to(target)

    def fields(release):
        succeed(*GENERATE, release, "--features=none")
        graph = with_go_facts(read_lock(LOCK).graph, release)
        return {id_: struct.fields for id_, struct in graph.items()}

    assert fields(NEXT) == fields(NEWEST)
