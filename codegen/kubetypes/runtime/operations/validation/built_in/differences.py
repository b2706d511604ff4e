"""Whether a value changed, where either side may lack what the server fills in."""

from __future__ import annotations

from collections.abc import Container, Iterator
from typing import Any

from ..problems import Steps
from .forms import amount

_VARIES: Any = object()
_DEFAULTS = {
    "apiVersion": _VARIES,
    "completionMode": "NonIndexed",
    "creationTimestamp": _VARIES,
    "defaultMode": 0o644,
    "divisor": "0",
    "dnsPolicy": "ClusterFirst",
    "enableServiceLinks": True,
    "expirationSeconds": 3600,
    "failureThreshold": 3,
    "imagePullPolicy": _VARIES,
    "kind": _VARIES,
    "path": "/",
    "periodSeconds": 10,
    "podManagementPolicy": "OrderedReady",
    "protocol": "TCP",
    "pullPolicy": _VARIES,
    "reclaimPolicy": "Delete",
    "restartPolicy": "Always",
    "schedulerName": "default-scheduler",
    "scheme": "HTTP",
    "service": "",
    "serviceAccount": _VARIES,
    "serviceName": "",
    "status": _VARIES,
    "successThreshold": 1,
    "terminationGracePeriodSeconds": 30,
    "terminationMessagePath": "/dev/termination-log",
    "terminationMessagePolicy": "File",
    "timeoutSeconds": 1,
    "type": "",
    "volumeBindingMode": "Immediate",
    "volumeMode": "Filesystem",
    # The labels that a Job gives its pods.
    "batch.kubernetes.io/controller-uid": _VARIES,
    "batch.kubernetes.io/job-name": _VARIES,
    "controller-uid": _VARIES,
    "job-name": _VARIES,
}
"""By field name, among the fields that cannot change."""
_QUANTITIES = {"limits", "requests", "overhead", "divisor", "sizeLimit"}


def differences(
    new: Any, old: Any, steps: Steps, exempt: Container[str] = ()
) -> Iterator[Steps]:
    """Where two values at `steps` differ, but for `exempt` fields. None is absent."""
    if new is None or old is None:
        default = _DEFAULTS.get(str(steps[-1]))
        if default is _VARIES:
            return
        given = old if new is None else new
        if isinstance(given, dict | list):
            default = type(given)()
        new, old = (default if side is None else side for side in (new, old))
    if isinstance(new, dict) and isinstance(old, dict):
        for key in new | old:
            if key not in exempt:
                yield from differences(
                    new.get(key), old.get(key), (*steps, key), exempt
                )
    elif isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        for index, pair in enumerate(zip(new, old, strict=True)):
            yield from differences(*pair, (*steps, index), exempt)
    elif new != old and not _same_amount(new, old, steps):
        yield steps


def _same_amount(new: Any, old: Any, steps: Steps) -> bool:
    try:
        return not _QUANTITIES.isdisjoint(steps[-2:]) and amount(new) == amount(old)
    except (TypeError, ValueError):
        return False
