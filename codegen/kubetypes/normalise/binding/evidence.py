"""What a struct's shape, name and descriptions say about one built-in type."""

from functools import cache
from typing import NamedTuple

from ...graph import Struct
from ...graph.description_fingerprints import (
    Likeness,
    declared_type_name,
    fingerprint_of,
    likeness,
    opens_alike,
)
from ...graph.paths import is_item, keys_of
from ...graph.rules import MAP_TYPE
from ...graph.words import singular, snake_case, words_of
from ..reserved import FAMILIAR_MODULES
from .catalogue import Catalogue, defined_name
from .comparer import SMALL, Comparer

_SECRET_WORDS = {"password", "token", "credential", "key", "username"}


class TextClues:
    def __init__(self, copy: Struct, original: Struct) -> None:
        twins = {field.wire: field for field in original.fields}
        found = [
            likeness(fingerprint_of(field), theirs)
            for field in copy.fields
            if field.description and field.wire in twins
            if (theirs := fingerprint_of(twins[field.wire]))
        ]
        self.described = len(found)
        """The fields that both describe."""
        self.alike = len(found) - found.count(Likeness.NONE)
        self.same_sentence = sum(level >= Likeness.SENTENCE for level in found)
        self.verbatim = found.count(Likeness.VERBATIM)

        ours, theirs = fingerprint_of(copy), fingerprint_of(original)
        self.of_type = likeness(ours, theirs) if ours and theirs else Likeness.NONE
        """How like the type's description its own is."""
        self.same_type = self.of_type >= Likeness.SENTENCE
        """The whole first sentence matches. Many types' comments share one end."""
        self.closeness = self.verbatim, self.of_type

        # Any other inline object carries the description of the field that holds it.
        describes_type = is_item(copy.origin) or not copy.inline
        self.other_type = describes_type and bool(ours and theirs) and not self.of_type
        """It carries its Go type's description, and that is not the original's."""
        declared = declared_type_name(copy.description) if describes_type else ""
        # A few of upstream's own comments open with another name than their type's.
        is_other = declared not in ("", original.name)
        self.declares_other_name = is_other and not opens_alike(ours, theirs)


class NameClues:
    def __init__(self, copy: Struct, original: Struct, catalogue: Catalogue) -> None:
        keys = keys_of(copy.origin) if copy.inline else [defined_name(copy)] * 2
        self.held = catalogue.is_held_by(original, keys[-1])
        """Kubernetes has this type in a field of the same name."""
        self.words_spelt = _words_spelt(original, keys)
        """How many words of the type's name its path spells."""
        self.spelt = self.words_spelt == len(_words(original.name))
        self.says_so = self.spelt or (self.held and catalogue.is_telling(keys[-1]))
        """It spells the type's name, or Kubernetes uses it for little else."""
        self.hints = self.held or self.words_spelt > 0
        self.is_compound = len(words_of(keys[-1])) > 1
        self.is_spec_or_status = keys[1:] in (["spec"], ["status"])


class Expectation(NamedTuple):
    """What the type that a struct's parent resembles has in the struct's place."""

    original: Struct | None = None
    is_firm: bool = False
    """The parent is nearly a copy, and not just a trimmed one."""


class Evidence:
    def __init__(
        self, copy: Struct, original: Struct, comparer: Comparer, at: Expectation
    ) -> None:
        self.copy, self.original, self.catalogue = copy, original, comparer.catalogue
        self.shape = comparer.compare(copy, original)
        self.text = TextClues(copy, original)
        self.name = NameClues(copy, original, self.catalogue)
        self.suggested = original is at.original
        """Its parent's original has this type here. That only tells rivals apart."""
        self.expected = self.suggested and at.is_firm
        """The same, and the parent is nearly a copy."""

        self.size = len(copy.fields)
        self.is_small = self.shape.leaves <= SMALL
        self.is_described = 2 * self.text.described >= self.size > 0
        self.is_verbatim = self.text.verbatim == self.size
        self.is_familiar = original.module in FAMILIAR_MODULES
        map_types = {copy.rules.get(MAP_TYPE), original.rules.get(MAP_TYPE)}
        self.both_atomic = map_types == {"atomic"}

        ours, theirs = _required(copy), _required(original)
        self.requires_the_same = ours == theirs
        self.requires_more = not ours <= theirs
        self.requires_nothing = not ours


def _words_spelt(original: Struct, keys: list[str]) -> int:
    """The last key must spell some of the name, and the one before may add to it."""
    name, last = _words(original.name), _words(keys[-1])
    if last & _SECRET_WORDS and "configmap" not in last:
        last |= {"secret"}
    return len(name & (last | _words(keys[-2]))) if name & last else 0


@cache
def _words(name: str) -> frozenset[str]:
    # Keep `configmap` as one word, as `config` alone may well name a Secret.
    words = snake_case(name).replace("config_map", "configmap").split("_")
    return frozenset(map(singular, words))


def _required(struct: Struct) -> set[str]:
    return {field.wire for field in struct.fields if field.required}
