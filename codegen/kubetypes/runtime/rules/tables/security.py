"""The security contexts of pods and containers."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...model.json_values import Object
from ...server.problems import Problem
from ..checks import forbidden, one_of, required, unique
from ..forms import ID, RELATIVE_PATH, TRIMMED
from ..paths import get
from ..rule_language import Rule, Rules, equals, must, since, unless, when
from .containers import in_containers

_SYSCTL_PART = "[a-z0-9]([-_a-z0-9]*[a-z0-9])?"
_is_sysctl = re.compile(f"(?=.{{1,253}}$)({_SYSCTL_PART}[./])*{_SYSCTL_PART}").fullmatch
_IS_LOCAL = equals("type", "Localhost")
_PROFILE: Rule = [required("type"), unless(_IS_LOCAL, forbidden("localhostProfile"))]


def _escalation(context: Object) -> Iterator[Problem]:
    added = get(context, "capabilities.add", ())
    escalates = context.get("privileged") or "CAP_SYS_ADMIN" in added
    if escalates and context.get("allowPrivilegeEscalation") is False:
        message = "must not be false with privileged or CAP_SYS_ADMIN"
        yield Problem(("allowPrivilegeEscalation",), message)


_NOT_ON_WINDOWS = "seLinuxOptions seccompProfile appArmorProfile runAsUser runAsGroup"
FITS_OS: Rule = [
    when(
        equals("os.name", "linux"),
        {
            f"securityContext {in_containers('securityContext')}": forbidden(
                "windowsOptions"
            )
        },
    ),
    when(
        equals("os.name", "windows"),
        forbidden("hostPID hostIPC shareProcessNamespace"),
        {
            "securityContext": forbidden(
                f"{_NOT_ON_WINDOWS} fsGroup fsGroupChangePolicy supplementalGroups"
                " sysctls"
            ),
            in_containers("securityContext"): forbidden(
                f"{_NOT_ON_WINDOWS} capabilities privileged allowPrivilegeEscalation"
                " readOnlyRootFilesystem procMount"
            ),
        },
    ),
]
"""For a pod's spec."""

RULES: Rules = {
    "core.v1.SecurityContext": [{"runAsUser runAsGroup": ID}, _escalation],
    "core.v1.PodSecurityContext": [
        {"runAsUser runAsGroup fsGroup supplementalGroups[]": ID},
        since("1.33", {"seLinuxChangePolicy": one_of("MountOption", "Recursive")}),
        unique("sysctls[].name"),
    ],
    "core.v1.Sysctl": {
        "name": must(_is_sysctl, "must be a name such as net.core.somaxconn")
    },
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
}
