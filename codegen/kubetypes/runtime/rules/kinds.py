"""What each built-in kind demands of its own metadata."""

from __future__ import annotations

from collections.abc import Iterator

from ..model.json_values import Object
from ..server.names import (
    DNS_1035_LABEL,
    DNS_LABEL,
    DNS_SUBDOMAIN,
    PATH_SEGMENT,
    NameForm,
)
from ..server.problems import Problem, inside
from ..server.schema import Node
from ..validate.metadata import metadata_problems
from .rule_language import Check, Rule, before, given, must, when

_NAME_FORMS = {
    DNS_LABEL: "Namespace Service",
    DNS_SUBDOMAIN: """
        ConfigMap ControllerRevision CronJob CSINode CSIStorageCapacity DaemonSet
        Deployment DeviceClass Endpoints EndpointSlice FlowSchema
        HorizontalPodAutoscaler Ingress IngressClass Job Lease LimitRange
        MutatingAdmissionPolicy MutatingAdmissionPolicyBinding
        MutatingWebhookConfiguration NetworkPolicy Node PersistentVolume
        PersistentVolumeClaim Pod PodTemplate PriorityClass PriorityLevelConfiguration
        ReplicaSet ReplicationController ResourceClaim ResourceClaimTemplate
        ResourceQuota ResourceSlice RuntimeClass Secret ServiceAccount ServiceCIDR
        StatefulSet StorageClass ValidatingAdmissionPolicy
        ValidatingAdmissionPolicyBinding ValidatingWebhookConfiguration
        VolumeAttachment VolumeAttributesClass CustomResourceDefinition
    """,
}
_FORM_OF = {kind: form for form, kinds in _NAME_FORMS.items() for kind in kinds.split()}
_NEVER_STORED = ("Review", "TokenRequest", "ComponentStatus")
_OWN_FINALIZERS = ("kubernetes", "orphan", "foregroundDeletion")

FINALIZER = must(
    lambda name: "/" in name or name in _OWN_FINALIZERS,
    "must have a prefix, such as example.com/",
)
_PREFIXED_FINALIZERS = """
    ConfigMap DaemonSet Deployment Endpoints EndpointSlice HorizontalPodAutoscaler
    Ingress IngressClass Job CronJob LimitRange Namespace NetworkPolicy Node
    PersistentVolume PersistentVolumeClaim Pod PodTemplate ReplicaSet
    ReplicationController ResourceQuota Secret Service ServiceAccount StatefulSet
    StorageClass Role RoleBinding ClusterRole ClusterRoleBinding PriorityClass
"""


def metadata_rule(node: Node) -> Rule:
    assert node.kind
    kind, namespaced = node.kind.name, node.kind.namespaced
    if kind.endswith(_NEVER_STORED):
        return []
    rules: list[Rule] = [_metadata(_FORM_OF.get(kind, PATH_SEGMENT), namespaced)]
    if kind == "LimitRange":  # The server makes up a name for one that has none.
        rules = [when(given("metadata.name"), rules)]
    if kind == "Service":
        rules.append(before("1.36", _metadata(DNS_1035_LABEL, namespaced)))
    if kind in _PREFIXED_FINALIZERS.split():
        rules.append({"metadata.finalizers[]": FINALIZER})
    return rules


def _metadata(form: NameForm, namespaced: bool) -> Check:
    def problems(resource: Object) -> Iterator[Problem]:
        metadata = resource.get("metadata", {})
        yield from inside("metadata", metadata_problems(metadata, form, namespaced))

    return problems
