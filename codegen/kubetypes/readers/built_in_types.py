"""Kubernetes' own types, under the names that other people's files give them."""

import re

from ..graph import ANY, Graph, ListOf, OneOf, Ref, Scalar, Struct, Type
from ..runtime.model.errors import suggest
from ..sources.documents import Document
from .spellings import Schema, description_of

_MACHINERY = "io.k8s.apimachinery.pkg"
_EXTENSIONS = "io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1"
_SCHEMA = Ref("apiextensions.v1.JSONSchemaProps")

# The definitions of these do not say what they really hold.
SPECIAL_TYPES: dict[str, Type] = {
    f"{_MACHINERY}.api.resource.Quantity": Scalar("quantity"),
    f"{_MACHINERY}.util.intstr.IntOrString": Scalar("int-or-string"),
    f"{_MACHINERY}.apis.meta.v1.Time": Scalar("time"),
    f"{_MACHINERY}.apis.meta.v1.MicroTime": Scalar("micro-time"),
    f"{_MACHINERY}.apis.meta.v1.FieldsV1": ANY,
    f"{_MACHINERY}.runtime.RawExtension": ANY,
    f"{_MACHINERY}.apis.meta.v1.Duration": Scalar("string"),
    f"{_MACHINERY}.apis.meta.v1.unstructured.Unstructured": ANY,
    f"{_EXTENSIONS}.JSON": ANY,
    f"{_EXTENSIONS}.JSONSchemaPropsOrArray": OneOf((_SCHEMA, ListOf(_SCHEMA))),
    f"{_EXTENSIONS}.JSONSchemaPropsOrBool": OneOf((_SCHEMA, Scalar("boolean"))),
    f"{_EXTENSIONS}.JSONSchemaPropsOrStringArray": OneOf(
        (_SCHEMA, ListOf(Scalar("string")))
    ),
}

KEY_DEFAULTS = {
    "core.v1.ContainerPort": {"protocol": "TCP"},
    "core.v1.LocalObjectReference": {"name": ""},
    "core.v1.ServicePort": {"protocol": "TCP"},
}
"""The defaults of optional list keys, which a server has and swagger.json omits."""

_BUILT_IN = re.compile(
    r"io\.k8s\.(?:api|(?:apimachinery|apiextensions-apiserver|kube-aggregator)"
    r"\.pkg\.apis)\.([a-z]+\.v[a-z0-9]+\.[A-Z]\w*)",
    re.ASCII,
)
_SHORT_NAME = re.compile(
    r"(?:(.*)\.)?([a-z]*?)\.?([vV]\d+(?:(?:alpha|beta)\d+)?)\.?([A-Z]\w*)"
)
USUAL_GROUPS = ("core", "meta")
_GO_PACKAGES = ("", "meta", "apiextensions", "api", "util", "pkg")


def built_in_id(definition: str) -> str | None:
    """`core.v1.Pod` for `io.k8s.api.core.v1.Pod`; None if it is not Kubernetes' own."""
    if definition == f"{_MACHINERY}.version.Info":
        return "version.v1.Info"
    match = _BUILT_IN.fullmatch(definition)
    return match[1] if match else None


class BuiltInsNeeded(Exception):
    """A document cannot be read before Kubernetes' own types are."""


def _ending(name: str) -> str:
    return "".join(name.split(".")[-2:]).lower()


_SPECIAL_NAMES = tuple(name.rpartition(".")[2] for name in SPECIAL_TYPES)
_BY_BARE_NAME = {
    name.rpartition(".")[2]: type_
    for name, type_ in SPECIAL_TYPES.items()
    if name.endswith((".Quantity", ".IntOrString", ".RawExtension"))
}
_SPECIAL_BY_ENDING = {_ending(name): type_ for name, type_ in SPECIAL_TYPES.items()}


def full_name(name: str) -> str:
    """As swagger.json spells it, for a name that is Kubernetes' beyond doubt."""
    name = name.replace("/", ".")
    if name.endswith(".k8s.io"):  # OpenShift's: Toleration.v1.core.api.k8s.io
        return ".".join(reversed(name.split(".")))
    return re.sub(r"^(?:.*\.)?k8s[._]io\.(?=api|kube-)", "io.k8s.", name)


def special_type(name: str, schema: Schema) -> Type | None:
    """A Quantity, a time or the like, under any prefix, unless its shape is another."""
    if not name.endswith(_SPECIAL_NAMES) and not name.endswith(".k8s.io"):
        return None
    if exact := SPECIAL_TYPES.get(name) or SPECIAL_TYPES.get(full_name(name)):
        return exact
    # `resource.Quantity`, `resourceQuantity` and `metav1.Time` all occur.
    endings = (_ending(name).removeprefix(package) for package in _GO_PACKAGES)
    type_ = next(filter(None, map(_SPECIAL_BY_ENDING.get, endings)), None)
    if type_ is None or schema.keys() & {"properties", "enum", "additionalProperties"}:
        return None
    declared = schema.get("type") or []
    types = declared if isinstance(declared, list) else [declared]
    fits = not types or ("object" if type_ == ANY else "string") in types
    is_plain = schema.get("format") in (None, "date-time", "int-or-string", "quantity")
    return type_ if fits and is_plain else None


def with_descriptions(built_in: Graph, spec: Document) -> dict[str, Struct]:
    """Adds to a lock's types the descriptions of the very spec that gave them."""

    def described(struct: Struct) -> Struct:
        schema = spec.data["definitions"].get(struct.origin)
        if schema is None:
            return struct  # It is one of the unpublished types.
        parts = schema.get("properties")
        return struct._replace(description=description_of(schema)).with_fields(
            lambda field: field._replace(description=description_of(parts[field.wire]))
        )

    return {id_: described(struct) for id_, struct in built_in.items()}


class BuiltInTypes:
    """With no graph yet, any question about the types raises BuiltInsNeeded."""

    def __init__(self, graph: Graph | None) -> None:
        self._graph = graph

    @property
    def graph(self) -> Graph:
        if self._graph is None:
            raise BuiltInsNeeded
        return self._graph

    def find(self, reference: str) -> Type | None:
        """The type that a `$ref` names, where its own file does not define it."""
        name = re.sub(r".*(?:definitions|components/schemas|\$defs)/", "", reference)
        name = full_name(name.replace("~1", "/"))
        # Kubeflow's generator drops the package of `.Quantity`.
        if special := special_type(name, {}) or _BY_BARE_NAME.get(name.lstrip(".")):
            return special
        ids = [id_] if (id_ := built_in_id(name)) else self._ids_for(name)
        return Ref(ids[0]) if len(ids) == 1 and ids[0] in self.graph else None

    def hint(self, reference: str) -> str:
        """For a reference that `find` does not know."""
        words = re.split("[./]", reference)
        names = [*self.graph, *(".".join(n.split(".")[-2:]) for n in SPECIAL_TYPES)]
        if namesakes := sorted(n for n in names if n.endswith(f".{words[-1]}")):
            return f" (did you mean {' or '.join(namesakes[:4])}?)"
        return suggest(".".join(words[-3:]), names)

    def _ids_for(self, name: str) -> list[str]:
        match = _SHORT_NAME.fullmatch(name)
        if not match:
            return []
        prefix, group, version, type_name = match.groups("")
        group = group or prefix.rpartition(".")[2]
        ending = f".v{version[1:]}.{type_name}"
        if group + ending in self.graph:
            return [group + ending]
        if group and not name.startswith("io.k8s."):
            return []  # It is in someone else's package.
        usual = [g + ending for g in USUAL_GROUPS if g + ending in self.graph]
        return usual or [id_ for id_ in self.graph if id_.endswith(ending)]
