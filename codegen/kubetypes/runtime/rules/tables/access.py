"""Accounts, roles, their bindings, and reviews of access."""

from __future__ import annotations

from ...server.names import DNS_SUBDOMAIN, PATH_SEGMENT
from ..language import (
    Rules,
    Stored,
    equals,
    forbidden,
    given,
    must,
    one_of,
    only,
    required,
    unless,
    when,
)

_GROUP = "rbac.authorization.k8s.io"
_OWN_GROUP = must(lambda group: group in ("", _GROUP), f"must be {_GROUP}")
_IS_ACCOUNT = equals("kind", "ServiceAccount")
_BINDING = Stored(PATH_SEGMENT, fixed="roleRef")
_NEVER_STORED = Stored(None, bare_finalizers=True)

RULES: Rules = {
    "core.v1.ServiceAccount": Stored(),
    "rbac.*.ClusterRole": Stored(PATH_SEGMENT),
    "rbac.*.Role": [Stored(PATH_SEGMENT), {"rules[]": forbidden("nonResourceURLs")}],
    "rbac.v1.PolicyRule": [
        required("verbs"),
        when(given("nonResourceURLs"), forbidden("apiGroups resources resourceNames")),
        unless(given("nonResourceURLs"), required("apiGroups resources")),
    ],
    "rbac.v1.AggregationRule": required("clusterRoleSelectors"),
    "rbac.*.RoleBinding": _BINDING,
    "rbac.*.ClusterRoleBinding": [
        _BINDING,
        {
            "roleRef.kind": only("ClusterRole"),
            "subjects[]": when(_IS_ACCOUNT, required("namespace")),
        },
    ],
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
    "authentication.*.SelfSubjectReview": _NEVER_STORED,
    "authentication.*.TokenRequest": _NEVER_STORED,
    "authentication.*.TokenReview": _NEVER_STORED,
    "authorization.*.LocalSubjectAccessReview": _NEVER_STORED,
    "authorization.*.SelfSubjectAccessReview": _NEVER_STORED,
    "authorization.*.SelfSubjectRulesReview": _NEVER_STORED,
    "authorization.*.SubjectAccessReview": _NEVER_STORED,
}
