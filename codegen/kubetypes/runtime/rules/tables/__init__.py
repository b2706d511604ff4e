"""The rules, by the id of the struct that they are about."""

from __future__ import annotations

from ..rule_language import Rules
from . import (
    access,
    claims,
    configuration,
    containers,
    endpoints,
    environment,
    ingress,
    jobs,
    namespaces,
    pods,
    resources,
    scaling,
    scheduling,
    security,
    services,
    volumes,
    workloads,
)

RULES: Rules = {
    **access.RULES,
    **claims.RULES,
    **configuration.RULES,
    **containers.RULES,
    **endpoints.RULES,
    **environment.RULES,
    **ingress.RULES,
    **jobs.RULES,
    **namespaces.RULES,
    **pods.RULES,
    **resources.RULES,
    **scaling.RULES,
    **scheduling.RULES,
    **security.RULES,
    **services.RULES,
    **volumes.RULES,
    **workloads.RULES,
}
