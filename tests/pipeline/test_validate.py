"""`kubetypes validate`"""

import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml

from tests.support.generating import REPO, refuse, run, succeed, write_yaml
from tests.support.schemas import INTEGER, STRING, crd, obj

GOOD = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\n"
BAD = GOOD + "data:\n  port: 80\nimutable: true\n"
FROZEN = {"rule": "self == oldSelf", "message": "is immutable"}
WIDGET = crd(
    obj(
        {
            "size": {**INTEGER, "format": "int32"},
            "zone": {**STRING, "x-kubernetes-validations": [FROZEN]},
        },
        **{"x-kubernetes-validations": [{"rule": "self.size != 13", "message": "no"}]},
    )
)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return name


def widget(name, namespace=None, **spec):
    metadata = {"name": "a", "namespace": namespace}
    data = {"apiVersion": "example.com/v1", "kind": "Widget", "metadata": metadata}
    return write_yaml(Path(name), data | {"spec": {"size": 1} | spec})


def report(*arguments, **options):
    result = run("validate", *arguments, **options)
    assert result.exit_code == 1, result.output
    return result.stdout


def problems(*arguments, keys=("line", "path"), **options):
    found = json.loads(report(*arguments, "--format=json", **options))["problems"]
    return [tuple(problem[key] for key in keys) for problem in found]


def test_every_problem_of_every_document_has_its_line():
    save("deploy/a.yaml", f"{GOOD}---\n# Nothing.\n---\n{BAD}")
    save("deploy/more/b.yml", GOOD)
    save("deploy/notes.txt", "{")
    assert report("deploy").splitlines() == [
        "deploy/a.yaml:13: ConfigMap a: data.port: expected a string, got an integer",
        "deploy/a.yaml:14: ConfigMap a: imutable: the schema has no such field"
        " (did you mean 'immutable'?)",
        "2 problems in 1 of 3 documents.",
    ]
    assert succeed("validate", "deploy/more", "deploy/more/b.yml") == (
        "No problems in 1 document.\n"
    )


@pytest.mark.parametrize("arguments", [["-"], []])
def test_standard_input(arguments):
    assert report(*arguments, stdin=BAD).startswith("<stdin>:6: ")
    assert "is empty" in refuse("validate", *arguments, stdin="")


@pytest.mark.parametrize(
    "content",
    [
        b"\xef\xbb\xbf" + BAD.encode(),
        BAD.replace("\n", "\r\n").encode(),
        BAD.encode("utf-16"),
        BAD.replace("name: a", "name: a # \u2028").encode(),
        BAD.rstrip().encode(),
    ],
)
def test_a_file_as_people_save_it(content):
    assert problems(save("a.yaml", content)) == [(6, "data.port"), (7, "imutable")]


def test_a_syntax_error_hides_no_other_document():
    save("a.yaml", f"{GOOD}---\na: b: c\n---\n{BAD}---\na: [\n")
    save("b.yaml", b"a: b\nc: \xe9\n")
    assert problems("a.yaml", "b.yaml", keys=("line", "reason")) == [
        (6, "syntax"),
        (13, "type"),
        (14, "unknown-field"),
        (16, "syntax"),
        (2, "syntax"),
    ]
    assert "helm template" in report(save("c.yaml", "name: {{ .Values.name }}"))
    assert "not tabs" in report(save("d.yaml", GOOD.replace("  ", "\t")))


def test_json_past_the_limit_of_depth():
    deep = '{"a": ' * 700 + "1" + "}" * 700
    assert "deeper than the limit" in report(save("a.json", deep))


def test_each_repeated_key_is_reported_but_not_a_merged_one():
    labels = "  labels: &same {a: b}\n  annotations: {<<: *same, a: c}\n"
    text = f"{GOOD}{labels}  name: b\ndata:\n  k: a\n  k: b\n  l: 1\n"
    assert problems(save("a.yaml", text), keys=("line", "path", "reason")) == [
        (7, "metadata.name", "duplicate"),
        (10, "data.k", "duplicate"),
        (11, "data.l", "type"),
    ]


def test_lists_are_opened_in_json_too():
    item = {"metadata": {"name": "a"}, "data": {"\N{GRINNING FACE}": "", "a": 1}}
    listed = {"apiVersion": "v1", "kind": "ConfigMapList", "items": [item]}
    text = json.dumps(listed, indent="\t").replace('"items"', '"items": [], "items"')
    found = problems(save("a.json", f"{text}\n{text}"))
    assert {(4, "items"), (11, "data.a"), (19, "items"), (26, "data.a")} <= {*found}


def test_what_is_no_known_object():
    ingress = GOOD.replace("v1", "extensions/v1beta1").replace("ConfigMap", "Ingress")
    save("a.yaml", f"{ingress}---\nreplicas: 1\n---\n- a\n---\n{GOOD}")
    assert problems("a.yaml") == [(2, "kind"), (6, "apiVersion"), (6, "kind"), (8, "")]
    assert "(it is in networking.k8s.io/v1)" in report("a.yaml")
    assert succeed("validate", "a.yaml", "--ignore-unknown-kinds") == (
        "No problems in 1 document. Skipped 3 of unknown kinds.\n"
    )
    save("b.yaml", "kind: Pod\n")
    assert problems("b.yaml", "--ignore-unknown-kinds") == [(1, "apiVersion")]


def test_the_inputs_own_crds_give_schemas_and_rules():
    widget("a/object.yaml", size=13)
    write_yaml(Path("a/z.yaml"), WIDGET)
    assert problems("a", keys=("path", "message")) == [("spec", "no")]

    # Each folder's objects follow the CRD beside them.
    widget("b/object.yaml", size=13)
    write_yaml(Path("b/z.yaml"), crd(obj({"size": INTEGER})))
    assert problems("a", "b", keys=("file",)) == [("a/object.yaml",)]


def test_a_crd_that_cannot_be_read():
    write_yaml(Path("crd.yaml"), crd({"type": "text"}))
    assert "its CRD cannot be read" in report("crd.yaml", widget("a.yaml"))


def test_schemas_come_from_where_explain_finds_them():
    write_yaml(Path("crd.yaml"), WIDGET)
    widget("a.yaml", size=13)
    expected = [("spec", "no")]
    assert problems("a.yaml", "--from=crd.yaml", keys=("path", "message")) == expected

    succeed("init", "crd.yaml", "-o", "models")
    succeed("generate", "--include=Widget")
    for origin in ([], ["--from=models"]):
        assert problems("a.yaml", *origin, keys=("path", "message")) == expected


@pytest.mark.parametrize("has_subresource", [True, False])
def test_an_openapi_document_tells_of_a_status_subresource(has_subresource):
    gvk = {"group": "example.com", "version": "v1", "kind": "Widget"}
    marked = {"x-kubernetes-group-version-kind": gvk}
    path = "/apis/example.com/v1/namespaces/{namespace}/widgets/{name}"
    paths = [path, f"{path}/status"] if has_subresource else [path]
    fields = {"spec": obj({"size": INTEGER}), "status": obj({"ready": INTEGER})}
    api = {
        "swagger": "2.0",
        "paths": {path: {"get": marked} for path in paths},
        "definitions": {"com.example.v1.Widget": obj(fields, **marked)},
    }
    text = widget("a.yaml").read_text() + "status: {ready: soon}"
    result = run("validate", "--from", save("api.json", json.dumps(api)), stdin=text)
    assert result.exit_code == (0 if has_subresource else 1), result.output


def test_a_cut_package_without_rules_warns_and_still_knows_kubernetes():
    write_yaml(Path("crd.yaml"), WIDGET)
    save(
        "kubetypes.toml",
        'format = 1\ncel = false\n[sources.ours]\nfrom = "crd.yaml"\n'
        '[packages.models]\noutput = "models"\ninclude = ["Widget"]\n',
    )
    succeed("generate")
    result = run("validate", widget("a.yaml", size=13), "a.yaml", save("b.yaml", GOOD))
    assert result.stdout == "No problems in 2 documents.\n"
    assert result.stderr.count("CEL rules were not checked") == 1


@pytest.mark.upstream
def test_the_release_decides():
    write_yaml(Path("crd.yaml"), WIDGET)
    widget("a.yaml", size=2**31)
    for schemas in ("crd.yaml", "--from=crd.yaml"):
        assert problems("a.yaml", schemas, keys=("path",)) == [("spec.size",)]
        succeed("validate", "a.yaml", schemas, "--kubernetes=1.35")
    newer = save("b.yaml", "{apiVersion: resource.k8s.io/v1, kind: DeviceClass}")
    assert "no schema has" in report(newer, "--kubernetes=1.30")


def test_old_objects_make_updates():
    write_yaml(Path("crd.yaml"), WIDGET)
    widget("old/prod.yaml", "prod", zone="a")
    widget("old/test.yaml", "test", zone="b")
    options = "--from=crd.yaml", "--old=old"
    assert "spec.zone: is immutable" in report(widget("a", "prod", zone="b"), *options)
    succeed("validate", widget("a", "test", zone="b"), *options)
    succeed("validate", widget("a", "new", zone="c"), *options)
    report(widget("a", zone="b"), "--from=crd.yaml", "--old=old/prod.yaml")
    assert "bad:1: invalid YAML" in refuse("validate", "a", "--old", save("bad", "["))


def test_junit():
    save("a.yaml", f"{GOOD}---\n{BAD}---\nkind: A\napiVersion: b\n")
    suites = ElementTree.fromstring(
        report("a.yaml", "--format=junit", "--ignore-unknown-kinds")
    )
    counts = [suites[0].get(name) for name in ("name", "tests", "failures", "skipped")]
    assert counts == ["a.yaml", "3", "1", "1"]
    failure = suites.find("*/testcase[@name='ConfigMap a']/failure")
    assert failure.text.splitlines() == report("a.yaml").splitlines()[:2]


def test_text_stays_text_in_every_format():
    key = "</a>&\x1b[2J\n::error::100%,\x00"
    file = save("a,b:c.yaml", f"{GOOD}{json.dumps(key)}: 1\n")
    shown = r"</a>&\x1b[2J\n::error::100%,\x00: the schema has no such field"
    assert report(file).splitlines()[0] == f"{file}:5: ConfigMap a: {shown}"
    assert problems(file, keys=("steps",)) == [([key],)]
    failure = ElementTree.fromstring(report(file, "--format=junit")).find(".//failure")
    assert failure.get("message") == shown
    assert report(file, "--format=github").splitlines()[:-1] == [
        "::error file=a%2Cb%3Ac.yaml,line=5,title=ConfigMap a::"
        + shown.replace("%", "%25")
    ]


@pytest.mark.parametrize("format_", ["text", "json", "junit", "github"])
@pytest.mark.parametrize(
    "body",
    [
        "data: {a: hunter2!}",
        "stringData: {a: [hunter2]}",
        "stringData: {a: hunter2, a: hunter2}",
        "stringData: {a: *hunter2}",
        "stringData: {a:hunter2}",
        "stringData: {a: {hunter2: a, hunter2: b}}",
        'stringData: {a: "hunter2}',
        "stringData: hunter2",
    ],
)
def test_no_secrets_value_is_shown(body, format_):
    text = GOOD.replace("ConfigMap", "Secret") + body
    assert "hunter2" not in report("-", "--format", format_, stdin=text)


def test_the_hook_runs_the_command_on_manifests_only():
    hooks = yaml.safe_load((REPO / ".pre-commit-hooks.yaml").read_text())
    (hook,) = (hook for hook in hooks if hook["id"] == "kubetypes-validate")
    files = ["a/app.yaml", ".github/workflows/ci.yml", "a/kustomization.yaml"]
    (file,) = (file for file in files if not re.search(hook["exclude"], file))
    assert run(*hook["entry"].split()[1:], save(file, BAD)).exit_code == 1


def test_bad_usage():
    Path("empty").mkdir()
    assert "does not exist" in refuse("validate", "missing.yaml")
    assert "holds no .yaml" in refuse("validate", "empty")
    assert "only once" in refuse("validate", "-", "--old=-", stdin=GOOD)
