"""Types as Python annotations."""

from ..graph import (
    Field,
    Graph,
    ListOf,
    MapOf,
    OneOf,
    Ref,
    Scalar,
    Struct,
    Type,
    class_of,
)
from ..graph.rules import KNOWN_VALUES
from ..graph.words import pascal_words
from .layout import Expression, subscript
from .scope import Scope
from .targets.target import Target, is_any, is_identity

# The built-in enums that several fields of a module share, under Go's names for them.
# One value goes with each field's name, as a later release may reuse it for another.
_SHARED = {
    ("accessModes", "ReadWriteOnce"): "PersistentVolumeAccessMode",
    ("allocationMode", "ExactCount"): "DeviceAllocationMode",
    ("disruptionMode", "PodGroup"): "DisruptionMode",
    ("effect", "NoSchedule"): "TaintEffect",
    ("failurePolicy", "Fail"): "FailurePolicyType",
    ("imagePullPolicy", "IfNotPresent"): "PullPolicy",
    ("matchPolicy", "Exact"): "MatchPolicyType",
    ("nodeAffinityPolicy", "Honor"): "NodeInclusionPolicy",
    ("nodeTaintsPolicy", "Honor"): "NodeInclusionPolicy",
    ("operations", "CREATE"): "OperationType",
    ("protocol", "TCP"): "Protocol",
    ("pullPolicy", "IfNotPresent"): "PullPolicy",
    ("reinvocationPolicy", "IfNeeded"): "ReinvocationPolicyType",
    ("scope", "Cluster"): "ScopeType",
    ("scopeName", "BestEffort"): "ResourceQuotaScope",
    ("scopes", "BestEffort"): "ResourceQuotaScope",
    ("sideEffects", "NoneOnDryRun"): "SideEffectClass",
    ("stopSignal", "SIGTERM"): "Signal",
    ("terminationMessagePolicy", "File"): "TerminationMessagePolicy",
    ("volumeMode", "Block"): "PersistentVolumeMode",
}


def enum_name(owner: Struct, field: Field, values: list[object]) -> str:
    for value in () if owner.home else values:
        if shared := _SHARED.get((field.wire, str(value))):
            return shared
    return owner.name + "".join(pascal_words(field.wire))


_ENUM_TYPES: dict[str, set[type]] = {
    "string": {str},
    "integer": {int},
    "boolean": {bool},
    "int-or-string": {int, str},
}


def enum_values(scalar: Scalar) -> list[object]:
    """The values of a Literal, or none where that would misstate the type."""
    if not (listed := scalar.rules.get("enum") or scalar.rules.get(KNOWN_VALUES)):
        return []
    types = _ENUM_TYPES.get(scalar.primitive, set())
    values = [value for value in listed if type(value) in types]
    return list(dict.fromkeys(values)) if {*map(type, values)} == types else []


class Annotator:
    """Spells types for one target, in one module's scope."""

    def __init__(self, graph: Graph, target: Target, scope: Scope) -> None:
        self.graph, self.target, self.scope = graph, target, scope
        # Most fields have one of these types, which need no import.
        self._plain = {
            primitive: " | ".join(names)
            for primitive, names in target.scalars.items()
            if target.importable.keys().isdisjoint(names)
        }

    def field_value(self, owner: Struct, field: Field) -> Expression:
        """The annotation of a field's value, without `None`."""
        if is_identity(owner, field):
            return "str"
        return self.value(field.type, (owner, field))

    def value(self, type_: Type, place: tuple[Struct, Field] | None) -> Expression:
        """An enum's alias is named after `place`."""
        if (
            isinstance(type_, Scalar)
            and not (type_.rules and enum_values(type_))
            and type_.primitive in self._plain
        ):
            return self._plain[type_.primitive]
        if isinstance(type_, ListOf):
            return subscript("list", self._item(type_.item, place))
        if isinstance(type_, MapOf):
            return subscript("dict", "str", self._item(type_.item, place))
        if isinstance(type_, Ref):
            if not self.target.is_raw(self.graph, type_):
                return self.scope.refer(class_of(self.graph, type_.id))
            type_ = Scalar("object")
        if isinstance(type_, Scalar) and type_.primitive == "object":
            return subscript("dict", "str", self.scope.use("Any"))
        return " | ".join(self._alternatives(type_, place))

    def _item(self, type_: Type, place: tuple[Struct, Field] | None) -> str:
        annotation = str(self.value(type_, place))
        may_be_none = self.target.may_be_null(type_) and not is_any(type_)
        return f"{annotation} | None" if may_be_none else annotation

    def _alternatives(
        self, type_: Type, place: tuple[Struct, Field] | None
    ) -> list[str]:
        if isinstance(type_, OneOf):
            options = (self._alternatives(option, place) for option in type_.options)
            return list(dict.fromkeys(name for option in options for name in option))
        if not isinstance(type_, Scalar) or type_.primitive == "object":
            return [str(self.value(type_, place))]
        names = []
        if (values := enum_values(type_)) and self.target.has_literal(type_):
            name = enum_name(*place, values) if place else ""
            names.append(self.scope.enum(name, values))
            if not (self.target.checks_enums or KNOWN_VALUES in type_.rules):
                return names
        for name in self.target.scalars[type_.primitive]:
            names.append(
                self.scope.use(name) if name in self.target.importable else name
            )
        return names
