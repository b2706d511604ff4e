"""Names that generated code uses itself, which nothing from a schema may take."""

import keyword

from ..features import PARTS, root_names

ROOT_NAMES = frozenset(name for part in PARTS for name in root_names(part))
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
