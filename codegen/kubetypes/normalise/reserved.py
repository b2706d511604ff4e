"""Names that generated code uses itself, which nothing from a schema may take."""

import keyword

EXPORTS = {
    "DecodeError": "values.errors",
    "EncodeError": "values.errors",
    "UndefinedField": "values.errors",
    "UnknownKind": "values.errors",
    "default": "objects.field_functions",
    "maybe": "objects.field_functions",
    "partial": "objects.field_functions",
    "freeze": "objects.frozen",
    "thaw": "objects.frozen",
    "set_null": "objects.field_functions",
    "unknown_fields": "objects.field_functions",
    "dump_yaml": "objects.kinds",
    "from_dict": "objects.kinds",
    "from_json": "objects.kinds",
    "kind_class": "objects.kinds",
    "load_yaml": "objects.kinds",
    "merge_from": "objects.merge",
    "overlay": "objects.overlay",
    "json_patch": "objects.patches",
    "merge_patch": "objects.patches",
    "strategic_merge_patch": "objects.patches",
    "Difference": "objects.drift",
    "drift": "objects.drift",
    "without_server_fields": "objects.drift",
    "set_condition": "objects.conditions",
    "owner_reference": "objects.owner_reference",
    "format_quantity": "values.quantity",
    "parse_quantity": "values.quantity",
    "WatchBookmark": "objects.watch",
    "WatchChange": "objects.watch",
    "WatchError": "objects.watch",
    "watch_event": "objects.watch",
    "Model": "objects.model",
    "Resource": "objects.resource",
    "Unstructured": "objects.unstructured",
    "IntOrString": "values.scalars",
    "Quantity": "values.scalars",
    "json_schema": "objects.json_schema",
    "Problem": "objects.validate",
    "validate": "objects.validate",
}
"""What the package root offers, and the runtime module that defines each."""

SUBMODULES = ("protobuf", "selectors")
"""The root's public modules, loaded on first use. Each is `templates/NAME.py.j2`."""

ROOT_NAMES = frozenset({*EXPORTS, *SUBMODULES})
"""A group's module of such a name would hide it."""

FIELD_NAMES = frozenset(keyword.kwlist) | frozenset("""
    bool bytes datetime dict float int json_field list self str
    from_dict from_json from_yaml to_dict to_json to_yaml url_path
    """.split())  # noqa: SIM905
"""What a class body uses as a type, and the methods that every class inherits."""

CLASS_NAMES = frozenset(keyword.kwlist) | frozenset(
    "API_VERSION GROUP KIND NAMESPACED PLURAL VERSION ClassVar".split()  # noqa: SIM905
)
"""A kind's constants would hide such a class, and `ClassVar` marks what is no field."""

IMPORTED_NAMES = frozenset("""
    Any IntOrString Literal Mapping MicroTime Model Quantity Resource Sequence Time
    """.split())  # noqa: SIM905
"""Only a kind may have one of these, and the import then steps aside."""

FAMILIAR_MODULES = ("core.v1", "meta.v1")
"""The built-in types that CRDs copy most, and whose names everyone knows."""
