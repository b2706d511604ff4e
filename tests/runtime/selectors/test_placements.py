from random import Random

import k8s_models as k8s
import pytest
from k8s_models.apps.v1 import Deployment
from k8s_models.cnpg.v1 import Cluster, Pooler
from k8s_models.core import v1 as core
from k8s_models.selectors import (
    ZONE,
    fits_node,
    keep_apart,
    keep_together,
    label,
    matches,
    place,
    prefer_nodes,
    require_nodes,
    spread,
)

from tests.runtime.selectors.cases import random_labels, random_test
from tests.support.generating import generate
from tests.support.schemas import STRING, array, crd, obj
from tests.support.shared_core import TOLERATION

DB = {"matchLabels": {"app": "db"}}


def test_the_rules_are_built_in_classes():
    assert spread("app=db", max_skew=2, required=False) == (
        core.TopologySpreadConstraint.from_dict(
            {
                "labelSelector": DB,
                "topologyKey": "topology.kubernetes.io/zone",
                "maxSkew": 2,
                "whenUnsatisfiable": "ScheduleAnyway",
            }
        )
    )
    term = {"labelSelector": DB, "topologyKey": "kubernetes.io/hostname"}
    assert keep_apart({"app": "db"}) == core.PodAntiAffinity.from_dict(
        {"requiredDuringSchedulingIgnoredDuringExecution": [term]}
    )
    term |= {"topologyKey": ZONE, "namespaces": ["prod"]}
    preferred = [{"weight": 5, "podAffinityTerm": term}]
    assert keep_together(DB, over=ZONE, weight=5, namespaces="prod") == (
        core.PodAffinity.from_dict(
            {"preferredDuringSchedulingIgnoredDuringExecution": preferred}
        )
    )


def test_rules_add_up_in_a_deployment_and_a_cluster():
    rules = [
        *(spread(DB), spread(DB, over="rack"), keep_apart(DB), keep_apart("a")),
        *(keep_together("b"), require_nodes("c"), prefer_nodes("d"), prefer_nodes("e")),
    ]
    pod = place(Deployment(), *rules, *rules).spec.template.spec
    cluster = place(k8s.default(Cluster), *rules).spec
    assert pod.topology_spread_constraints == rules[:2]
    assert cluster.topology_spread_constraints == rules[:2]
    assert pod.affinity == core.Affinity(
        node_affinity=cluster.affinity.node_affinity,
        pod_affinity=cluster.affinity.additional_pod_affinity,
        pod_anti_affinity=cluster.affinity.additional_pod_anti_affinity,
    )
    apart, nodes = pod.affinity.pod_anti_affinity, pod.affinity.node_affinity
    assert len(apart.required_during_scheduling_ignored_during_execution) == 2
    assert len(nodes.preferred_during_scheduling_ignored_during_execution) == 2
    assert pod.affinity.pod_affinity is not rules[4]
    assert k8s.validate(pod.affinity) == []


def test_a_node_must_meet_every_requirement():
    random = Random(2)
    for _ in range(100):
        wanted = [random_test(random) | random_test(random) for _ in range(2)]
        if random.random() < 0.1:
            wanted[random.randint(0, 1)] = core.NodeSelectorTerm()
        rules = [*map(require_nodes, wanted)]
        spec = place(k8s.default(core.PodSpec), *rules)
        for labels in (random_labels(random) for _ in range(5)):
            fits = not fits_node(spec, {"metadata": {"labels": labels}})
            assert fits == all(matches(selector, labels) for selector in wanted)
        before = spec.to_dict()
        assert place(spec, *rules).to_dict() == before


def test_what_cannot_be_placed_is_refused():
    affinity = core.Affinity()
    with pytest.raises(TypeError, match="no field for a TopologySpreadConstraint"):
        place(affinity, keep_apart(DB), spread(DB))
    assert affinity == core.Affinity()
    with pytest.raises(TypeError, match="not Selector"):
        place(affinity, label("a").exists())
    with pytest.raises(ValueError, match="from 1 to 100"):
        prefer_nodes("a", weight=0)
    with pytest.raises(ValueError, match="cannot say that nothing matches"):
        keep_apart(None)

    class Pair(k8s.Model):
        left: core.Affinity | None = None
        right: core.Affinity | None = None

    with pytest.raises(TypeError, match=r"left\.node_affinity, right\.node_affinity"):
        place(Pair(), require_nodes("a"))


@pytest.mark.parametrize("form", [lambda it: it, k8s.freeze, core.Affinity.to_dict])
def test_what_the_target_shares_is_left_alone(form):
    shared = form(place(core.Affinity(), require_nodes("a")))
    before = core.PodSpec(containers=[], affinity=shared).to_dict()
    one, other, idle = (core.PodSpec(containers=[], affinity=shared) for _ in range(3))
    place(one, require_nodes("b"), keep_apart("b"))
    place(other, require_nodes("c"))
    assert idle.to_dict() == before
    assert other.affinity == place(core.Affinity(), require_nodes("a,c"))
    assert one.affinity.node_affinity == require_nodes("a,b")


def test_a_template_that_two_workloads_share_is_left_alone():
    first = place(Deployment(), spread(DB))
    second = place(Deployment(spec=first.spec), spread("a"))
    assert len(first.spec.template.spec.topology_spread_constraints) == 1
    assert len(second.spec.template.spec.topology_spread_constraints) == 2


def test_a_frozen_target_is_refused():
    with pytest.raises(AttributeError, match="frozen"):
        place(k8s.freeze(core.Affinity()), require_nodes("a"))


def test_a_valid_pooler_stays_valid():
    spec = {"cluster": {"name": "db"}, "pgbouncer": {}}
    pooler = Pooler.from_dict({"metadata": {"name": "a"}, "spec": spec})
    assert k8s.validate(pooler) == []
    place(pooler, keep_apart(DB), spread(DB))
    assert k8s.validate(pooler) == []
    assert pooler.to_dict()["spec"]["template"]["spec"]["containers"] == []


def test_a_part_that_cannot_be_made_valid_is_not_added(tmp_path):
    pool = obj({"name": STRING, "tolerations": array(TOLERATION)}, required=["name"])
    package = generate(tmp_path, crd(obj({"pool": pool}), "Farm", "example.com"))
    cls = package.kind_class("example.com/v1", "Farm")
    spec = {"pool": {"name": "a", "tolerations": [{"key": "a"}]}}
    [toleration] = cls.from_dict({"spec": spec}).spec.pool.tolerations
    with pytest.raises(ValueError, match="requires name; set pool first"):
        package.selectors.place(cls.from_dict({"spec": {}}), toleration)


def test_a_toleration_is_placed_once():
    gpu = core.Toleration(key="gpu", operator="Exists")
    assert place(Deployment(), gpu, gpu).spec.template.spec.tolerations == [gpu]
    assert place(k8s.default(Cluster), gpu).spec.affinity.tolerations == [gpu]


def test_alternatives_are_not_multiplied_past_the_limit():
    def any_of(prefix, count):
        terms = [label(f"{prefix}{n}").exists().terms[0] for n in range(count)]
        return require_nodes(k8s.selectors.Selector(tuple(terms)))

    full = place(core.Affinity(), any_of("a", 25), any_of("b", 40))
    before = full.to_dict()
    with pytest.raises(ValueError, match="over 1000 alternatives"):
        place(full, keep_apart(DB), any_of("c", 2))
    assert full.to_dict() == before
