"""The security contexts of pods and containers."""

from __future__ import annotations

from collections.abc import Iterator

from ...model.reading import Object
from ...server.names import DNS_SUBDOMAIN, matching
from ...server.problems import Problem
from ..forms import ID, RELATIVE_PATH, TRIMMED
from ..language import (
    Rule,
    Rules,
    equals,
    forbidden,
    get,
    must,
    one_of,
    only,
    required,
    unique,
    unless,
    unless_stored,
    when,
    without_gate,
)

_SYSCTL_PART = "[a-z0-9]([-_a-z0-9]*[a-z0-9])?"
_SYSCTL = matching(
    f"(?=.{{1,253}}$)({_SYSCTL_PART}[./])*{_SYSCTL_PART}",
    "must be a name such as net.core.somaxconn",
)
_WINDOWS_USER = matching(
    r'(?=[^\x00-\x1f\x7f]*$)([^\\/:*?"<>|]{1,255}\\)?'
    r'(?![. ]+$)[^]["/\\:;|=,+*?<>@]{1,104}',
    "must be USER or DOMAIN\\USER",
)
_IS_LOCAL = equals("type", "Localhost")
_PROFILE: Rule = [required("type"), unless(_IS_LOCAL, forbidden("localhostProfile"))]


def _escalation(context: Object) -> Iterator[Problem]:
    added = get(context, "capabilities.add", ())
    escalates = context.get("privileged") or "CAP_SYS_ADMIN" in added
    if escalates and context.get("allowPrivilegeEscalation") is False:
        message = "must not be false with privileged or CAP_SYS_ADMIN"
        yield Problem(("allowPrivilegeEscalation",), message)


RULES: Rules = {
    "core.v1.SecurityContext": [{"runAsUser runAsGroup": ID}, _escalation],
    "core.v1.PodSecurityContext": [
        {"runAsUser runAsGroup fsGroup supplementalGroups[]": ID},
        {"seLinuxChangePolicy": one_of("MountOption", "Recursive")},
        without_gate(
            "SELinuxMount", unless_stored({"seLinuxChangePolicy": only("Recursive")})
        ),
        unique("sysctls[].name"),
    ],
    "core.v1.Sysctl": {"name": _SYSCTL},
    "core.v1.SeccompProfile": [
        _PROFILE,
        when(
            _IS_LOCAL,
            must(lambda it: "localhostProfile" in it, "needs a localhostProfile"),
        ),
        {"localhostProfile": RELATIVE_PATH},
    ],
    "core.v1.AppArmorProfile": [
        _PROFILE,
        when(_IS_LOCAL, required("localhostProfile")),
        {"localhostProfile": TRIMMED},
    ],
    "core.v1.WindowsSecurityContextOptions": {
        "gmsaCredentialSpec": must(bool, "must not be empty"),
        "gmsaCredentialSpecName": DNS_SUBDOMAIN,
        "runAsUserName": _WINDOWS_USER,
    },
}
