"""Finds the fields of a Kubernetes release that is newer than our facts.

An operator adds a field by embedding a built-in type in one of its own. That type has
another comment, and no built-in type can hold it. So an unknown field is Kubernetes'
if its struct has every known field, and has Kubernetes' comment or a built-in parent.
"""

import re
from collections import defaultdict

from ...graph.description_fingerprints import Likeness, fingerprint_of, likeness
from ...graph.paths import keys_of
from .comparison import SMALL
from .evidence import Evidence
from .other_releases import NewField, is_up_to_date, unknown_to_releases

_FEATURE_GATE = re.compile(r"feature[\s-]?(?:gate|flag)", re.IGNORECASE)


class NewerRelease:
    def __init__(self) -> None:
        self._seen: set[NewField] = set()
        self._nested: dict[str, set[NewField]] = defaultdict(set)
        self._gated_homes: set[str] = set()

    def consider(self, near: Evidence, parent: Evidence | None) -> None:
        """Notes the unknown fields of a near copy, if they may be Kubernetes'."""
        copy, original = near.copy, near.original
        fields = unknown_to_releases(copy, original)
        # Kubernetes never adds a required field.
        if any(f.mandatory for f in fields) or not is_up_to_date(copy, original):
            return
        is_nested = parent is not None and _has_built_in_parent(near, parent)
        if not (is_nested or near.text.same_type):
            return
        for field in fields:
            new = NewField(copy.home, original.id, field.wire)
            self._seen.add(new)
            if is_nested:
                self._nested[copy.home].add(new)
            if _FEATURE_GATE.search(field.description):
                self._gated_homes.add(copy.home)

    def fields(self) -> set[NewField]:
        """A lone field may be a patch to the CRD. It takes a feature gate in one's
        description, or different fields in two nested types, to show a release."""
        homes = self._gated_homes | {
            home
            for home, nested in self._nested.items()
            if len({new.original for new in nested}) > 1
            and len({new.wire for new in nested}) > 1
        }
        return {new for new in self._seen if new.home in homes}


def _has_built_in_parent(near: Evidence, parent: Evidence) -> bool:
    if not near.expected or near.text.other_type:
        return False
    wire = keys_of(near.copy.origin)[-1]
    ours, theirs = parent.copy.field(wire), parent.original.field(wire)
    if ours and theirs and ours.description and fingerprint_of(theirs):
        found = likeness(fingerprint_of(ours), fingerprint_of(theirs))
        return found >= Likeness.SENTENCE
    # Many a project has its own `{metadata, spec}`.
    is_template = parent.size <= SMALL and not parent.expected
    return not is_template and is_up_to_date(parent.copy, parent.original)
