"""`kubetypes validate`"""

import copy
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml

from tests.commands.validate.helpers import (
    BAD,
    GOOD,
    WIDGET,
    as_json,
    problems,
    report,
    save,
    widget,
)
from tests.support.generating import REPO, refuse, run, succeed, write_yaml
from tests.support.schemas import INTEGER, crd, obj
from tests.support.site import running_site

WARNED = """\
apiVersion: v1
kind: Pod
metadata: {name: a}
spec:
  containers:
    - name: a
      image: a
      env:
        - {name: A}
        - {name: A}
"""


def named(api_version, kind):
    return f"{{apiVersion: {api_version}, kind: {kind}, metadata: {{name: a}}}}\n"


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
    gadget = named("example.com/v1", "Gadget")
    save("a.yaml", "---\n".join([gadget, "replicas: 1\n", "- a\n", GOOD, gadget]))
    assert problems("a.yaml")[:4] == [
        (1, "kind"),
        (3, "apiVersion"),
        (3, "kind"),
        (5, ""),
    ]
    assert succeed("validate", "a.yaml", "--ignore-unknown-kinds") == (
        "No problems in 1 document."
        " Skipped 4 of unknown kinds: example.com/v1 Gadget (2), no kind (2).\n"
    )
    save("b.yaml", "kind: Pod\n")
    assert problems("b.yaml", "--ignore-unknown-kinds") == [(1, "apiVersion")]


@pytest.mark.parametrize(
    ("api_version", "kind", "words"),
    [
        ("policy/v1beta1", "PodDisruptionBudget", "1.25; use policy/v1"),
        ("extensions/v1beta1", "Ingress", "networking.k8s.io/v1"),
        ("apps/v1", "Deploymnet", "did you mean 'Deployment'"),
        ("v1", "Deployment", "it is in apps/v1"),
        ("v1", "Nonsense", "no schema has"),
        ("apps", "Deployment", "it is in apps/v1"),
        ("app/v1", "Deployment", "it is in apps/v1"),
        ("networking.k8s.io/v1", "Gateway", "no schema has"),
        ("example.com/v2", "Widget", "it is in example.com/v1"),
    ],
)
def test_no_option_skips_what_no_crd_could_explain(api_version, kind, words):
    files = write_yaml(Path("crd.yaml"), WIDGET), save("a", named(api_version, kind))
    text = report(*files, "--ignore-unknown-kinds")
    assert words in text
    assert "--ignore-unknown-kinds" not in text
    assert report(*files) == text


@pytest.mark.parametrize(
    ("api_version", "kind"),
    [
        ("gateway.networking.k8s.io/v1", "Gateway"),
        ("autoscaling.k8s.io/v1", "VerticalPodAutoscaler"),
        ("serving.knative.dev/v1", "Service"),
        ("skaffold/v4beta1", "Config"),
    ],
)
def test_other_groups_may_be_skipped(api_version, kind):
    file = save("a.yaml", named(api_version, kind))
    assert "use --ignore-unknown-kinds" in report(file)
    found = as_json(file, "--ignore-unknown-kinds")
    assert (found["refused"], found["skippedKinds"]) == (
        0,
        {f"{api_version} {kind}": 1},
    )


@pytest.mark.parametrize("kinds", ["ConfigMap", "v1/ConfigMap", "Secret, ConfigMap"])
def test_skip(kinds):
    assert succeed("validate", save("a.yaml", BAD), "--skip", kinds) == (
        "No problems in 0 documents. Skipped 1 as asked: v1 ConfigMap (1).\n"
    )
    report("a.yaml", "--skip=Secret", "--skip=example.com/v1/ConfigMap")


def test_a_skipped_crd_still_gives_its_schema():
    files = write_yaml(Path("crd.yaml"), WIDGET), widget("a.yaml", size=13)
    assert problems(*files, "--skip=CustomResourceDefinition", keys=["path"]) == [
        ("spec",)
    ]


def test_a_crd_is_checked_as_the_server_checks_it():
    write_yaml(Path("crd.yaml"), crd(obj({"size": {"description": "Has no type."}})))
    assert "properties.size.type" in report("crd.yaml")

    live = WIDGET | {"status": {"storedVersions": ["v0", "v1"]}}
    files = write_yaml(Path("new"), WIDGET), "--old", write_yaml(Path("live"), live)
    assert "storedVersions" in report(*files)


def test_a_catalog_is_asked_only_for_the_kinds_that_are_met():
    schema = WIDGET["spec"]["versions"][0]["schema"]["openAPIV3Schema"]
    widget("a/b.yaml", size="big")
    save("a/a.yaml", f"{named('example.com/v2', 'Widget')}---\n{GOOD}")
    save("a/c.yaml", named("example.com/v1", "Gadget"))
    with running_site() as site:
        site.replies["/example.com/widget_v1.json"] = json.dumps(schema).encode()
        pattern = site.url + "/{group}/{kind}_{version}.json"
        arguments = "a", "--from", pattern, "--ignore-unknown-kinds"
        found = problems(*arguments, keys=("file", "path"))
    assert found == [("a/a.yaml", "kind"), ("a/b.yaml", "spec.size")]
    asked = sorted(path.removeprefix("/example.com/") for path, _ in site.requests)
    assert asked == ["gadget_v1.json", "widget_v1.json", "widget_v2.json"]


def test_crds_that_disagree_stop_only_a_run_that_needs_them():
    write_yaml(Path("crds/a.yaml"), WIDGET)
    write_yaml(Path("crds/b.yaml"), crd(obj({"size": INTEGER})))
    succeed("validate", save("a.yaml", GOOD), "--from=crds")
    assert "Widget" in refuse("validate", widget("b.yaml"), "--from=crds")


def test_the_inputs_own_crds_give_schemas_and_rules():
    widget("a/object.yaml", size=13)
    write_yaml(Path("a/z.yaml"), WIDGET)
    assert problems("a", keys=("path", "message")) == [("spec", "no")]

    # Each folder's objects follow the CRD beside them.
    widget("b/object.yaml", size=13)
    write_yaml(Path("b/z.yaml"), crd(obj({"size": INTEGER})))
    assert problems("a", "b", keys=("file",)) == [("a/object.yaml",)]


def test_two_crds_in_one_file_both_count():
    write_yaml(Path("repo/crds.yaml"), WIDGET, crd(obj({"size": INTEGER})))
    widget("repo/object.yaml", size=13)
    ((message,),) = problems("repo", keys=["message"])
    assert message.endswith("crds.yaml; another there differs)")


@pytest.mark.parametrize(("strict", "lax"), ["ab", "ba"])
@pytest.mark.parametrize("place", ["repo", "repo/crds"])
def test_a_manifest_must_fit_each_of_the_crds_that_are_nearest(place, strict, lax):
    strict = write_yaml(Path(place, f"{strict}.yaml"), WIDGET)
    lax = write_yaml(Path(place, f"{lax}.yaml"), crd(obj({"size": INTEGER})))
    widget("repo/object.yaml", size=1)
    succeed("validate", "repo")
    widget("repo/object.yaml", size=13)
    message = f"no (by the CRD in {strict}; the one in {lax} differs)"
    assert problems("repo", keys=["message"]) == [(message,)]
    widget("repo/object.yaml", size="big")
    assert problems("repo", keys=["message"]) == [
        ("expected an integer, got a string",)
    ]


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
    assert "first served by Kubernetes 1.34" in report(newer, "--kubernetes=1.30")


@pytest.mark.upstream
def test_include_turns_no_check_off_in_another_release():
    write_yaml(Path("crd.yaml"), WIDGET, crd(obj({"size": INTEGER}), "Gadget"))
    save(
        "kubetypes.toml",
        'kubernetes = "1.35"\n[sources.ours]\nfrom = "crd.yaml"\n'
        '[packages.models]\noutput = "models"\ninclude = ["Gadget"]\n',
    )
    succeed("generate")
    files = widget("a.yaml", size=13), save("b.yaml", BAD), "--ignore-unknown-kinds"
    assert problems(*files, keys=["path"]) == [("spec",), ("data.port",), ("imutable",)]


def test_a_warning_fails_the_run_only_if_asked():
    text = succeed("validate", save("a.yaml", WARNED))
    line, totals = text.splitlines()
    assert line.startswith("a.yaml:10: warning: Pod a: spec.containers[0].env[1]")
    assert totals == "No problems in 1 document. 1 warning."
    assert report("a.yaml", "--fail-on-warning") == text
    succeed("validate", save("b.yaml", GOOD), "--fail-on-warning")

    found = as_json("a.yaml", "--fail-on-warning")
    assert (found["refused"], found["problems"], found["warnings"]) == (0, [], [line])
    assert [warning["line"] for warning in found["warningDetails"]] == [10]

    github = succeed("validate", "a.yaml", "--format=github").splitlines()[0]
    assert github == f"::warning file=a.yaml,line=10,title=Pod a::{line}"

    passed = ElementTree.fromstring(succeed("validate", "a.yaml", "--format=junit"))
    assert (passed.get("failures"), passed.findtext(".//system-out")) == ("0", line)
    failed = ElementTree.fromstring(
        report("a.yaml", "--format=junit", "--fail-on-warning")
    )
    assert (failed.get("failures"), failed.findtext(".//failure")) == ("1", line)


def test_the_json_report_keeps_format_1():
    save("a.yaml", f"{BAD}---\n{GOOD}---\n{named('example.com/v1', 'Gadget')}")
    found = as_json("a.yaml", "--ignore-unknown-kinds")
    counts = {"format": 1, "documents": 3, "refused": 1, "skipped": 1, "warnings": []}
    assert {key: found[key] for key in counts} == counts
    assert found["problems"][0] == {
        "file": "a.yaml",
        "line": 6,
        "apiVersion": "v1",
        "kind": "ConfigMap",
        "namespace": "",
        "name": "a",
        "path": "data.port",
        "steps": ["data", "port"],
        "reason": "type",
        "message": "expected a string, got an integer",
    }


def test_junit_gives_each_case_a_name_of_its_own():
    generated = BAD.replace("name:", "generateName:")
    save("a.yaml", "---\n".join([generated, generated, BAD, BAD, "[\n", "[\n"]))
    cases = ElementTree.fromstring(report("a.yaml", "--format=junit")).iter("testcase")
    assert [case.get("name") for case in cases] == [
        *("ConfigMap", "ConfigMap (document 2)"),
        *("ConfigMap a", "ConfigMap a (document 4)"),
        *("document 5", "document 6"),
    ]


def test_junit():
    save("a.yaml", f"{GOOD}---\n{BAD}---\nkind: A\napiVersion: b\n")
    suites = ElementTree.fromstring(
        report("a.yaml", "--format=junit", "--ignore-unknown-kinds")
    )
    counts = [suites[0].get(name) for name in ("name", "tests", "failures", "skipped")]
    assert counts == ["a.yaml", "3", "1", "1"]
    failure = suites.find("*/testcase/failure")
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
        + f"{file}:5: ConfigMap a: "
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


def test_the_hook_runs_the_command_on_yaml_that_is_not_hidden():
    hooks = yaml.safe_load((REPO / ".pre-commit-hooks.yaml").read_text())
    (hook,) = (hook for hook in hooks if hook["id"] == "kubetypes-validate")
    files = ["a/app.yaml", ".github/workflows/ci.yml", "a/.sops.yaml"]
    (file,) = (file for file in files if not re.search(hook["exclude"], file))
    assert run(*hook["entry"].split()[1:], save(file, BAD)).exit_code == 1


def test_each_option_has_a_key_in_the_config(monkeypatch):
    write_yaml(Path("repo/crds/widget.yaml"), WIDGET)
    widget("repo/live.yaml", zone="a")
    widget("repo/apps/widget.yaml", zone="b", size="${SIZE}")
    save("repo/apps/legacy/bad.yaml", BAD)
    save("repo/apps/other.yaml", named("v1", "Pod") + "---\n" + named("a.b/v1", "C"))
    table = """
        [validate]
        from = ["crds"]
        old = "live.yaml"
        exclude = ["apps/legacy"]
        skip = ["Pod"]
        placeholders = true
        ignore-unknown-kinds = true
        fail-on-warning = true
        format = "github"
    """
    save("repo/kubetypes.toml", table)
    monkeypatch.chdir("repo/apps")
    config = "--config=../kubetypes.toml"
    assert report(".", config).startswith("::error file=widget.yaml")
    assert problems(".", config, keys=["path"]) == [("spec.zone",)]
    assert problems(".", config, "--no-placeholders", keys=["path"]) == [("spec.size",)]
    assert as_json(".", config, "--skip=Widget")["skipped"] == 3

    monkeypatch.chdir("..")
    assert problems("apps", "--from=crds", keys=["path"]) == [("spec.zone",)]
    save("kubetypes.toml", "[validate]\nfail-on-warning = true")
    report("-", stdin=WARNED)
    succeed("validate", "-", "--no-fail-on-warning", stdin=WARNED)
    save("kubetypes.toml", "[validate]\nplaceholder = true")
    assert "validate.placeholder: there is no such" in refuse("validate", "apps")


def test_a_config_may_hold_only_sources():
    write_yaml(Path("crd.yaml"), WIDGET)
    save(
        "kubetypes.toml", '[sources.ours]\nfrom = "crd.yaml"\n[validate]\nskip = "Job"'
    )
    files = widget("a.yaml", size=13), save("b.yaml", BAD)
    assert problems(*files, keys=["path"]) == [("spec",), ("data.port",), ("imutable",)]


def test_the_limit_on_aliases_is_a_files(monkeypatch):
    monkeypatch.setattr("kubetypes.runtime.model.text.AliasBudget.left", 100)
    aliases = f"{GOOD}  labels: &a {{a: b, c: d}}\n  annotations: *a\n"
    succeed("validate", save("a.yaml", "---\n".join([aliases] * 20)))
    text = report(save("b.yaml", "---\n".join([aliases] * 200)), "a.yaml")
    assert text.count("aliases expand past the limit") == 1
    assert text.splitlines()[-1] == "1 problem in 1 of 41 documents."
    # A document with a repeated key is read twice, and counts once.
    save("c.yaml", "---\n".join([f"{aliases}  name: a\n"] * 20))
    assert "aliases" not in report("c.yaml")


def test_a_pipe_and_a_dangling_link_hide_no_other_file():
    save("a/bad.yaml", BAD)
    os.mkfifo("a/pipe.yaml")
    os.symlink("gone.yaml", "a/link.yaml")
    for path in "a", "a/*.yaml":
        *_, link, totals = report(path).splitlines()
        assert link == "a/link.yaml:1: warning: this link leads to no file"
        assert totals.startswith("2 problems in 1 of 1 document. 1 warning.")
    succeed("validate", "a", "--exclude=bad.yaml")
    report("a", "--exclude=bad.yaml", "--fail-on-warning")
    assert "cannot read a/link.yaml" in refuse("validate", "a/link.yaml")


def test_closed_standard_input():
    command = ["sh", "-c", '"$0" -m kubetypes validate - <&-', sys.executable]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 2
    assert "Error: standard input is" in result.stderr


@pytest.mark.parametrize(
    ("error", "status"), [(KeyboardInterrupt, 130), (MemoryError, 2)]
)
def test_a_run_that_is_cut_short_does_not_claim_problems(monkeypatch, error, status):
    def fail(*_):
        raise error

    monkeypatch.setattr("kubetypes.commands.validate.read_repo", fail)
    assert run("validate", save("a.yaml", GOOD)).exit_code == status


def test_bad_usage():
    Path("empty").mkdir()
    assert "does not exist" in refuse("validate", "missing.yaml")
    assert "holds no .yaml" in refuse("validate", "empty")
    assert "only once" in refuse("validate", "-", "--old=-", stdin=GOOD)


def test_no_source_revives_a_version_that_an_applied_crd_drops():
    newer = copy.deepcopy(WIDGET)
    newer["spec"]["versions"][0]["name"] = "v2"
    files = write_yaml(Path("new.yaml"), newer), widget("a.yaml")
    text = report(*files, "--from", write_yaml(Path("old.yaml"), WIDGET))
    assert "its CRD has no 'example.com/v1' (it is in example.com/v2)" in text


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("{apiVersion: networking.k8.io/v1, kind: Ingress}", 1),
        ("{apiversion: v1, Kind: ConfigMap}", 2),
        ("{apiVersion: scheduling.x-k8s.io/v1alpha1, kind: PodGroup}", 0),
    ],
)
def test_a_slip_in_a_built_in_identity_is_not_ignored(text, count):
    assert len(problems(save("a", text), "--ignore-unknown-kinds")) == count


def test_a_placeholder_may_stand_for_a_whole_list():
    container = "{name: a, image: a, volumeMounts: [{name: v, mountPath: /v}]}"
    spec = "{volumes: '${VOLUMES}', hostPid: true, containers: [" + container + "]}"
    pod = save(
        "a", f"{{apiVersion: v1, kind: Pod, metadata: {{name: a}}, spec: {spec}}}"
    )
    assert problems(pod, "--placeholders") == [(1, "spec.hostPid")]
