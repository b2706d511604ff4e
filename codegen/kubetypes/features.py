"""The parts of the runtime: what each offers, and which others it needs.

Packages are copied by this table, and their root modules written from it.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

RUNTIME_PACKAGE = "_runtime"
ABOUT_MODULE = "_about.py"
"""Says how a package was generated, and with which features."""


class Part(NamedTuple):
    paths: tuple[str, ...]
    """Its folders and files in `runtime/`. The longest match decides a file's part."""
    needs: tuple[str, ...]
    exports: Mapping[str, tuple[str, ...]] = {}
    """From a module of the runtime to the names that the package root takes from it."""
    has_module: bool = False
    """Whether it is a public module of its name, written from `NAME.py.j2`."""


PARTS = {
    "model": Part(
        ("model/",),
        needs=(),
        exports={
            "model.coercion": ("coerce",),
            "model.display": ("pytest_assertrepr_compare",),
            "model.errors": (
                "DecodeError",
                "EncodeError",
                "UndefinedField",
                "UnknownKind",
            ),
            "model.model": (
                "Model",
                "default",
                "maybe",
                "partial",
                "set_null",
                "unknown_fields",
            ),
            "model.scalars": ("IntOrString", "Quantity"),
        },
    ),
    # `quantities` and `kinds` also come whenever the package's types need them.
    "quantities": Part(
        ("model/quantity.py", "model/quantity_maps.py"),
        needs=("model",),
        exports={"model.quantity": ("format_quantity", "parse_quantity")},
    ),
    "kinds": Part(
        (
            "model/bases.py",
            "model/frozen.py",
            "model/kinds.py",
            "model/lists.py",
            "model/resource.py",
        ),
        needs=("quantities",),
        exports={
            "model.frozen": ("freeze", "thaw"),
            "model.kinds": (
                "Unstructured",
                "dump_yaml",
                "from_dict",
                "from_json",
                "kind_class",
                "load_yaml",
            ),
            "model.resource": ("Resource",),
        },
    ),
    "server": Part(("server/",), needs=("kinds",)),
    # With `validate`, `stored` comes only to check updates of built-in kinds.
    "stored": Part(("server/edits", "server/stored_form.py"), needs=("server",)),
    "extras": Part(("server/extras.py",), needs=("server",)),
    "watches": Part(
        ("operator/__init__.py", "operator/watch.py"),
        needs=("kinds",),
        exports={"operator.watch": ("WatchBookmark", "WatchChange", "WatchError")},
    ),
    "validate": Part(
        ("validate/", "rules/", "cel/"),
        needs=("server",),
        exports={"validate.objects": ("Problem", "validate")},
    ),
    "merge": Part(
        ("merge/",),
        needs=("extras",),
        exports={
            "merge.merge_from": ("merge_from",),
            "merge.overlay": ("overlay",),
            "merge.patches": ("json_patch", "merge_patch", "strategic_merge_patch"),
        },
    ),
    "drift": Part(
        ("drift/",),
        needs=("merge", "stored"),
        exports={"drift.objects": ("Difference", "drift", "without_server_fields")},
    ),
    "selectors": Part(("selectors/",), needs=("server",), has_module=True),
    "protobuf": Part(("protobuf/",), needs=("extras", "watches"), has_module=True),
    "operator": Part(
        ("operator/",),
        needs=("watches",),
        exports={
            "operator.conditions": ("set_condition",),
            "operator.owner_reference": ("owner_reference",),
            "operator.watch": ("watch_event",),
        },
    ),
    "json-schema": Part(
        ("json_schema/",),
        needs=("validate",),
        exports={"json_schema.objects": ("json_schema",)},
    ),
}

FEATURES = (
    "validate",
    "merge",
    "drift",
    "selectors",
    "protobuf",
    "operator",
    "json-schema",
)
"""The parts that a user asks for by name."""


def parts_for(features: Iterable[str]) -> list[str]:
    """The model, the given parts, and all that those need, in the table's order."""
    wanted = {"model", *features}
    for name in reversed(PARTS):  # A part needs only earlier ones.
        if name in wanted:
            wanted.update(PARTS[name].needs)
    return [name for name in PARTS if name in wanted]


def with_needed(features: Iterable[str]) -> tuple[str, ...]:
    """The features that a package has when it is asked for these."""
    return tuple(name for name in parts_for(features) if name in FEATURES)


def part_of(path: str) -> str:
    """The part that holds a file, given its path in `runtime/`."""
    matches = [
        (len(start), name)
        for name, part in PARTS.items()
        for start in part.paths
        if path.startswith(start)
    ]
    return max(matches)[1] if matches else "model"


def root_names(part: str) -> dict[str, str]:
    """From each name that a part adds to the root to its module; "" for a submodule."""
    if PARTS[part].has_module:
        return {part: ""}
    exports = PARTS[part].exports
    return {name: module for module in exports for name in exports[module]}
