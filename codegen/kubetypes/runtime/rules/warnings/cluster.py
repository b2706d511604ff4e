"""Service accounts and runtime classes."""

from __future__ import annotations

from ..language import Rules
from . import annotation, node_labels

RULES: Rules = {
    "core.v1.ServiceAccount": annotation(
        "kubernetes.io/enforce-mountable-secrets", "1.32", "use separate namespaces"
    ),
    "node.v1.RuntimeClass": {"scheduling.nodeSelector": node_labels},
}
