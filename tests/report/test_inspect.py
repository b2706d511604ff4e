"""`kubetypes explain` and `kubetypes graph`"""

import re
from pathlib import Path

import pytest

from tests.support.generating import REPO, refuse, succeed, tree, write_yaml
from tests.support.schemas import INTEGER, STRING, crd, obj

CONFIG = f"--config={REPO / 'kubetypes.toml'}"


@pytest.fixture(autouse=True)
def _empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("KUBETYPES_MIRROR", str(tmp_path / "no-mirror"))


@pytest.mark.parametrize("where", [CONFIG, f"--from={REPO / 'output/k8s_models'}"])
def test_explain_gives_names_classes_and_reasons(where):
    text = succeed("explain", "Cluster.spec.affinity", where)
    assert "    not bound: no built-in type has its fields\n" in text
    assert re.search(
        r"  additionalPodAntiAffinity\n"
        r" +additional_pod_anti_affinity: core.v1.PodAntiAffinity \| None\n"
        r" +bound to core.v1.PodAntiAffinity: \w+",
        text,
    )


@pytest.mark.parametrize(
    "query",
    [
        "Deployment.spec.template.spec.initContainers[].ports[].hostIP",
        "apps.v1.Deployment.spec.template.spec.init_containers.ports.host_ip",
        "apps/v1/Deployment.spec.template.spec.initContainers[0].ports.hostIP",
        "deployments.apps.spec.template.spec.initContainers.ports.hostIP",
    ],
)
def test_spellings_of_one_path(query):
    assert succeed("explain", query) == (
        "Deployment.spec.template.spec.initContainers[].ports[].hostIP\n"
        "    host_ip: str | None\n"
    )


@pytest.mark.parametrize(
    ("query", "meant"),
    [
        ("Event", "core.v1.Event"),
        ("events.v1.Event", "events.v1.Event"),
        ("HorizontalPodAutoscaler", "autoscaling.v2.HorizontalPodAutoscaler"),
        ("ResourceClaim", "resource.v1.ResourceClaim"),
        ("PodSchedulingContext", "resource.v1alpha2.PodSchedulingContext"),
    ],
)
def test_the_sensible_namesake_is_chosen(query, meant):
    assert f"    class {meant}\n" in succeed("explain", query, CONFIG)


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("Deploymnet.spec", "did you mean 'Deployment'"),
        ("apps.v1.Deploymnet", "did you mean 'apps.v1.Deployment'"),
        (
            "Pod.spec.afinity",
            "Pod.spec has no field 'afinity' (did you mean 'affinity'",
        ),
        ("Pod.spec.hostname.x", "Pod.spec.hostname has no fields"),
        ("ServiceReference", "ambiguous; write one of admissionregistration.v1."),
        ("", "an argument is empty"),
        ('Pod."\\q"', "JSON string"),
    ],
)
def test_bad_queries(query, message):
    assert message in refuse("explain", query)


def test_sources_are_read_when_there_is_no_lock(tmp_path):
    size = INTEGER | {"minimum": 1}
    write_yaml(Path("a.yaml"), crd(obj({"a.b": size}, required=["a.b"])))
    write_yaml(Path("b.yaml"), crd(obj({"c": STRING}), group="other.io"))
    expected = 'Widget.spec."a.b"\n    a_b: int\n    required; minimum 1\n'
    assert succeed("explain", 'Widget.spec."a.b"', "--from=a.yaml") == expected
    assert "ambiguous" in refuse("explain", "Widget", "--from=a.yaml", "--from=b.yaml")

    succeed("init", "a.yaml")
    before = tree(tmp_path)
    assert succeed("explain", "Widget.spec.a_b") == expected
    assert tree(tmp_path) == before


def test_graph_draws_each_class_once_and_marks_the_shared():
    text = succeed("graph", "Cluster.spec.affinity", CONFIG)
    nodes = re.findall(r'^  n\d+\(?\["(.*)"\]\)?(:::shared)?$', text, re.MULTILINE)
    assert len(nodes) == len(dict(nodes)) < 15
    assert ("core.v1.PodAffinityTerm", ":::shared") in nodes
    assert [name for name, shared in nodes if not shared] == [nodes[0][0]]
    assert '-->|"labelSelector<br>namespaceSelector"|' in text


def test_depth_and_cycles():
    def nodes(*arguments):
        text = succeed("graph", *arguments, "--format=dot")
        return re.findall(r'^  n\d+ \[label="(.*?)"', text, re.MULTILINE)

    assert nodes("Pod", "--depth=0") == ["core.v1.Pod"]
    assert len(nodes("Pod", "--depth=1")) == 4
    assert nodes("JSONSchemaProps").count("apiextensions.v1.JSONSchemaProps") == 1
    assert "nothing to draw" in refuse("graph", "Pod.spec.hostname")


def test_a_schemas_text_stays_text():
    field = obj({"a": STRING | {"pattern": "\x1b[2J\n"}})
    write_yaml(Path("a.yaml"), crd(obj({'"]<b>&\n': field})))
    arguments = "Widget.spec", "--from=a.yaml"
    mermaid = '-->|"#34;#92;#34;]#60;b#62;#38;#92;n#34;"| n1'
    assert mermaid in succeed("graph", *arguments)
    dot = r'[label="\"\\\"]<b>&amp;\\n\""]'
    assert dot in succeed("graph", *arguments, "--format=dot")
    explained = succeed("explain", "Widget.spec.b.a", "--from=a.yaml")
    assert explained.endswith("pattern \\x1b[2J\\n\n")
