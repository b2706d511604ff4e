"""Names that generated code uses itself, which nothing from a schema may take."""

import keyword

EXPORTS = {
    "DecodeError": "errors",
    "EncodeError": "errors",
    "UndefinedField": "errors",
    "UnknownKind": "errors",
    "default": "fields",
    "maybe": "fields",
    "set_null": "fields",
    "unknown_fields": "fields",
    "dump_yaml": "kinds",
    "from_dict": "kinds",
    "from_json": "kinds",
    "kind_class": "kinds",
    "load_yaml": "kinds",
    "merge_from": "merging.objects",
    "merge_patch": "merging.patch",
    "parse_quantity": "quantity",
    "WatchBookmark": "watch",
    "WatchChange": "watch",
    "WatchError": "watch",
    "watch_event": "watch",
    "Model": "model",
    "Resource": "resource",
    "IntOrString": "scalars",
    "Quantity": "scalars",
    "json_schema": "json_schema",
    "Problem": "validation",
    "validate": "validation",
}
"""What the package root offers, and the runtime module that defines each."""

ROOT_NAMES = frozenset({*EXPORTS, "protobuf"})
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
