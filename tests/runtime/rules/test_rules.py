"""The rules for built-in kinds. `test_against_server` confirms the tables' verdicts."""

import copy
import fnmatch
import importlib
import json
import lzma
import pkgutil
import random
import re
from ipaddress import IPv4Address, IPv6Address
from pathlib import Path

import k8s_models as k8s
import pytest
import yaml
from k8s_models.cnpg.v1 import Cluster
from k8s_models.core.v1 import Probe, Toleration
from k8s_models.meta.v1 import OwnerReference

from kubetypes.graph import Field, Scalar
from kubetypes.graph.schemas import schemas_of
from kubetypes.lock import embedded_lock
from kubetypes.runtime.model.text import load_yaml_documents
from kubetypes.runtime.rules import part_problems, tables
from kubetypes.runtime.rules.tables import jobs
from kubetypes.runtime.validate.verdict import problems_in
from tests.runtime.rules.cases import MANIFESTS, edited, read_cases
from tests.runtime.rules.mutating import Mutator, places
from tests.runtime.rules.verdicts import (
    GATED_RELEASE,
    SERVER_RELEASE,
    kinds,
    node_of,
    problems,
)
from tests.support.upstream import SHARED

_RESIZE = "{resourceName: cpu, restartPolicy: RestartContainer}"
_RULE = "{action: Restart, exitCodes: {operator: In, values: [1]}}"
_RESTARTS_ALL = (
    "{name: a, image: a, restartPolicy: Never,"
    " restartPolicyRules: [{action: RestartAllContainers, exitCodes: {operator: In}}]}"
)
_HOST_BITS = "spec.egress[0].to[0].ipBlock.cidr 10.0.0.1/24"
_SPREAD = "maxSkew: 1, topologyKey: a, whenUnsatisfiable: DoNotSchedule"
_TWO_WAY = "{name: a, mountPath: /a, mountPropagation: Bidirectional}"


def _pod(more):
    return f"{{containers: [{{name: a, image: a, {more}}}]}}"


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


@each("bounds.txt")
def test_a_bound_at_its_edge(case):
    assert paths(case.after) == case.paths


@each("gated.txt")
def test_a_rule_of_a_later_gate(case):
    assert paths(case.after, release=GATED_RELEASE) == case.paths
    assert paths(case.after, release="1.99") == case.paths


@each("updates.txt")
def test_an_update(case):
    assert paths(case.after, case.before) == case.paths
    assert paths(case.after) == []


@pytest.mark.parametrize(
    ("title", "edit", "refusing", "accepting"),
    [
        ("Deployment/shop", "pod.containers[0].env[0].name 1A", "1.31", "1.32"),
        ("Deployment/shop", "pod.containers[0].restartPolicy Never", "1.33", "1.34"),
        (
            "Deployment/shop",
            "pod.initContainers[0].restartPolicy Never",
            "1.33",
            "1.34",
        ),
        (
            "Deployment/trainer",
            "pod.tolerations[0] {key: a, operator: Gt, value: '1'}",
            "1.34",
            "1.35",
        ),
        (
            "Deployment/shop",
            "pod.containers[0].lifecycle.preStop.sleep.seconds 0",
            "1.32",
            "1.33",
        ),
        ("Deployment/shop", "pod.dnsConfig {searches: [_a.b]}", "1.32", "1.33"),
        (
            "Deployment/shop",
            "pod.volumes[0] {name: config, image: {pullPolicy: a}}",
            "1.35",
            "1.34",
        ),
        ("Deployment/shop", "pod.hostnameOverride A", "1.35", "1.34"),
        ("Deployment/shop", "pod.volumes[0] {name: config, image: {}}", "1.37", "1.36"),
        (
            "Deployment/shop",
            "pod.securityContext.seLinuxChangePolicy MountOption",
            "1.36",
            "1.37",
        ),
        (
            "Deployment/shop",
            f"pod.initContainers[0].resizePolicy [{_RESIZE}]",
            "1.36",
            "1.35",
        ),
        (
            "StatefulSet/db",
            f"pod.initContainers[0].restartPolicyRules [{_RULE}]",
            "1.35",
            "1.36",
        ),
        ("Pod/*", f"pod.containers[0] {_RESTARTS_ALL}", "1.35", "1.36"),
        ("NetworkPolicy/shop", _HOST_BITS, "1.36", "1.35"),
        ("HorizontalPodAutoscaler/shop", "spec.minReplicas 0", "1.36", "1.37"),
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
        ("Service/shop", "spec.trafficDistribution PreferSameNode", "1.33", "1.34"),
        ("CronJob/prune", "spec.schedule TZ=UTC 0 0 * * *", "1.29", "1.28"),
    ],
)
def test_a_rule_follows_the_release(title, edit, refusing, accepting):
    manifest = edited(title, edit).after
    assert len(problems(manifest, release=refusing)) == 1
    assert problems(manifest, release=accepting) == []


def test_an_unknown_release_may_add_a_value_but_not_in_another_case():
    edit = "spec.trafficDistribution "
    assert problems(edited("Service/shop", edit + "New").after, None, "") == []
    assert problems(edited("Service/shop", edit + "preferclose").after, None, "")


def test_a_later_releases_field_may_be_the_one_that_a_struct_needs():
    graph = dict(embedded_lock().graph)
    probe = graph["core.v1.Probe"]
    added = Field("udp", Scalar("string"))
    graph[probe.id] = probe._replace(fields=(*probe.fields, added))
    node = schemas_of(graph, "1.99.0").struct(probe.id)
    assert problems_in({"udp": "a"}, node) == []
    assert [problem.reason for problem in problems_in({}, node)] == ["required"]


def test_a_range_is_strict_only_if_it_starts_at_its_first_address():
    chance = random.Random(0)
    for size, address in [(32, IPv4Address), (128, IPv6Address)] * 50:
        prefix = chance.randrange(1, size)
        first = chance.getrandbits(prefix) << size - prefix
        within = first + chance.randrange(1, 2 ** (size - prefix))
        for start, count in (first, 0), (within, 1):
            edit = _HOST_BITS.replace("10.0.0.1/24", f"'{address(start)}/{prefix}'")
            manifest = edited("NetworkPolicy/shop", edit).after
            assert len(problems(manifest, release="1.36")) == count, edit
            assert problems(manifest, release="1.35") == [], edit


def test_only_an_alpha_binding_may_leave_out_what_to_do_without_parameters():
    edit = "spec.paramRef.parameterNotFoundAction DROP"
    binding = edited("ValidatingAdmissionPolicyBinding/replicas", edit).after
    schemas = node_of(binding).schemas
    for version, count in ("v1alpha1", 0), ("v1beta1", 1):
        node = schemas.struct(f"admissionregistration.{version}.ParamRef")
        assert len(problems_in(binding["spec"]["paramRef"], node)) == count


def test_an_update_may_keep_a_loose_address_but_not_add_one():
    _, sound, loose, where = edited("NetworkPolicy/shop", _HOST_BITS)
    other = edited("NetworkPolicy/shop", _HOST_BITS.replace(".1/", ".2/")).after
    assert paths(loose, loose, "1.36") == []
    assert paths(loose, sound, "1.36") == paths(loose, other, "1.36") == where


def test_an_update_is_held_to_the_rules_that_spare_no_stored_value():
    _, _, faulty, where = edited("Deployment/shop", "spec.replicas -1")
    assert paths(faulty, faulty) == where


def test_a_suspended_job_may_be_resized_once_its_gate_is_on():
    _, old, new, _ = edited("Job/reindex", "pod.containers[0].resources.limits.cpu 1")
    assert problems(new, old, "1.35") != problems(new, old, "1.36") == []


@pytest.mark.parametrize(
    ("edit", "where"),
    [
        ("pod.tolerations[0] {key: a, operator: Lt, value: '01'}", ".value"),
        ("pod.tolerations[0] {key: a, operator: Lt}", ".value"),
    ],
)
def test_a_toleration_compares_whole_numbers(edit, where):
    case = edited("Deployment/trainer", f"{edit} => {where}")
    assert paths(case.after, release="1.36") == case.paths


def test_a_containers_metric_needs_its_gate():
    target = {"type": "Utilization", "averageUtilization": 1}
    source = {"name": "cpu", "container": "a", "target": target}
    metric = {"type": "ContainerResource", "containerResource": source}
    for release, count in ("1.26.0", 1), ("1.27.0", 0):
        schemas = schemas_of(embedded_lock().graph, release)
        found = problems_in(metric, schemas.struct("autoscaling.v2.MetricSpec"))
        assert len(found) == count


def test_a_host_process_needs_the_hosts_network():
    edit = "pod.securityContext {windowsOptions: {hostProcess: true}}"
    assert paths(edited("Pod/*", edit).after) == ["spec.hostNetwork"]


@pytest.mark.parametrize(
    ("struct", "text"),
    [
        ("ServiceSpec", "{ports: [{port: 1, nodePort: 30000}], loadBalancerClass: a}"),
        ("ResourceRequirements", "{requests: {storage: 1Gi}}"),
        ("TopologySpreadConstraint", f"{{{_SPREAD}, matchLabelKeys: [a]}}"),
        ("PodSpec", _pod("volumeMounts: [{name: a, mountPath: /a}]")),
        ("PodSpec", _pod("securityContext: {procMount: Unmasked}")),
        ("PodSpec", _pod("lifecycle: {preStop: {sleep: {seconds: 60}}}")),
        ("Container", f"{{name: a, image: a, volumeMounts: [{_TWO_WAY}]}}"),
    ],
)
def test_a_part_of_a_custom_resource_may_lack_what_an_operator_adds(struct, text):
    node = node_of(MANIFESTS["Pod/*"]).schemas.struct(f"core.v1.{struct}")
    assert problems_in(yaml.safe_load(text), node) != []
    assert part_problems(yaml.safe_load(text), node) == []


def test_a_part_is_held_to_the_type_that_it_gives():
    node = node_of(MANIFESTS["Service/shop"]).fields["spec"]
    spec = {"type": "ClusterIP", "ports": [{"port": 1, "nodePort": 30000}]}
    assert [p.path for p in part_problems(spec, node)] == ["ports[0].nodePort"]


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
    monkeypatch.setattr(jobs, "_knows_every_zone", lambda: False)
    assert jobs._is_time_zone("Europe/Atlantis")
    assert not jobs._is_time_zone("Mars/Olympus")


def test_every_row_is_for_structs_whose_schemas_name_its_table():
    schemas = node_of(MANIFESTS["Pod/*"]).schemas
    for module in pkgutil.iter_modules(tables.__path__):
        for pattern in importlib.import_module(
            f"{tables.__name__}.{module.name}"
        ).RULES:
            ids = fnmatch.filter(embedded_lock().graph, pattern)
            assert ids, pattern
            for id_ in ids:
                assert f"tables.{module.name}" in schemas.struct(id_).rule_tables


def test_no_table_imports_another():
    for path in Path(tables.__file__).parent.glob("*.py"):
        assert not re.search(r"from \.(\w|\s|\.tables)", path.read_text()), path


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


@pytest.mark.upstream
def test_public_manifests_that_the_server_takes_have_no_problem():
    with lzma.open(SHARED / "manifests.jsonl.xz") as lines:
        rows = [*map(json.loads, lines)]
    objects = [row["object"] for row in rows if row["accepted"]]
    known = [
        o for o in objects if (o["apiVersion"], o["kind"]) in kinds(SERVER_RELEASE)
    ]
    assert len(known) > 1000
    assert [found for manifest in known if (found := problems(manifest))] == []
