"""The warnings that the server itself gives about built-in kinds."""

import json
import lzma
import subprocess
from functools import cache

import pytest
import yaml

from kubetypes.lock import embedded_lock
from kubetypes.runtime.validate.verdict import problems_in
from kubetypes.schemas.manifest_schemas import ManifestSchemas
from tests.runtime.validate.mutations import with_each_part_replaced
from tests.support.server import binary
from tests.support.upstream import SHARED

REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"
PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution"
OLD_TERM = "{matchExpressions: [{key: beta.kubernetes.io/os, operator: Exists}]}"
OLD_CLASS = "volume.beta.kubernetes.io/storage-class"
CLAIM = "{accessModes: [ReadWriteOnce], resources: {requests: {storage: 1500m}}}"
VOLUME = "capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce]"
APP_ARMOR = "container.apparmor.security.beta.kubernetes.io/a"


def manifest(kind, text="", annotation=None, name="a"):
    api_version, _, kind = kind.rpartition(" ")
    metadata = {"name": name, "annotations": annotation or {}}
    head = {"apiVersion": api_version or "v1", "kind": kind, "metadata": metadata}
    return head | yaml.safe_load(f"{{{text}}}")


def pod(spec="", container="", **metadata):
    containers = f"containers: [{{name: a, image: a, {container}}}]"
    return manifest("Pod", f"spec: {{{containers}, {spec}}}", **metadata)


def workload(kind, spec="", name="a"):
    template = """template: {metadata: {labels: {a: b}}, spec: {
        containers: [{name: a, image: a}], nodeSelector: {beta.kubernetes.io/os: a},
        restartPolicy: POLICY}}"""
    template = template.replace("POLICY", "Never" if "Job" in kind else "Always")
    if kind.endswith("CronJob"):
        template = f"schedule: '@daily', jobTemplate: {{spec: {{{template}}}}}"
    if kind.startswith("apps"):
        spec = f"selector: {{matchLabels: {{a: b}}}}, {spec}"
    return manifest(kind, f"spec: {{{template}, {spec}}}", name=name)


def service(spec="", **metadata):
    return manifest("Service", f"spec: {{ports: [{{port: 1}}], {spec}}}", **metadata)


def ingress(spec=""):
    backend = "defaultBackend: {service: {name: a, port: {number: 1}}}"
    text, old = f"spec: {{{backend}, {spec}}}", {"kubernetes.io/ingress.class": "a"}
    return manifest("networking.k8s.io/v1 Ingress", text, old)


def annotated(key, value="a", spec="", container=""):
    return pod(spec, container, annotation={key: value}), (
        "" if spec or container else key
    )


def volume(name, text):
    return pod(f"volumes: [{{name: a, {name}: {{{text}}}}}]"), name


def stored_volume(text, **metadata):
    return manifest("PersistentVolume", f"spec: {{{VOLUME}, {text}}}", **metadata)


ONE_POD_CLAIM = manifest(
    "PersistentVolumeClaim",
    "spec: {accessModes: [ReadWriteOncePod], resources: {requests: {storage: 1Gi}}}",
)
OS = "beta.kubernetes.io/os"
PROFILE = "securityContext: {%sProfile: {type: Unconfined}}"
CASES = [
    (pod(), ""),
    (pod(name="a.b"), "name"),
    (pod("nodeSelector: {kubernetes.io/os: a}"), ""),
    *(
        (pod(f"nodeSelector: {{{label}: a}}"), label)
        for label in (
            "beta.kubernetes.io/arch",
            "beta.kubernetes.io/instance-type",
            "failure-domain.beta.kubernetes.io/region",
            "failure-domain.beta.kubernetes.io/zone",
            "node-role.kubernetes.io/master",
            "scheduler.alpha.kubernetes.io/preferAvoidPods",
        )
    ),
    (
        pod(f"""affinity: {{nodeAffinity: {{
            {REQUIRED}: {{nodeSelectorTerms: [{OLD_TERM}]}},
            {PREFERRED}: [{{weight: 1, preference: {OLD_TERM}}}]}}}}"""),
        "key key",
    ),
    (
        pod(
            f"""affinity: {{podAffinity: {{{REQUIRED}: [{{topologyKey: {OS}}}]}},
            podAntiAffinity: {{
                {PREFERRED}: [{{weight: 1, podAffinityTerm: {{topologyKey: a}}}}]}}}}"""
        ),
        "labelSelector labelSelector",
    ),
    (
        pod(f"""topologySpreadConstraints: [
            {{maxSkew: 1, topologyKey: {OS}, whenUnsatisfiable: DoNotSchedule}}]"""),
        "topologyKey labelSelector",
    ),
    volume("gitRepo", "repository: a"),
    volume("photonPersistentDisk", "pdID: a"),
    volume("scaleIO", "gateway: a, system: a, volumeName: a, secretRef: {name: a}"),
    volume("flocker", "datasetName: a"),
    volume("storageos", "volumeName: a"),
    volume("quobyte", "registry: 'a:1', volume: a"),
    volume("glusterfs", "endpoints: a, path: a"),
    volume("cephfs", "monitors: [a]"),
    volume("rbd", "monitors: [a], image: a"),
    (volume("ephemeral", f"volumeClaimTemplate: {{spec: {CLAIM}}}")[0], "storage"),
    (pod("imagePullSecrets: [{name: ''}]"), "0"),
    (pod("terminationGracePeriodSeconds: 0"), ""),
    (pod("", "resources: {requests: {memory: 512m, cpu: 1m}}"), "memory"),
    (pod("", "resources: {requests: {memory: 1.5Gi, ephemeral-storage: 1000m}}"), ""),
    (
        pod(
            """initContainers: [
                {name: b, image: a, ports: [{name: a, containerPort: 1}]}]""",
            "ports: [{name: a, containerPort: 2}]",
        ),
        "name",
    ),
    annotated("scheduler.alpha.kubernetes.io/critical-pod"),
    annotated("security.alpha.kubernetes.io/sysctls"),
    annotated("security.alpha.kubernetes.io/unsafe-sysctls"),
    *(
        annotated(key, "unconfined", *fields)
        for key, profile in (
            ("seccomp.security.alpha.kubernetes.io/pod", "seccomp"),
            (APP_ARMOR, "appArmor"),
        )
        for fields in ((), (PROFILE % profile,))
    ),
    *(
        annotated(
            "container.seccomp.security.alpha.kubernetes.io/a", "unconfined", "", own
        )
        for own in ("", PROFILE % "seccomp")
    ),
    *(
        (workload(kind, name="a.b"), f"name {OS}")
        for kind in (
            "apps/v1 Deployment",
            "apps/v1 ReplicaSet",
            "batch/v1 CronJob",
            "batch/v1 Job",
            "ReplicationController",
        )
    ),
    (workload("apps/v1 DaemonSet", name="a.b"), OS),
    (
        workload(
            "apps/v1 StatefulSet",
            f"""volumeClaimTemplates: [{{spec: {CLAIM},
                metadata: {{name: a, annotations: {{{OLD_CLASS}: a}}}}}}]""",
        ),
        f"{OS} storage",
    ),
    (
        manifest(
            "PodTemplate",
            """template: {spec: {
                containers: [{name: a, image: a}],
                terminationGracePeriodSeconds: -1}}""",
        ),
        "terminationGracePeriodSeconds",
    ),
    (
        manifest("PersistentVolumeClaim", f"spec: {CLAIM}", {OLD_CLASS: "a"}),
        f"{OLD_CLASS} storage",
    ),
    (
        stored_volume(
            "nfs: {server: a, path: /a}, persistentVolumeReclaimPolicy: Recycle",
            annotation={OLD_CLASS: "a", "volume.beta.kubernetes.io/mount-options": "a"},
        ),
        f"{OLD_CLASS} volume.beta.kubernetes.io/mount-options"
        " persistentVolumeReclaimPolicy",
    ),
    (
        stored_volume(f"""cephfs: {{monitors: [a]}},
            nodeAffinity: {{required: {{nodeSelectorTerms: [{OLD_TERM}]}}}}"""),
        "cephfs key",
    ),
    (
        manifest(
            "storage.k8s.io/v1 StorageClass",
            f"""provisioner: a,
            allowedTopologies: [
                {{matchLabelExpressions: [{{key: {OS}, values: [a]}}]}}]""",
        ),
        "key",
    ),
    (
        manifest(
            "node.k8s.io/v1 RuntimeClass",
            f"handler: a, scheduling: {{nodeSelector: {{{OS}: a}}}}",
        ),
        OS,
    ),
    (
        manifest(
            "ServiceAccount", "", {"kubernetes.io/enforce-mountable-secrets": "a"}
        ),
        "kubernetes.io/enforce-mountable-secrets",
    ),
    (
        service(annotation={"service.kubernetes.io/topology-aware-hints": "auto"}),
        "service.kubernetes.io/topology-aware-hints",
    ),
    (service("clusterIP: None, sessionAffinity: None"), ""),
    (
        service("clusterIP: None, externalIPs: [192.0.2.1], sessionAffinity: ClientIP"),
        "externalIPs sessionAffinity",
    ),
    (service("externalName: a"), "externalName"),
    (
        service("type: ExternalName, externalName: a, externalIPs: [192.0.2.1]"),
        "externalIPs",
    ),
    (ingress(), "kubernetes.io/ingress.class"),
    (ingress("ingressClassName: a"), ""),
]


@cache
def schemas(release):
    return ManifestSchemas([embedded_lock()._replace(spec_release=release)])


def problems(data, release="1.34.3", old=None):
    node = schemas(release).nodes(data["apiVersion"], data["kind"], "")[0][1]
    return problems_in(data, node, old, warnings=True)


def warned(data, release="1.34.3", old=None):
    """The last step of each warning's path."""
    found = problems(data, release, old)
    assert all(problem.severity == "warning" for problem in found), found
    return [str(problem.steps[-1]) for problem in found]


@pytest.mark.parametrize(("data", "expected"), CASES)
def test_a_warning_is_at_its_value(data, expected):
    assert warned(data) == expected.split()


@pytest.mark.server
@pytest.mark.parametrize(("data", "expected"), CASES)
def test_the_server_gives_as_many(server, tmp_path, data, expected):
    command = [binary("kubectl"), "create", "--dry-run=server", "-f", "-"]
    command += ["--kubeconfig", server.kubeconfig]
    command += ["--cache-dir", server.kubeconfig.with_name("cache")]
    result = subprocess.run(
        command, input=json.dumps(data), text=True, capture_output=True, check=False
    )
    assert result.returncode == 0, result.stderr
    assert result.stderr.count("Warning:") == len(expected.split()), result.stderr


@pytest.mark.parametrize(
    ("data", "before", "first"),
    [
        (service("externalIPs: [192.0.2.1]"), "1.35.0", "1.36.0"),
        (service("trafficDistribution: PreferClose"), "1.34.0", "1.35.0"),
        (annotated(APP_ARMOR, "unconfined")[0], "1.29.0", "1.30.0"),
    ],
)
def test_a_warning_starts_with_its_release(data, before, first):
    assert (len(warned(data, before)), len(warned(data, first))) == (0, 1)


@pytest.mark.parametrize(
    ("data", "release", "expected"),
    [
        (
            pod("tolerations: [{key: a, operator: Lt, value: '1'}]"),
            "1.36.0",
            "operator",
        ),
        (ONE_POD_CLAIM, "1.26.0", "0"),
        (ONE_POD_CLAIM, "1.27.0", ""),
    ],
)
def test_a_value_whose_gate_is_off_is_warned_of(data, release, expected):
    assert warned(data, release) == expected.split()


def test_recreating_a_stateful_set_is_warned_of():
    data = workload("apps/v1 StatefulSet", "updateStrategy: {type: Recreate}")
    assert "type" in warned(data, "1.37.0")


def test_what_an_update_cannot_mend_is_warned_of_only_on_a_create():
    data = pod(f"nodeSelector: {{{OS}: a}}", name="a.b")
    assert warned(data, old=data) == []


def test_a_deprecated_version_names_its_successor():
    (problem,) = problems(manifest("Endpoints"))
    assert (problem.path, problem.reason) == ("apiVersion", "deprecated")
    assert "EndpointSlice" in problem.message


def test_any_value_anywhere_gets_the_same_errors_with_warnings():
    for whole, _ in CASES:
        node = schemas("1.34.3").nodes(whole["apiVersion"], whole["kind"], "")[0][1]
        for data in with_each_part_replaced(whole):
            found = problems_in(data, node, warnings=True)
            errors = [problem for problem in found if problem.severity == "error"]
            assert errors == problems_in(data, node)


@pytest.mark.upstream
def test_real_manifests_get_the_servers_warnings():
    with lzma.open(SHARED / "manifests.jsonl.xz") as lines:
        rows = [row for row in map(json.loads, lines) if row["accepted"]]
    given = matched = 0
    for row in rows:
        theirs = [*row["warnings"]]
        given += len(theirs)
        for problem in problems(row["object"]):
            if "apply" in problem.message:  # The server tells a create nothing of it.
                continue
            word = (
                "deprecated in" if problem.path == "apiVersion" else problem.steps[-1]
            )
            same = [text for text in theirs if str(word) in text]
            assert same, (row["path"], problem)
            theirs.remove(same[0])
            matched += 1
    print(f"{matched} of {given} warnings")
    assert matched >= 0.8 * given > 0
