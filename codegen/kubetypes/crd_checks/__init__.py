"""Why the API server would refuse a CustomResourceDefinition, or an update of one.

    stanzas    everything but the schemas: names, versions, columns, conversion
    structure  the rules that make a schema structural, and its list types
    contents   what a schema holds for the server to run: CEL rules and defaults

Each takes the CRD as the server decodes it, so every value has its field's type. The
types of CEL expressions are not checked, and their cost is not estimated.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any

from ..runtime.model.errors import TOO_DEEP
from ..runtime.model.reading import Object
from ..runtime.rules.language import Check, Request, compiled, get, select
from ..runtime.server.decoding import decoded
from ..runtime.server.problems import Problem, below, beyond
from ..runtime.server.schema import Node
from .stanzas import CRD, UPDATED_CRD
from .structure import schema_problems

_IMMUTABLE = "spec.group spec.scope spec.names.kind spec.names.plural"


def crd_problems(crd: Any, node: Node, old: Any = None) -> list[Problem]:
    """The problems that checking against `node`, the schema of CRDs, would miss."""
    try:
        value, unreadable = decoded(crd, node)
        stored = decoded(old, node)[0] if isinstance(old, dict) else None
        request = Request((), is_update=bool(stored))
        found = _problems(value or {}, node, request)
        if stored and found:
            # An update may keep some of the faults that older servers let in.
            had = {problem.message for problem in _problems(stored, node, request)}
            found = [problem for problem in found if problem.message not in had]
            found += _problems(value or {}, node, request._replace(trusts_stored=True))
    except RecursionError:
        return [Problem((), TOO_DEEP)]
    if value and stored:
        found += _forbidden_changes(value, stored)
    return beyond(unreadable, dict.fromkeys(found))


@cache
def _stanzas(request: Request) -> Check:
    return compiled(UPDATED_CRD if request.is_update else CRD, request)


def _problems(crd: Object, node: Node, request: Request) -> list[Problem]:
    found = [*_stanzas(request)(crd)]
    for steps, version in select(crd, "spec.versions[]"):
        has_status = get(version, "subresources.status") is not None
        for inner, root in select(version, "schema.openAPIV3Schema"):
            problems = schema_problems(root, has_status, node.schemas, request)
            found += below((*steps, *inner), problems)
    return found


def _forbidden_changes(crd: Object, stored: Object) -> Iterator[Problem]:
    before = dict(select(stored, _IMMUTABLE))
    for steps, value in select(crd, _IMMUTABLE):
        if before.get(steps, value) != value:
            yield Problem(steps, "cannot be changed", "forbidden")

    # A CRD from version control has no status, but has stored its storage version.
    versions = get(stored, "spec.versions", ())
    in_storage = get(stored, "status.storedVersions") or [
        version.get("name") for version in versions if version.get("storage")
    ]
    kept = {name for _, name in select(crd, "spec.versions[].name")}
    for name in in_storage:
        if name and name not in kept:
            yield Problem(
                ("spec", "versions"),
                f"must keep {name} until its objects are migrated and it is removed"
                " from status.storedVersions",
            )
