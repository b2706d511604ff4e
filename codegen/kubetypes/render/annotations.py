"""Types as Python annotations."""

from ..graph import Field, Graph, ListOf, MapOf, Ref, Scalar, Struct, Type, class_of
from ..graph.rules import KNOWN_VALUES
from ..graph.words import pascal_words
from .scope import Scope
from .targets import Target, is_any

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
_ENUM_TYPES: dict[str, set[type]] = {
    "string": {str},
    "integer": {int},
    "boolean": {bool},
    "int-or-string": {int, str},
}

_Place = tuple[Struct, Field] | None
"""The field after which an enum's alias is named."""


def _enum_name(owner: Struct, field: Field, values: list[object]) -> str:
    for value in () if owner.home else values:
        if shared := _SHARED.get((field.wire, str(value))):
            return shared
    return owner.name + "".join(pascal_words(field.wire))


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

    def value(self, type_: Type, place: _Place) -> str:
        """The annotation without `None`."""
        return " | ".join(self._union(type_, place))

    def _union(self, type_: Type, place: _Place) -> list[str]:
        if isinstance(type_, Scalar):
            return self._scalar(type_, place)
        if isinstance(type_, Ref):
            if self.target.is_raw(self.graph, type_):
                return self._scalar(Scalar("object"), place)
            return [self.scope.refer(class_of(self.graph, type_.id))]
        if isinstance(type_, ListOf):
            return [f"list[{self._item(type_.item, place)}]"]
        if isinstance(type_, MapOf):
            return [f"dict[str, {self._item(type_.item, place)}]"]
        unions = (self._union(option, place) for option in type_.options)
        return list(dict.fromkeys(name for union in unions for name in union))

    def _item(self, type_: Type, place: _Place) -> str:
        may_be_none = self.target.may_be_null(type_) and not is_any(type_)
        return self.value(type_, place) + (" | None" if may_be_none else "")

    def _scalar(self, scalar: Scalar, place: _Place) -> list[str]:
        target, scope, names = self.target, self.scope, []
        if scalar.primitive == "object":
            return [f"dict[str, {scope.use('Any')}]"]
        values = scalar.rules and enum_values(scalar)
        if values and target.has_literal(scalar):
            names.append(
                scope.enum(_enum_name(*place, values) if place else "", values)
            )
            if not (target.checks_enums or KNOWN_VALUES in scalar.rules):
                return names
        for name in target.scalars[scalar.primitive]:
            names.append(scope.use(name) if name in target.importable else name)
        return names
