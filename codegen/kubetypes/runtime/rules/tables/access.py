"""Owners, roles and their bindings."""

from __future__ import annotations

from ...server.names import DNS_SUBDOMAIN, PATH_SEGMENT
from ..checks import forbidden, one_of, only, required
from ..rule_language import Rules, equals, given, must, unless, when

_GROUP = "rbac.authorization.k8s.io"
_OWN_GROUP = must(lambda group: group in ("", _GROUP), f"must be {_GROUP}")
_IS_ACCOUNT = equals("kind", "ServiceAccount")

RULES: Rules = {
    "meta.v1.OwnerReference": required("apiVersion kind name uid"),
    "rbac.v1.Role": {"rules[]": forbidden("nonResourceURLs")},
    "rbac.v1.PolicyRule": [
        required("verbs"),
        when(given("nonResourceURLs"), forbidden("apiGroups resources resourceNames")),
        unless(given("nonResourceURLs"), required("apiGroups resources")),
    ],
    "rbac.v1.AggregationRule": required("clusterRoleSelectors"),
    "rbac.v1.ClusterRoleBinding": {
        "roleRef.kind": only("ClusterRole"),
        "subjects[]": when(_IS_ACCOUNT, required("namespace")),
    },
    "rbac.v1.RoleRef": [
        required("kind name"),
        {
            "apiGroup": _OWN_GROUP,
            "kind": one_of("Role", "ClusterRole"),
            "name": PATH_SEGMENT,
        },
    ],
    "rbac.v1.Subject": [
        required("kind name"),
        {"kind": one_of("ServiceAccount", "User", "Group")},
        when(_IS_ACCOUNT, forbidden("apiGroup"), {"name": DNS_SUBDOMAIN}),
        when(equals("kind", "User", "Group"), {"apiGroup": _OWN_GROUP}),
    ],
}
