"""Admission policies and their bindings. Their CEL is not compiled."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...server.names import (
    DNS_1035_LABEL,
    DNS_SUBDOMAIN,
    LABEL_VALUE,
    PATH_SEGMENT,
    QUALIFIED_NAME,
)
from ...server.problems import Problem
from ..language import (
    Rule,
    Rules,
    Stored,
    at_least_one,
    at_most,
    at_most_one,
    equals,
    exactly_one,
    must,
    one_of,
    only,
    required,
    since,
    unique,
    when,
)

_RESERVED = """
    as break const continue else false for function if import in let loop namespace
    null package return true var void while
"""
_NOT_BLANK = must(str.strip, "must not be blank")
_SHORT = must(lambda text: len(text.strip()) <= 5120, "must have at most 5120 bytes")
_EXPRESSION: Rule = [required("expression"), {"expression": _NOT_BLANK}]
_ALONE_IF_ALL = must(
    lambda items: "*" not in items or len(items) == 1, "must have nothing beside '*'"
)
_NO_DELETE: Rule = {
    "resourceRules[].operations[]": only("*", "CREATE", "UPDATE", "CONNECT")
}
_NAMED = Stored(bare_finalizers=True)
_KIND: Rule = [_NAMED, required("spec")]
_POLICY: Rule = [
    required("matchConstraints"),
    {"matchConstraints": required("resourceRules"), "matchConditions": at_most(64)},
    unique("matchConditions[].name"),
]
_BINDING: Rule = [required("policyName"), {"policyName": DNS_SUBDOMAIN}]


def _is_api_version(text: str) -> object:
    group, _, version = text.rpartition("/")
    return DNS_1035_LABEL.test(version) and (not group or DNS_SUBDOMAIN.test(group))


def _covered_resources(resources: list[str]) -> Iterator[Problem]:
    """As on the server, `a/*` and `*/b` cover only the names after them, and `*` is
    refused only if it is not the last name without a slash."""
    bare = [name for name in resources if "/" not in name]
    if ("*/*" in resources and resources[1:]) or ("*" in bare and bare[-1] != "*"):
        yield Problem((), "must have nothing that its '*' covers")
    seen: set[str] = set()
    for index, name in enumerate(resources):
        resource, slash, part = name.partition("/")
        if slash and not seen.isdisjoint((f"{resource}/*", f"*/{part}")):
            yield Problem((index,), "is covered by an earlier '*'")
        seen.add(name)


RULES: Rules = {
    "admissionregistration.*.ValidatingAdmissionPolicy": _KIND,
    "admissionregistration.*.ValidatingAdmissionPolicySpec": [
        _POLICY,
        at_least_one("validations auditAnnotations"),
        {"auditAnnotations": at_most(20)},
        unique("auditAnnotations[].key"),
    ],
    "admissionregistration.*.ValidatingAdmissionPolicyBinding": _KIND,
    "admissionregistration.*.ValidatingAdmissionPolicyBindingSpec": [
        _BINDING,
        since("1.27", required("validationActions")),
        unique("validationActions[]"),
        {
            "validationActions": must(
                lambda actions: not {"Deny", "Warn"} <= {*actions},
                "must not have both Deny and Warn",
            )
        },
    ],
    "admissionregistration.*.MutatingAdmissionPolicy": _KIND,
    "admissionregistration.*.MutatingAdmissionPolicySpec": [
        _POLICY,
        required("mutations reinvocationPolicy"),
        {"matchConstraints": _NO_DELETE},
    ],
    "admissionregistration.*.MutatingAdmissionPolicyBinding": _KIND,
    "admissionregistration.*.MutatingAdmissionPolicyBindingSpec": [
        _BINDING,
        {"matchResources": _NO_DELETE},
    ],
    "admissionregistration.*.NamedRuleWithOperations": [
        required("apiGroups apiVersions operations resources"),
        {
            "apiGroups apiVersions operations": _ALONE_IF_ALL,
            "apiVersions[] resources[]": must(bool, "must not be empty"),
            "resources": _covered_resources,
            "resourceNames[]": PATH_SEGMENT,
        },
        unique("resourceNames[]"),
    ],
    "admissionregistration.*.ParamKind": [
        required("apiVersion kind"),
        {
            "apiVersion": must(_is_api_version, "must be a version, or group/version"),
            "kind": must(
                lambda kind: DNS_1035_LABEL.test(kind.lower()),
                "must be at most 63 letters, digits or '-', starting with a letter",
            ),
        },
    ],
    # Only v1alpha1 has a default for this.
    "admissionregistration.v1.ParamRef": required("parameterNotFoundAction"),
    "admissionregistration.v1beta1.ParamRef": required("parameterNotFoundAction"),
    "admissionregistration.*.ParamRef": [
        exactly_one("name selector"),
        {"name": PATH_SEGMENT, "parameterNotFoundAction": one_of("Allow", "Deny")},
    ],
    "admissionregistration.*.MatchCondition": [_EXPRESSION, {"name": QUALIFIED_NAME}],
    "admissionregistration.*.Variable": [
        _EXPRESSION,
        {
            "name": must(
                lambda name: name.isascii()
                and name.isidentifier()
                and name not in _RESERVED.split(),
                "must be a name that CEL allows",
            )
        },
    ],
    "admissionregistration.*.Validation": [
        _EXPRESSION,
        {
            "message messageExpression": _NOT_BLANK,
            "message": must(
                lambda text: not re.search("[\n\r]", text.strip()), "must be one line"
            ),
            "reason": one_of("Forbidden", "Invalid", "RequestEntityTooLarge"),
        },
    ],
    "admissionregistration.*.AuditAnnotation": [
        required("key"),
        {"key": LABEL_VALUE, "valueExpression": [_NOT_BLANK, _SHORT]},
    ],
    "admissionregistration.*.Mutation": [
        at_most_one("applyConfiguration jsonPatch"),
        when(equals("patchType", "ApplyConfiguration"), required("applyConfiguration")),
        when(equals("patchType", "JSONPatch"), required("jsonPatch")),
        {"applyConfiguration jsonPatch": _EXPRESSION},
    ],
    "admissionregistration.*.MutatingWebhookConfiguration": _NAMED,
    "admissionregistration.*.ValidatingWebhookConfiguration": _NAMED,
}
