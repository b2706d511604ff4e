"""What a claim asks for, in any object that holds one."""

from __future__ import annotations

from ...server.names import DNS_SUBDOMAIN
from ..forms import ACCESS_MODES, LABELS_AND_ANNOTATIONS, STORAGE, or_empty
from ..language import (
    Condition,
    Rule,
    Rules,
    Unchecked,
    forbidden,
    only,
    required,
    since,
    when,
)

_IN_CORE_GROUP = Condition(lambda it: not it.get("apiGroup"), "there is no apiGroup")
_DATA_SOURCE: Rule = [
    required("name kind"),
    {"apiGroup": or_empty(DNS_SUBDOMAIN)},
    since("1.34", when(_IN_CORE_GROUP, {"kind": only("PersistentVolumeClaim")})),
]


RULES: Rules = {
    "core.v1.PersistentVolumeClaimSpec": [
        ACCESS_MODES,
        required("resources"),
        Unchecked("resources"),
        {
            "resources": required("requests"),
            "resources.requests": STORAGE,
            "storageClassName volumeAttributesClassName": or_empty(DNS_SUBDOMAIN),
            "dataSource dataSourceRef": _DATA_SOURCE,
        },
    ],
    "core.v1.EphemeralVolumeSource": required("volumeClaimTemplate"),
    "core.v1.PersistentVolumeClaimTemplate": {
        "metadata": [
            LABELS_AND_ANNOTATIONS,
            forbidden("name generateName namespace finalizers ownerReferences"),
        ]
    },
}
