"""Names that generated code uses itself, which nothing from a schema may take."""

import keyword

EXPORTS = {
    "DecodeError": "model.errors",
    "EncodeError": "model.errors",
    "UndefinedField": "model.errors",
    "UnknownKind": "model.errors",
    "default": "model.field_functions",
    "maybe": "model.field_functions",
    "partial": "model.field_functions",
    "freeze": "model.frozen",
    "thaw": "model.frozen",
    "set_null": "model.field_functions",
    "unknown_fields": "model.field_functions",
    "dump_yaml": "model.kinds",
    "from_dict": "model.kinds",
    "from_json": "model.kinds",
    "kind_class": "model.kinds",
    "load_yaml": "model.kinds",
    "merge_from": "merge.merge_from",
    "overlay": "merge.overlay",
    "json_patch": "merge.patches",
    "merge_patch": "merge.patches",
    "strategic_merge_patch": "merge.patches",
    "Difference": "drift.objects",
    "drift": "drift.objects",
    "without_server_fields": "drift.objects",
    "set_condition": "operator.conditions",
    "owner_reference": "operator.owner_reference",
    "format_quantity": "model.quantity",
    "parse_quantity": "model.quantity",
    "WatchBookmark": "operator.watch",
    "WatchChange": "operator.watch",
    "WatchError": "operator.watch",
    "watch_event": "operator.watch",
    "Model": "model.model",
    "Resource": "model.resource",
    "Unstructured": "model.unstructured",
    "IntOrString": "model.scalars",
    "Quantity": "model.scalars",
    "json_schema": "json_schema.objects",
    "Problem": "validate.objects",
    "validate": "validate.objects",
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
