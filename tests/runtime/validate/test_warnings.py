"""Warnings about apply, and about built-in types inside custom resources."""

import copy
import json
import subprocess
import tarfile
from pathlib import Path

import k8s_models as k8s
import pytest
import yaml

from kubetypes.runtime.validate.verdict import problems_in
from tests.runtime.validate.mutations import with_each_part_replaced
from tests.runtime.validate.operators import operator_examples, operator_package
from tests.support.generating import import_package, run, succeed, write_yaml
from tests.support.inlining import copy_of
from tests.support.nodes import node_of
from tests.support.schemas import STRING, array, crd, obj
from tests.support.server import binary
from tests.support.upstream import SHARED

BAD_CLUSTER = Path(__file__).with_name("cluster-bad-affinity.yaml")
OPEN = {"x-kubernetes-preserve-unknown-fields": True}
COPY_OF_DEPLOYMENT_SPEC = copy_of("apps.v1.DeploymentSpec") | {"required": []}
INT_OR_STRING = {"x-kubernetes-int-or-string": True}
FIELDS = {
    "text": STRING,
    "defaulted": {**STRING, "default": "a"},
    "nullable": {**STRING, "nullable": True},
    "any": OPEN,
    "open": {"type": "object", **OPEN},
    "map": {"type": "object", "additionalProperties": STRING},
    "list": array(obj({"text": STRING})),
}
NULLS = crd(obj(FIELDS), kind="Nullish")
NULLS["spec"]["versions"][0]["subresources"] = {"status": {}}
NULLS["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["status"] = obj(
    FIELDS
)


def custom(**fields):
    head = {"apiVersion": "example.com/v1", "kind": "Nullish"}
    return head | {"metadata": {"name": "a"}} | fields


def pod(**container):
    spec = {"containers": [{"name": "a", "image": "a", **container}]}
    return {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "a"}, "spec": spec}


def config_map(text):
    metadata = {"name": "a", "namespace": "default", "annotations": {"a": "b"}}
    return {"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata} | {
        "data": {"a": text}
    }


def cluster(**spec):
    head = {"apiVersion": "postgresql.cnpg.io/v1", "kind": "Cluster"}
    return head | {"metadata": {"name": "a"}, "spec": {"instances": 1, **spec}}


def pooler(**pod_spec):
    spec = {"cluster": {"name": "a"}, "pgbouncer": {}, "template": {"spec": pod_spec}}
    return cluster() | {"kind": "Pooler", "spec": spec}


def warned(data, package=k8s):
    if data["kind"] == "Nullish":
        found = problems_in(data, node_of(NULLS), warnings=True)
    else:
        assert package.validate(package.from_dict(data)) == []
        found = package.validate(package.from_dict(data), warnings=True)
    assert all(problem.severity == "warning" for problem in found), found
    return [problem.path for problem in found]


PORT = {"containerPort": 1}
APPLIED = [
    (pod(env=[{"name": "A"}, {"name": "A"}]), ["spec.containers[0].env[1]"]),
    (pod(ports=[PORT, PORT | {"protocol": "TCP"}]), ["spec.containers[0].ports[1]"]),
    (pod(ports=[PORT, PORT | {"protocol": "UDP"}], args=["a", "a"], env=None), []),
    (
        custom(metadata={"name": "a", "finalizers": ["a.io/a"] * 2}),
        ["metadata.finalizers[1]"],
    ),
    (custom(spec=None), ["spec"]),
    (custom(spec={"text": None}), ["spec.text"]),
    (custom(spec={"open": None}), ["spec.open"]),
    (custom(spec={"map": {"a": None}}), ["spec.map.a"]),
    (custom(spec={"list": [{"text": None}]}), ["spec.list[0].text"]),
    (custom(spec={"defaulted": None, "nullable": None, "any": None}), []),
    (custom(spec={"open": {"a": None}}, status={"text": None}), []),
    (custom(metadata={"name": "a", "labels": None, "creationTimestamp": None}), []),
]
ROOM = 261_969
SIZES = [
    ("a" * ROOM, True),
    ("a" * (ROOM + 1), False),
    ("<é" + "a" * (ROOM - 8), True),
    ("<é" + "a" * (ROOM - 7), False),
]


@pytest.mark.filterwarnings("ignore:CEL rules were not checked")
class TestBuiltInTypesInCustomResources:
    def test_their_rules_and_enums_are_warnings(self):
        found = warned(yaml.safe_load(BAD_CLUSTER.read_text()))
        assert sorted(path.rpartition(".")[2] for path in found) == [
            "effect",
            "maxSkew",
            "operator",
            "operator",
            "topologyKey",
            "weight",
            "whenUnsatisfiable",
        ]

    def test_a_package_of_one_kind_has_the_rules(self, tmp_path):
        affinity = {"$ref": "#/definitions/io.k8s.api.core.v1.Toleration"}
        source = write_yaml(tmp_path / "crd.yaml", crd(obj({"toleration": affinity})))
        options = "--include", "Widget", "--features", "validate"
        succeed("generate", source, "-o", tmp_path / "small", *options)
        toleration = {"operator": "Exists", "value": "a"}
        data = custom(kind="Widget", spec={"toleration": toleration})
        (path,) = warned(data, import_package(tmp_path / "small"))
        assert path.startswith("spec.toleration.")
        assert not (tmp_path / "small/_runtime/rules/warnings").exists()

    def test_an_operator_may_fill_in_images_and_volumes(self):
        mounts = [{"name": "data", "mountPath": "/data"}]
        assert warned(pooler(containers=[{"name": "a", "volumeMounts": mounts}])) == []
        assert warned(pooler(containers=[])) == []
        assert warned(cluster(storage={"pvcTemplate": {}})) == []

    def test_no_operator_fills_in_the_values_of_an_expression(self):
        term = {"matchExpressions": [{"key": "a", "operator": "In"}]}
        key = "requiredDuringSchedulingIgnoredDuringExecution"
        affinity = {"nodeAffinity": {key: {"nodeSelectorTerms": [term]}}}
        (path,) = warned(cluster(affinity=affinity))
        assert path.endswith("matchExpressions[0].values")

    @pytest.mark.parametrize(
        ("policy", "count"), [("always", 1), ("{{inputs.a}}", 0), ("$(params.a)", 0)]
    )
    def test_an_operators_template_may_become_anything(self, policy, count):
        container = {"name": "a", "imagePullPolicy": policy}
        assert len(warned(pooler(containers=[container]))) == count

    @pytest.mark.parametrize(
        ("labels", "count"), [({"a b": "a"}, 1), ({"k8s:a": "a"}, 0), ({"a": "b-*"}, 0)]
    )
    def test_an_operator_may_extend_its_own_selectors(self, labels, count):
        own = [{"name": "a", "selector": {"matchLabels": labels}}]
        assert len(warned(cluster(podSelectorRefs=own))) == count

    def test_a_missing_selector_is_not_a_part_of_one(self):
        node = node_of(crd(obj({"deployment": COPY_OF_DEPLOYMENT_SPEC})))
        data = custom(kind="Widget", spec={"deployment": {"replicas": -1}})
        (problem,) = problems_in(data, node, warnings=True)
        assert problem.path == "spec.deployment.replicas"

    def test_a_value_that_only_the_crd_can_hold(self):
        amounts = {"type": "object", "additionalProperties": INT_OR_STRING}
        resources = obj({"limits": amounts, "requests": amounts})
        node = node_of(crd(obj({"resources": resources})))
        data = custom(kind="Widget", spec={"resources": {"limits": {"memory": "1GB"}}})
        (problem,) = problems_in(data, node, warnings=True)
        assert (problem.severity, problem.reason) == ("warning", "type")

    def test_a_crds_own_enum_decides(self):
        fields = dict.fromkeys(("key", "operator", "value"), STRING)
        fields["effect"] = {**STRING, "enum": ["NoSchedule", "NoSelect"]}
        fields["tolerationSeconds"] = {"type": "integer", "format": "int64"}
        node = node_of(crd(obj({"tolerations": array(obj(fields))})))
        toleration = {"key": "a", "operator": "equal", "effect": "NoSelect"}
        data = custom(kind="Widget", spec={"tolerations": [toleration]})
        (problem,) = problems_in(data, node, warnings=True)
        assert problem.path == "spec.tolerations[0].operator"

    @pytest.mark.upstream
    def test_the_operators_own_examples_get_none(self, tmp_path_factory):
        package = operator_package(tmp_path_factory.getbasetemp())
        found = [
            (data["kind"], problem)
            for data, _ in operator_examples()
            for problem in package.validate(package.from_dict(data), warnings=True)
            if "built-in" in problem.message
        ]
        assert found == []

    @pytest.mark.upstream
    @pytest.mark.parametrize(
        "name", ["argo-workflows", "kubeflow-training", "kubevirt"]
    )
    def test_nor_do_the_examples_of_swagger_files(self, tmp_path, name):
        with tarfile.open(SHARED / "swaggers.tar.xz") as archive:
            members = [m for m in archive if m.name.startswith(f"swaggers/{name}/")]
            archive.extractall(tmp_path, members, filter="data")
        folder = tmp_path / "swaggers" / name
        source = "--from", folder / "swagger.json", "--ignore-unknown-kinds"
        output = run("validate", folder / "examples", *source).output
        assert " documents." in output
        assert "built-in" not in output


@pytest.mark.parametrize(("data", "paths"), APPLIED)
def test_what_server_side_apply_refuses(data, paths):
    assert warned(data) == paths


@pytest.mark.server
def test_the_server_refuses_to_apply_just_those(server):
    server.install(NULLS)
    for data, paths in APPLIED:
        is_pod = data["kind"] == "Pod"
        url = "/api/v1" if is_pod else "/apis/example.com/v1"
        url += "/namespaces/default/"
        url += "pods" if is_pod else NULLS["spec"]["names"]["plural"]
        assert server.request("POST", f"{url}?dryRun=All", data)[0] == 201
        url += "/a?dryRun=All&fieldManager=test"
        status, body = server.request(
            "PATCH", url, data, "application/apply-patch+yaml"
        )
        assert (status != 201) == bool(paths), (data, body)


@pytest.mark.parametrize(("text", "fits"), SIZES, ids=range(len(SIZES)))
def test_an_object_too_large_for_the_last_applied_annotation(text, fits):
    assert warned(config_map(text)) == ([] if fits else [""])


@pytest.mark.server
def test_kubectl_applies_just_those_that_fit(server):
    command = [binary("kubectl"), "apply", "--dry-run=server", "-f", "-"]
    command += ["--kubeconfig", server.kubeconfig]
    command += ["--cache-dir", server.kubeconfig.with_name("cache")]
    for text, fits in SIZES:
        data = json.dumps(config_map(text)).encode()
        result = subprocess.run(command, input=data, capture_output=True, check=False)
        assert (result.returncode == 0) == fits, result.stderr


@pytest.mark.parametrize(
    ("text", "message"),
    [("Use v2.", "Use v2."), (None, "example.com/v1 Widget is deprecated")],
)
def test_a_crds_deprecated_version(text, message):
    definition = crd(obj({"a": STRING}))
    version = definition["spec"]["versions"][0]
    version |= {"deprecated": True} | ({"deprecationWarning": text} if text else {})
    data, node = custom(kind="Widget"), node_of(definition)
    assert problems_in(data, node) == []
    (problem,) = problems_in(data, node, warnings=True)
    assert str(problem) == f"warning: apiVersion: {message}"


def test_each_item_of_a_list_has_its_own_warnings():
    data = {"apiVersion": "v1", "kind": "PodList", "items": [pod(), APPLIED[0][0]]}
    assert warned(data) == ["items[1].spec.containers[0].env[1]"]


def test_a_refusal_leaves_no_warning_in_its_place():
    data = pod()
    data["spec"]["containers"] *= 2
    found = k8s.validate(k8s.from_dict(data), warnings=True)
    assert [problem.severity for problem in found] == ["error"]


def test_the_server_drops_an_unknown_keyword_below_items():
    (path,) = warned(crd(obj({"a": array({**STRING, "const": "a"})})))
    assert path.endswith("properties.a.items.const")


def test_a_null_status_counts_where_the_server_keeps_the_status():
    definition = copy.deepcopy(NULLS)
    del definition["spec"]["versions"][0]["subresources"]
    (problem,) = problems_in(custom(status=None), node_of(definition), warnings=True)
    assert problem.path == "status"


def test_asking_for_warnings_changes_no_error_and_no_input():
    term = {"matchExpressions": [{"key": "a", "operator": "In", "values": ["a"]}]}
    ref = "#/definitions/io.k8s.api.core.v1."
    fields = {"term": {"$ref": ref + "NodeSelectorTerm"}, **FIELDS}
    fields["deployment"] = COPY_OF_DEPLOYMENT_SPEC
    template = {"spec": pod(env=[{"name": "A"}] * 2, ports=[PORT] * 2)["spec"]}
    spec = {"term": term, "deployment": {"template": template}, "list": [{"text": ""}]}
    node = node_of(crd(obj(fields)))
    for data in with_each_part_replaced(custom(kind="Widget", spec=spec)):
        before = copy.deepcopy(data)
        found = problems_in(data, node, warnings=True)
        assert [p for p in found if p.severity == "error"] == problems_in(data, node)
        assert data == before
