"""For type checkers, the classes that the runtime builds. A missing one is `Any`."""

from typing import Any, TypeAlias

LabelSelector: TypeAlias = Any
NodeAffinity: TypeAlias = Any
NodeSelector: TypeAlias = Any
NodeSelectorTerm: TypeAlias = Any
OwnerReference: TypeAlias = Any
PodAffinity: TypeAlias = Any
PodAntiAffinity: TypeAlias = Any
TopologySpreadConstraint: TypeAlias = Any
