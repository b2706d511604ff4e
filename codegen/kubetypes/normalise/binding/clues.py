"""What a struct's name and descriptions say about one built-in type."""

from functools import cache
from typing import NamedTuple

from ...graph import Struct
from ...graph.description_fingerprints import alike, declared_type_name, fingerprint_of
from ...graph.paths import is_item, keys_of
from ...graph.rules import MAP_TYPE
from ...graph.words import singular, snake_case, words_of
from .catalogue import Catalogue

_SECRET_WORDS = {"password", "token", "credential", "key", "username"}


class Clues(NamedTuple):
    expected: bool
    """The type that its parent resembles has this very type here."""
    held: bool
    """Kubernetes has this type in a field of the same name."""
    named: bool
    """Its name or place says that it is this type, and could hardly mean another."""
    words_spelt: int
    """How many words of the type's name its path spells."""
    name_spelt: bool
    has_compound_name: bool
    described: int
    """The fields that both describe. Some of those agree, and some verbatim."""
    agreeing: int
    verbatim: int
    same_description: bool
    other_description: bool
    """A list's item has its type's description, and this is another type's."""
    claims_other_name: bool
    whole: bool
    both_atomic: bool
    is_spec_or_status: bool

    @property
    def hinted(self) -> bool:
        return self.held or self.words_spelt > 0


def find_clues(
    copy: Struct, original: Struct, catalogue: Catalogue, *, expected: bool
) -> Clues:
    keys = keys_of(copy.origin)
    fingerprints = {field.wire: fingerprint_of(field) for field in original.fields}
    pairs = [
        (fingerprint_of(field), fingerprints[field.wire])
        for field in copy.fields
        if field.description and fingerprints.get(field.wire)
    ]
    verbatim = sum(one == other for one, other in pairs)
    both_described = bool(copy.description and fingerprint_of(original))
    same = both_described and alike(fingerprint_of(copy), fingerprint_of(original))
    declared = declared_type_name(copy.description) if is_item(copy.origin) else ""
    held = catalogue.is_held_by(original, keys[-1])
    words_spelt = _words_spelt(original, keys)
    name_spelt = words_spelt == len(_words(original.name))
    whole = fingerprints.keys() <= {field.wire for field in copy.fields}
    return Clues(
        expected=expected,
        held=held,
        named=expected or name_spelt or (held and catalogue.is_telling(keys[-1])),
        words_spelt=words_spelt,
        name_spelt=name_spelt,
        has_compound_name=len(words_of(keys[-1])) > 1,
        described=len(pairs),
        agreeing=sum(alike(*pair) for pair in pairs),
        verbatim=verbatim,
        same_description=same,
        other_description=is_item(copy.origin) and both_described and not same,
        # A few of upstream's own comments open with another name than their type's.
        claims_other_name=declared not in ("", original.name)
        and fingerprint_of(copy)[:4] != fingerprint_of(original)[:4]
        and not (whole and expected),
        whole=whole,
        both_atomic=copy.rules.get(MAP_TYPE)
        == original.rules.get(MAP_TYPE)
        == "atomic",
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
    # A `config` alone is as often in a Secret.
    words = snake_case(name).replace("config_map", "configmap").split("_")
    return frozenset(map(singular, words))
