"""Why the API server would refuse a CustomResourceDefinition, or an update of one.

    stanzas    everything but the schemas: names, versions, columns, conversion
    structure  the rules that make a schema structural, and its list types
    contents   what a schema holds for the server to run: CEL rules and defaults

Each takes the CRD as the server decodes it, so every value has its field's type. The
types of CEL expressions are not checked, and their cost is not estimated.
"""

from collections.abc import Iterator
from typing import Any

from ..runtime.model.errors import TOO_DEEP
from ..runtime.model.json_values import Object
from ..runtime.server.decoding import decoded
from ..runtime.server.problems import Problem, below, beyond
from ..runtime.server.schema import Node
from . import stanzas, structure

_TOLERATED = {*stanzas.TOLERATED, *structure.TOLERATED}
"""The server lets an update have these faults if the stored CRD has them too."""
_IMMUTABLE = ("group",), ("scope",), ("names", "kind"), ("names", "plural")


def crd_problems(crd: Any, node: Node, old: Any = None) -> list[Problem]:
    """Those that `problems_in` does not find. `node` is the schema of all CRDs."""
    try:
        value, unreadable = decoded(crd, node)
        stored = decoded(old, node)[0] if isinstance(old, dict) else None
        found = [*_problems(value or {}, node, is_update=bool(stored))]
        if stored and any(problem.message in _TOLERATED for problem in found):
            had = {p.message for p in _problems(stored, node, is_update=True)}
            found = [p for p in found if p.message not in had & _TOLERATED]
    except RecursionError:
        return [Problem((), TOO_DEEP)]
    if value and stored:
        found += _forbidden_changes(value.get("spec", {}), stored)
    return beyond(unreadable, dict.fromkeys(found))


def _problems(crd: Object, node: Node, *, is_update: bool) -> Iterator[Problem]:
    yield from stanzas.stanza_problems(crd, is_update=is_update)
    for index, version in enumerate(crd.get("spec", {}).get("versions", ())):
        steps = "spec", "versions", index, "schema", "openAPIV3Schema"
        root = version.get("schema", {}).get("openAPIV3Schema")
        if root is None:
            yield Problem(steps, "is required", "required")
        else:
            has_status = "status" in version.get("subresources", {})
            found = structure.schema_problems(root, has_status, node.schemas)
            yield from below(steps, found)


def _forbidden_changes(spec: Object, stored: Object) -> Iterator[Problem]:
    for steps in _IMMUTABLE:
        new, old = spec, stored.get("spec", {})
        for step in steps:
            new, old = new.get(step, {}), old.get(step, {})
        if new and old and new != old:
            yield Problem(("spec", *steps), "cannot be changed", "forbidden")

    # A CRD from version control has no status, but has stored its storage version.
    versions = stored.get("spec", {}).get("versions", ())
    in_storage = stored.get("status", {}).get("storedVersions") or [
        version.get("name") for version in versions if version.get("storage")
    ]
    kept = {version.get("name") for version in spec.get("versions", ())}
    for name in in_storage:
        if name and name not in kept:
            yield Problem(
                ("spec", "versions"),
                f"must keep {name} until its objects are migrated and it is removed"
                " from status.storedVersions",
            )
