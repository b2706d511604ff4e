"""Every way to give a CRD yields the same module, and every bad source a message."""

import json
from functools import reduce
from pathlib import Path

import pytest
import yaml

from tests.support.charts import archive
from tests.support.generating import refuse, succeed, tree, write_yaml
from tests.support.schemas import INTEGER, STRING, array, crd, obj

CRD = crd(obj({"size": {**INTEGER, "description": "Two\nlines."}}))
TEXT = yaml.safe_dump(CRD).encode()
OTHER = b"apiVersion: v1\nkind: Namespace\n"
TEMPLATE = b"{{- if .Values.crds }}\n" + TEXT + b"{{- end }}\n"


def module_from(*sources, stdin=None):
    succeed("generate", *sources, "-o", "m", "--include", "Widget", stdin=stdin)
    return Path("m/example_com/v1.py").read_text()


@pytest.fixture
def expected(_in_a_scratch_folder):
    return module_from(write_yaml(Path("clean.yaml"), CRD))


SAVED_AS = {
    "bom and crlf": b"\xef\xbb\xbf" + TEXT.replace(b"\n", b"\r\n"),
    "utf-16": TEXT.decode().encode("utf-16"),
    "among others": b"# hi\n---\n---\n" + OTHER + b"---\n" + TEXT + b"---\n# bye\n",
    "json": json.dumps(CRD, indent="\t").encode(),
    "list": json.dumps({"apiVersion": "v1", "kind": "List", "items": [CRD]}).encode(),
    "twice": TEXT + b"---\n" + TEXT,
    "chart": archive({"c/crds/a.yaml": TEXT, "c/templates/b.yaml": TEMPLATE}),
    "subchart": archive({"c/charts/d.tgz": archive({"d/crds/a.yaml": TEXT})}),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_file_however_it_is_saved(form, expected):
    Path("saved").write_bytes(SAVED_AS[form])
    assert module_from("saved") == expected


def test_folders_globs_input_and_urls(expected, site):
    write_yaml(Path("op/config/bases/widget.yml"), CRD)
    patch = {key: CRD[key] for key in ("apiVersion", "kind", "metadata")}
    short_names = patch | {"spec": {"names": {"shortNames": ["w"]}}}
    write_yaml(Path("op/config/patches/webhook.yaml"), patch, short_names)
    Path("op/config/loop").symlink_to("..")
    Path("op/deployment.yaml").write_text("name: {{ .Release.Name }}")
    assert module_from("op") == module_from("op/*/bases/*.yml") == expected
    site.replies["/a"] = TEXT
    assert module_from("-", stdin=TEXT) == module_from(f"{site.url}/a") == expected


def test_files_of_one_group_merge_and_each_version_has_its_module():
    write_yaml(Path("a.yaml"), CRD)
    write_yaml(Path("b.yaml"), crd(STRING, "Gadget"), crd(STRING, version="v2"))
    succeed("generate", "a.yaml", "b.yaml", "-o", "m", "--include", "example.com")
    assert "class Gadget(" in Path("m/example_com/v1.py").read_text()
    assert "class Widget(" in Path("m/example_com/v2.py").read_text()


def test_a_conflict_names_both_files():
    write_yaml(Path("a.yaml"), CRD)
    write_yaml(Path("b.yaml"), crd(obj({"size": STRING})))
    message = refuse("generate", "b.yaml", "a.yaml", "-o", "m")
    assert "a.yaml and b.yaml both define Widget" in message


def as_text(value):
    return json.dumps(value).encode()


def nested(wrap, levels):
    return reduce(lambda inner, _: wrap(inner), range(levels), STRING)


LAUGHS = b"a0: &a0 [x]\n" + b"".join(
    b"a%d: &a%d [%s]\n" % (n + 1, n + 1, b", ".join([b"*a%d" % n] * 9))
    for n in range(12)
)
DANGLING = {
    "swagger": "2.0",
    "definitions": {"A": obj({"b": {"$ref": "#/definitions/B"}})},
}
BAD = {
    "unrendered Helm template": TEMPLATE,
    "Helm template": b"{{/*\nA long\nlicence: here\n\nand here\n*/}}\n" + TEXT,
    "an unrendered": TEXT + b"status:\n  {{- toYaml .Values.status | nindent 2 }}\n",
    "bad.yaml: line 3": b"# Set {{ .Name }}\na: b\n\tc: d\n",
    "helm template CHART": archive({"c/templates/a.yaml": TEMPLATE}),
    "`group` is an unrendered": as_text(crd(STRING, group="{{ .Values.group }}")),
    "v1beta1 was removed": TEXT.replace(b"k8s.io/v1", b"k8s.io/v1beta1"),
    "holds no schema": OTHER,
    "no schema of an object": b"openapi: 3.0.0\npaths: {}",
    "A.b: the $ref '#/definitions/B' points to nothing": as_text(DANGLING),
    "Widget.spec: the $ref": as_text(crd({"$ref": "#/a"})),
    "line 2, column 1": b"a: [\n",
    "save it as UTF-8": b"a: \xe9\n",
    "Widget.spec.a: unknown type 'strng'": as_text(crd(obj({"a": {"type": "strng"}}))),
    "`properties` must be a mapping": as_text(crd(obj(["a"]))),
    "`minimum` must be a number": as_text(crd({**INTEGER, "minimum": "1"})),
    "`spec` is missing": b"kind: CustomResourceDefinition",
    "aliases expand past the limit": LAUGHS,
    "limit of 150 levels": b"a: " + b"[" * 200,
    "limit of 70 levels": as_text(crd(nested(array, 80))),
    "nested deeper": as_text(crd(nested(lambda inner: {"not": inner}, 700))),
    "not a Helm chart": b"\x1f\x8bjunk",
}


@pytest.mark.parametrize("cause", BAD)
def test_bad_input_is_named_and_changes_nothing(cause, expected):
    before = tree(Path("m"))
    Path("bad.yaml").write_bytes(BAD[cause])
    message = refuse("generate", "bad.yaml", "-o", "m")
    assert cause in message
    assert "bad.yaml" in message
    assert message.count("\n") - message.count("Note: ") == 1
    assert tree(Path("m")) == before


def test_nesting_up_to_the_limit_generates():
    compile(
        module_from(write_yaml(Path("a.yaml"), crd(nested(array, 68)))), "m", "exec"
    )


def test_a_huge_file_is_refused():
    with open("huge.yaml", "wb") as stream:
        stream.truncate(2**30)
    assert "limit of 128 MiB" in refuse("generate", "huge.yaml", "-o", "m")


def test_sources_that_are_not_there(site, monkeypatch):
    monkeypatch.setenv("KUBETYPES_MIRROR", site.url)
    monkeypatch.setenv("PATH", "")
    assert "gone.yaml does not exist" in refuse("generate", "gone.yaml", "-o", "m")
    assert "matches no file" in refuse("generate", "*.yaml", "-o", "m")
    assert "404" in refuse("generate", f"{site.url}/gone.yaml", "-o", "m")
    assert "KUBETYPES_MIRROR" in refuse("generate", "--kubernetes", "1.99", "-o", "m")
    assert "needs it on PATH" in refuse("generate", "cluster:", "-o", "m")
    assert not Path("m").exists()


def test_a_changed_download_is_refused_until_its_pin_is_updated(site):
    url = f"{site.url}/a.yaml"
    site.replies["/a.yaml"] = [TEXT, SAVED_AS["bom and crlf"], as_text(crd(STRING))]
    first = module_from(url)
    assert module_from(url) == first
    assert "no longer matches its pin" in refuse("generate", url, "-o", "m")
    assert module_from(url, "--update-pins") != first


def test_a_release_is_downloaded_once():
    source = write_yaml(Path("mirror/o/r/v1/a.yaml"), CRD)
    Path("kubetypes.toml").write_text("""
        [sources.widgets]
        version = "1"
        from = "https://raw.githubusercontent.com/o/r/v{version}/a.yaml"
        [packages.m]
        output = "m"
        include = "Widget"
    """)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("KUBETYPES_MIRROR", "mirror")
        succeed("generate")
        source.unlink()
        Path("m/example_com/v1.py").unlink()
        assert "1 file written" in succeed("generate")


def test_the_cache_never_hides_what_a_mirror_has(monkeypatch):
    config = """
        sources.w.version = "1"
        sources.w.from = "https://raw.githubusercontent.com/o/two/a.yaml"
        packages.m = { output = "m", include = "Widget" }
    """
    for name, spec in ("one", STRING), ("other", INTEGER):
        write_yaml(Path(f"{name}/o/two/a.yaml"), crd(spec))
        Path(f"{name}/kubetypes.toml").write_text(config)
        monkeypatch.setenv("KUBETYPES_MIRROR", name)
        succeed("generate", "--config", f"{name}/kubetypes.toml")
    assert "spec: int" in Path("other/m/example_com/v1.py").read_text()
    assert "its pin" in refuse("generate", "--config", "one/kubetypes.toml")
