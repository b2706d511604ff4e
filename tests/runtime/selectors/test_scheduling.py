import pytest
from k8s_models.apps.v1 import DaemonSet
from k8s_models.batch.v1 import CronJob
from k8s_models.cnpg.v1 import Cluster
from k8s_models.core.v1 import Node, Pod, PodSpec, Service
from k8s_models.selectors import fits_node

REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"
METADATA = {"name": "n", "labels": {"cores": "8", "disk": "ssd"}}


def reasons(spec, **node_spec):
    node = {"metadata": METADATA, "spec": node_spec}
    found = fits_node(PodSpec.from_dict(spec), Node.from_dict(node))
    assert fits_node(spec, node) == found
    return found


def term(key, operator, *values):
    part = "matchFields" if key == "metadata.name" else "matchExpressions"
    return {part: [{"key": key, "operator": operator, "values": [*values]}]}


def test_each_reason_is_given():
    spec = {"nodeName": "m", "nodeSelector": {"disk": "hdd", "gpu": "", "cores": "8"}}
    taint = {"key": "a", "value": "b", "effect": "NoExecute"}
    assert reasons(spec, unschedulable=True, taints=[taint]) == [
        "nodeName asks for the node m",
        "nodeSelector needs disk=hdd, but the node has disk=ssd",
        "nodeSelector needs gpu=, but the node lacks that label",
        "the node is cordoned (unschedulable)",
        "the taint a=b:NoExecute is not tolerated",
    ]


@pytest.mark.parametrize(
    ("terms", "fits"),
    [
        ([term("cores", "Gt", "7")], True),
        ([term("cores", "Lt", "10")], True),
        ([term("cores", "Gt", "8")], False),
        ([term("disk", "Lt", "8")], False),
        ([term("cores", "Gt", "x")], False),
        ([term("cores", "Gt", "x"), {}, term("gpu", "NotIn", "a")], True),
        ([term("metadata.name", "In", "n")], True),
        ([term("metadata.name", "NotIn", "n") | term("disk", "Exists")], False),
        ([{}], False),
        ([], False),
    ],
)
def test_required_node_affinity(terms, fits):
    spec = {"affinity": {"nodeAffinity": {REQUIRED: {"nodeSelectorTerms": terms}}}}
    assert len(reasons(spec)) == (not fits)


@pytest.mark.parametrize(
    ("toleration", "fits"),
    [
        ({"operator": "Exists"}, True),
        ({"key": "a", "value": "5"}, True),
        ({"key": "a", "operator": "Exists", "effect": "NoSchedule"}, True),
        ({"key": "a", "operator": "Gt", "value": "4"}, True),
        ({"key": "a", "operator": "Lt", "value": "5"}, False),
        ({"key": "a"}, False),
        ({"key": "b", "operator": "Exists"}, False),
        ({"operator": "Exists", "effect": "NoExecute"}, False),
    ],
)
def test_tolerations(toleration, fits):
    taints = [
        {"key": "a", "value": "5", "effect": "NoSchedule"},
        {"key": "c", "effect": "PreferNoSchedule"},
    ]
    assert len(reasons({"tolerations": [toleration]}, taints=taints)) == (not fits)


def test_a_cordon_can_be_tolerated():
    toleration = {"key": "node.kubernetes.io/unschedulable", "operator": "Exists"}
    assert reasons({"tolerations": [toleration]}, unschedulable=True) == []


def test_an_object_stands_for_its_pod_spec():
    spec = {"nodeSelector": {"a": "b"}}
    job = {"spec": {"template": {"spec": spec}}}
    for holder in (
        Pod.from_dict({"spec": spec}),
        CronJob.from_dict({"spec": {"jobTemplate": job}}),
        Cluster.from_dict({"spec": {"affinity": spec}}),
    ):
        assert fits_node(holder, Node()) == reasons(spec) != []


def test_other_arguments_are_refused():
    for pod, node in (Node(), Pod()), (Service(), Node()), (None, Node()):
        with pytest.raises(TypeError, match=r"Node second|no pod spec|not NoneType"):
            fits_node(pod, node)


def test_a_dict_with_python_names_is_refused():
    with pytest.raises(ValueError, match="'node_selector'; use the manifest's names"):
        fits_node({"node_selector": {"disk": "ssd"}}, {"metadata": {"name": "a"}})


@pytest.mark.parametrize(
    ("condition", "effect", "host_network", "fits"),
    [
        ("not-ready", "NoExecute", False, True),
        ("not-ready", "NoSchedule", False, False),
        ("unreachable", "NoExecute", False, True),
        ("disk-pressure", "NoSchedule", False, True),
        ("memory-pressure", "NoSchedule", False, True),
        ("pid-pressure", "NoSchedule", False, True),
        ("unschedulable", "NoSchedule", False, True),
        ("network-unavailable", "NoSchedule", False, False),
        ("network-unavailable", "NoSchedule", True, True),
    ],
)
def test_daemon_pods_tolerate_a_nodes_conditions(condition, effect, host_network, fits):
    taint = {"key": f"node.kubernetes.io/{condition}", "effect": effect}
    node = {"spec": {"unschedulable": True, "taints": [taint]}}
    pod = {"containers": [], "hostNetwork": host_network}
    daemons = DaemonSet.from_dict({"spec": {"template": {"spec": pod}}})
    for given in (daemons, daemons.spec, daemons.to_dict()):
        assert (fits_node(given, node) == []) == fits
    assert len(fits_node(daemons.to_dict() | {"kind": "Deployment"}, node)) == 2


@pytest.mark.parametrize(
    "spec",
    [
        {"node_selector": {"a": "b"}},
        {"affinity": {"node_affinity": {}}},
        {"affinity": {"nodeAffinity": {"a": [{"match_expressions": []}]}}},
    ],
)
def test_a_python_name_is_refused_at_any_depth(spec):
    with pytest.raises(ValueError, match="manifest's names"):
        fits_node({"spec": {"containers": [], **spec}}, {"metadata": {}})
