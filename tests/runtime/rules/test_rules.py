"""The rules for built-in kinds. `test_against_server` confirms the tables' verdicts."""

import copy
import json
import random

import k8s_models as k8s
import pytest
from k8s_models.cnpg.v1 import Cluster
from k8s_models.core.v1 import Probe, Toleration
from k8s_models.meta.v1 import OwnerReference

from kubetypes.runtime.model.text import load_yaml_documents
from kubetypes.runtime.rules import schedules
from kubetypes.runtime.rules.ignored import AS_CHECKED
from kubetypes.runtime.rules.tables import RULES
from kubetypes.schemas.release import embedded_lock
from tests.runtime.rules.cases import MANIFESTS, edited, read_cases
from tests.runtime.rules.mutating import Mutator, places
from tests.runtime.rules.verdicts import SERVER_RELEASE, node_of, problems
from tests.support.upstream import SHARED


def paths(*arguments, **options):
    return [problem.path for problem in problems(*arguments, **options)]


def each(name):
    return pytest.mark.parametrize("case", read_cases(name), ids=lambda c: c.title[:99])


@pytest.mark.parametrize("release", ["1.28", "1.30", "1.34", "1.36", "1.37", ""])
def test_sound_manifests_have_no_problem(release):
    for title, manifest in MANIFESTS.items():
        assert problems(manifest, release=release) == [], title
        assert problems(manifest, manifest, release) == [], title


@each("cases.txt")
def test_a_create(case):
    assert paths(case.after) == case.paths


@each("updates.txt")
def test_an_update(case):
    assert paths(case.after, case.before) == case.paths
    assert paths(case.after) == []


@pytest.mark.parametrize(
    ("title", "edit", "refusing", "accepting"),
    [
        ("Deployment/shop", "pod.containers[0].env[0].name 1A", "1.29", "1.30"),
        ("Deployment/shop", "pod.containers[0].restartPolicy Never", "1.33", "1.34"),
        (
            "Deployment/shop",
            "pod.initContainers[0].restartPolicy Never",
            "1.33",
            "1.34",
        ),
        ("Deployment/trainer", "pod.tolerations[1].operator Gt", "1.34", "1.35"),
        ("Deployment/trainer", "pod.tolerations[1].operator New", "1.36", "1.37"),
        ("StatefulSet/db", "pod.containers[0].name DB", "1.34", "1.32"),
        ("StatefulSet/db", "pod.containers[0].imagePullPolicy always", "1.34", "1.33"),
        ("StatefulSet/db", "pod.containers[0].name DROP", "1.34", "1.33"),
        (
            "Deployment/shop",
            "pod.resourceClaims [{resourceClaimName: a}]",
            "1.34",
            "1.33",
        ),
        ("Service/shop", "metadata.name 1shop", "1.35", "1.36"),
        ("Service/shop", "spec.trafficDistribution New", "1.36", "1.37"),
        ("CronJob/prune", "spec.schedule TZ=UTC 0 0 * * *", "1.29", "1.28"),
    ],
)
def test_a_rule_follows_the_release(title, edit, refusing, accepting):
    manifest = edited(title, edit).after
    assert len(problems(manifest, release=refusing)) == 1
    assert problems(manifest, release=accepting) == []


@pytest.mark.parametrize("release", ["1.37", ""])
def test_no_release_adds_a_value_that_differs_only_in_case(release):
    edit = "spec.selector.matchExpressions[0].operator "
    assert problems(edited("Deployment/shop", edit + "New").after, None, release) == []
    assert problems(edited("Deployment/shop", edit + "in").after, None, release)


def test_an_update_keeps_what_only_a_create_refuses():
    legacy = edited("CronJob/prune", "spec.schedule TZ=UTC 0 0 * * *").after
    assert problems(legacy, legacy) == []


@pytest.mark.parametrize(
    "edit", ["pod.containers[0].args DROP", "pod.tolerations DROP"]
)
def test_a_pod_may_lack_only_what_admission_could_have_added(edit):
    _, manifest, less, _ = edited("Pod/shop-test", edit)
    live, less_live = (
        pod | {"metadata": pod["metadata"] | {"uid": "1"}} for pod in (manifest, less)
    )
    assert len(problems(less, manifest)) == len(problems(less_live, live)) == 1
    assert problems(less, live) == problems(live, less) == []


def test_a_service_keeps_but_cannot_gain_what_its_type_has_no_use_for():
    _, plain, local, _ = edited("Service/shop", "spec.externalTrafficPolicy Local")
    assert paths(local, plain) == ["spec.externalTrafficPolicy"]
    external = local | {"spec": local["spec"] | {"type": "NodePort"}}
    assert paths(local, external) == []


def test_a_part_given_alone_gets_its_rules():
    assert [*map(str, k8s.validate(Toleration(operator="Exists", value="a")))] == [
        "value: must not be given, when operator is Exists"
    ]
    assert [*map(str, k8s.validate(Probe()))] == [
        "needs exec, httpGet, tcpSocket or grpc"
    ]
    owner = OwnerReference(api_version="v1", kind="Pod", name="a", uid="")
    assert [*map(str, k8s.validate(owner))] == ["uid: is required"]


@pytest.mark.filterwarnings("ignore:CEL rules")
def test_a_core_type_in_a_custom_resource_gets_neither_rules_nor_enums():
    tolerations = [{"operator": "exists"}, {"operator": "Exists", "value": "a"}]
    spec = {"instances": 1, "affinity": {"tolerations": tolerations}}
    cluster = Cluster.from_dict({"metadata": {"name": "a"}, "spec": spec})
    assert type(cluster.spec.affinity.tolerations[0]) is Toleration
    assert k8s.validate(cluster) == []


def test_no_message_shows_a_secrets_value():
    old = MANIFESTS["Secret/shop-db"]
    new = old | {
        "type": "kubernetes.io/dockerconfigjson",
        "stringData": {".dockerconfigjson": "hunter2", "bad key": "hunter2"},
    }
    found = [*map(str, problems(new, old))]
    assert len(found) > 3
    assert not any(
        word in "".join(found) for word in ("hunter2", "aHVudGVy", "made-up")
    )


def test_without_a_list_of_time_zones_only_the_area_is_known(monkeypatch):
    monkeypatch.setattr(schedules, "_knows_every_zone", lambda: False)
    assert schedules.is_time_zone("Europe/Atlantis")
    assert not schedules.is_time_zone("Mars/Olympus")


def test_every_rule_is_for_a_struct_that_exists():
    assert {*RULES, *AS_CHECKED} <= embedded_lock().graph.keys()


def test_no_value_breaks_a_rule_or_is_changed_by_one():
    odd = [
        None,
        "",
        "x",
        "9" * 5000,
        -1,
        2**70,
        0.5,
        True,
        [],
        [None],
        [[]],
        {},
        {"a": 1},
    ]
    corpus = [(manifest, node_of(manifest)) for manifest in MANIFESTS.values()]
    chance = random.Random(0)
    mutator = Mutator(corpus, chance, SERVER_RELEASE)
    for manifest, node in corpus * 12:
        broken = mutator.mutated(manifest, node)
        found = [*places(broken, node)]
        for place in chance.sample(found, min(len(found), 3)):
            place.put(chance.choice(odd))
        before = copy.deepcopy(broken)
        problems(broken)
        problems(broken, manifest)
        problems(manifest, broken)
        assert json.dumps(broken) == json.dumps(before)


@pytest.mark.upstream
def test_each_of_the_usual_mistakes_is_caught():
    manifests = load_yaml_documents((SHARED / "cases/mistakes.yaml").read_bytes())
    built_in = [m for m in manifests if "cnpg" not in m["apiVersion"]]
    assert len(built_in) == 13
    assert all(problems(manifest, release="1.36") for manifest in built_in)
