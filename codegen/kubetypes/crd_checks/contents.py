"""What a schema holds for the server to run: its CEL rules and its defaults."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..errors import UserError
from ..graph import Kind
from ..graph.cel.parser import with_trees
from ..graph.rules import CEL, INT_OR_STRING, OPEN, with_subschemas
from ..graph.schemas import schemas_of
from ..readers.place import Place
from ..readers.schema import SchemaReader
from ..runtime.model.errors import Steps
from ..runtime.model.reading import Object
from ..runtime.rules.language import only
from ..runtime.server.problems import Problem, inside
from ..runtime.server.schema import Schemas
from ..runtime.validate.verdict import problems_in

_REASONS = "Duplicate", "Forbidden", "Invalid", "Required"
_REASON = only(*(f"FieldValue{word}" for word in _REASONS))
_STEP = re.compile(r"\.([^.\[\]]+)|\['((?:\\[\\']|[^\\'])*)'\]")
_LINE_BREAK = re.compile("[\r\n]")


class Default(NamedTuple):
    steps: Steps
    schema: Object
    in_metadata: bool


def field_at(path: str, schema: Object) -> Object | None:
    """The schema at a path such as `.a['b.c']`, which cannot pass through a list."""
    if _STEP.sub("", path):
        return None
    for name, quoted in _STEP.findall(path):
        if "properties" in schema:
            found = schema["properties"].get(name or re.sub(r"\\(.)", r"\1", quoted))
        else:
            found = schema.get("additionalProperties")
        if found is None:
            return None
        schema = found if isinstance(found, dict) else {}
    return schema


def rule_problems(schema: Object, *, has_old_self: bool) -> Iterator[Problem]:
    for index, rule in enumerate(schema[CEL]):
        if "rule" in rule:
            yield from inside(index, _rule(rule, schema, has_old_self))


def _rule(rule: Object, schema: Object, has_old_self: bool) -> Iterator[Problem]:
    source, message = rule["rule"].strip(), rule.get("message", "").strip()
    if "message" in rule and (not message or _LINE_BREAK.search(message)):
        yield Problem(("message",), "must be one line of text")
    elif not message and _LINE_BREAK.search(source):
        problem = "is required for a rule of several lines"
        yield Problem(("message",), problem, "required")
    if "reason" in rule:
        yield from inside("reason", _REASON(rule["reason"]))
    if field_at(rule.get("fieldPath", ""), schema) is None:
        yield Problem(
            ("fieldPath",), "must lead to a declared field, as .a['b.c'] does"
        )

    parsed = with_trees(rule)["parsed"]
    for key, tree in ("rule", "tree"), ("messageExpression", "message_tree"):
        match parsed.get(tree):
            case ["error", error]:
                yield Problem((key,), f"is not valid CEL: {error}", "syntax")
                return
    if "is_transition" in parsed and not has_old_self:
        yield Problem(("rule",), "cannot use oldSelf within a list that is no map list")
    elif "optionalOldSelf" in rule and "is_transition" not in parsed:
        yield Problem(("optionalOldSelf",), "needs a rule that uses oldSelf")


def default_problems(defaults: list[Default], built_in: Schemas) -> Iterator[Problem]:
    """Validates them together, as the numbered fields of a made-up kind."""
    if not defaults:
        return
    fields = {str(n): _without_defaults(d.schema) for n, d in enumerate(defaults)}
    reader = SchemaReader("crd/v1")
    try:
        root = reader.struct({"properties": fields}, Place("", "Defaults"))
    except UserError:
        return  # It is nested past our limit, which is not the server's.
    root = root._replace(kind=Kind("crd", "v1", "Defaults"))
    graph = {struct.id: struct for struct in (root, *reader.structs)}
    own = schemas_of(graph, built_in.release)
    schemas = Schemas(
        lambda id_: (own if id_ in graph else built_in).record(id_), own.release
    )
    values = {str(n): default.schema["default"] for n, default in enumerate(defaults)}
    for problem in problems_in(values, schemas.struct(root.id)):
        number, *steps = problem.steps
        default = defaults[int(number)]
        # The server neither prunes metadata here, nor looks for repeated items.
        is_kept = default.in_metadata and problem.reason == "unknown-field"
        if not is_kept and problem.reason != "duplicate":
            at = (*default.steps, "default", *steps)
            yield Problem(at, problem.message, problem.reason)


def _without_defaults(schema: Object) -> Object:
    """A default must be valid as it is written, before its own fields get theirs."""
    result = with_subschemas(schema, _without_defaults)
    result.pop("default", None)
    # The server holds a default only to the type that is spelt out beside this flag.
    if result.pop(INT_OR_STRING, False):
        result[OPEN] = True
    return result
