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
from .comparer import SMALL, Comparison

_SECRET_WORDS = {"password", "token", "credential", "key", "username"}


class TextClues(NamedTuple):
    described: int
    """The fields that both describe."""
    alike: int
    same_sentence: int
    verbatim: int
    of_type: Likeness
    """How like the type's description its own is."""
    other_type: bool
    """It carries its Go type's description, and that is not the original's."""
    declares_other_name: bool

    @property
    def same_type(self) -> bool:
        """It takes the whole first sentence, as many types' comments end alike."""
        return self.of_type >= Likeness.SENTENCE

    @property
    def closeness(self) -> tuple[int, int]:
        return self.verbatim, self.of_type


class NameClues(NamedTuple):
    held: bool
    """Kubernetes has this type in a field of the same name."""
    words_spelt: int
    """How many words of the type's name its path spells."""
    spelt: bool
    says_so: bool
    """It spells the type's name, or Kubernetes uses it for little else."""
    is_compound: bool
    is_spec_or_status: bool

    @property
    def hints(self) -> bool:
        return self.held or self.words_spelt > 0


class Expectation(NamedTuple):
    """What the type that a struct's parent resembles has in the struct's place."""

    original: Struct | None = None
    is_firm: bool = False
    """The parent is nearly a copy, and not just a trimmed one."""


class Evidence(NamedTuple):
    copy: Struct
    original: Struct
    shape: Comparison
    text: TextClues
    name: NameClues
    expected: bool
    """Its parent is nearly a copy, and the parent's original has this type here."""
    suggested: bool
    """The same, but the parent may be a trimmed copy. It only tells rivals apart."""
    general_form_fits: bool
    """The original has a more general form, whose descriptions match as well."""
    is_one_of_a_family: bool

    @property
    def size(self) -> int:
        return len(self.copy.fields)

    @property
    def is_small(self) -> bool:
        return self.shape.leaves <= SMALL

    @property
    def is_described(self) -> bool:
        return 2 * self.text.described >= self.size > 0

    @property
    def is_verbatim(self) -> bool:
        return self.text.verbatim == self.size

    @property
    def is_familiar(self) -> bool:
        return self.original.module in FAMILIAR_MODULES

    @property
    def requires_the_same(self) -> bool:
        return _required(self.copy) == _required(self.original)

    @property
    def requires_more(self) -> bool:
        return not _required(self.copy) <= _required(self.original)

    @property
    def requires_nothing(self) -> bool:
        return not _required(self.copy)

    @property
    def both_atomic(self) -> bool:
        copy, original = self.copy.rules, self.original.rules
        return {copy.get(MAP_TYPE), original.get(MAP_TYPE)} == {"atomic"}


def gather_evidence(
    copy: Struct,
    original: Struct,
    shape: Comparison,
    catalogue: Catalogue,
    expectation: Expectation,
) -> Evidence:
    text = _text_clues(copy, original)
    general, in_family = catalogue.relatives(original)
    fits = general and _text_clues(copy, general).closeness >= text.closeness
    suggested = original is expectation.original
    return Evidence(
        copy,
        original,
        shape,
        text,
        _name_clues(copy, original, catalogue),
        expected=suggested and expectation.is_firm,
        suggested=suggested,
        general_form_fits=bool(fits),
        is_one_of_a_family=in_family,
    )


def _text_clues(copy: Struct, original: Struct) -> TextClues:
    twins = {field.wire: field for field in original.fields}
    found = [
        likeness(fingerprint_of(field), theirs)
        for field in copy.fields
        if field.description and field.wire in twins
        if (theirs := fingerprint_of(twins[field.wire]))
    ]
    ours, theirs = fingerprint_of(copy), fingerprint_of(original)
    of_type = likeness(ours, theirs) if ours and theirs else Likeness.NONE
    # Any other inline object carries the description of the field that holds it.
    describes_type = is_item(copy.origin) or not copy.inline
    declared = declared_type_name(copy.description) if describes_type else ""
    return TextClues(
        described=len(found),
        alike=len(found) - found.count(Likeness.NONE),
        same_sentence=sum(level >= Likeness.SENTENCE for level in found),
        verbatim=found.count(Likeness.VERBATIM),
        of_type=of_type,
        other_type=describes_type and bool(ours and theirs) and not of_type,
        # A few of upstream's own comments open with another name than their type's.
        declares_other_name=declared not in ("", original.name)
        and not opens_alike(ours, theirs),
    )


def _name_clues(copy: Struct, original: Struct, catalogue: Catalogue) -> NameClues:
    keys = keys_of(copy.origin) if copy.inline else [defined_name(copy)] * 2
    held = catalogue.is_held_by(original, keys[-1])
    words_spelt = _words_spelt(original, keys)
    spelt = words_spelt == len(_words(original.name))
    return NameClues(
        held=held,
        words_spelt=words_spelt,
        spelt=spelt,
        says_so=spelt or (held and catalogue.is_telling(keys[-1])),
        is_compound=len(words_of(keys[-1])) > 1,
        is_spec_or_status=keys[1:] in (["spec"], ["status"]),
    )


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
