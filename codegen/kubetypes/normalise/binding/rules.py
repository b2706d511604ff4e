"""The rules that decide whether a struct is a copy of one built-in type.

It is one if no objection holds and some proof does. Own types are often written by
pasting from a built-in one, so the smaller a shape, the more else must agree.
`explain` cites a rule by its function's name, and docs/sharing.md lists them.
"""

from collections.abc import Callable

from .comparer import LARGE, SMALL
from .evidence import Evidence, TextClues

Rule = Callable[[Evidence], bool]

_FIELDS_PER_GAP = 12
"""Projects trim a field here and there from a large copy."""


def other_type_name(e: Evidence) -> bool:
    """Its Go comment opens with the name of another type."""
    return e.text.declares_other_name and not (e.expected and e.shape.is_whole)


def cut_down(e: Evidence) -> bool:
    """It lacks fields that are too old for a release to have lacked them."""
    if e.expected:
        return False
    if e.original.kind and not e.shape.is_whole:
        return True
    has_gaps = e.shape.own_gaps > e.size // _FIELDS_PER_GAP
    return has_gaps or SMALL * e.shape.gaps > e.shape.leaves


def own_spec(e: Evidence) -> bool:
    """A kind's own spec or status often starts out like a built-in one."""
    is_long = e.size > 2 * SMALL or (e.size > SMALL and e.is_verbatim)
    return e.name.is_spec_or_status and not (is_long and e.shape.rare > SMALL)


def other_required(e: Evidence) -> bool:
    """Whoever pastes a type tends to change which fields it requires."""
    # A copy made in Rust requires more fields than Go's, but has the same text.
    if e.shape.is_whole and e.is_verbatim:
        return False
    is_stricter = e.shape.stricter if e.is_small else e.size < SMALL and e.requires_more
    if is_stricter and not e.expected:
        return True
    if e.requires_nothing:
        # Some generators write no `required` at all, but those write no pattern either.
        has_pattern = any("pattern" in field.type.rules for field in e.copy.fields)
        is_plain = e.shape.leaves < 3 and not e.shape.rare
        return has_pattern and is_plain and not e.requires_the_same
    is_distinctive = e.is_verbatim or e.shape.rare > (1 if e.is_described else 0)
    return not (e.requires_the_same or e.expected or is_distinctive)


def special_form(e: Evidence) -> bool:
    """The descriptions fit `Toleration` as well, so it is no `DeviceToleration`."""
    general = e.catalogue.general_form(e.original.id)
    if general is None or e.suggested or not e.copy.inline:
        return False
    return TextClues(e.copy, general).closeness >= e.text.closeness


def one_of_a_family(e: Evidence) -> bool:
    """The type has many near twins, as conditions do, and nothing singles it out."""
    is_identified = e.expected or e.name.says_so or e.text.same_type
    is_identified |= e.both_atomic and e.text.same_sentence == e.size
    return not is_identified and e.catalogue.is_one_of_a_family(e.original.id)


def obscure_type(e: Evidence) -> bool:
    """Outside core.v1 and meta.v1, many small types have common words as names."""
    if e.expected or e.is_familiar or not e.shape.is_plain_by_itself:
        return False
    if e.name.spelt and e.name.is_compound and e.name.words_spelt > 1:
        return False
    return not (e.is_verbatim and (e.size + e.name.held > 2 or e.text.same_type))


def expected_here(e: Evidence) -> bool:
    """Its parent is nearly a copy, and the parent's original has this type here."""
    return e.expected and (not (e.is_small and e.is_described) or e.text.alike > 0)


def same_text(e: Evidence) -> bool:
    """Each field's description opens with the original's first sentence."""
    if not e.is_described or e.text.same_sentence < e.text.described:
        return False
    if e.text.other_type:
        return e.shape.is_whole and e.is_verbatim
    is_complete = e.shape.is_whole and e.text.described == e.size
    return is_complete or not e.is_small or e.name.says_so or e.name.held


def similar_text(e: Evidence) -> bool:
    """Most descriptions are alike, as between releases, and something else agrees."""
    if not e.is_described or 2 * e.text.alike + e.name.says_so <= e.text.described:
        return False
    # Half a sentence, such as "name is the name of the", is no evidence by itself.
    if e.shape.leaves == 1:
        return e.text.same_type
    is_named = e.name.says_so and (e.name.is_compound or e.text.same_sentence > 0)
    is_named |= e.name.says_so and not e.is_small
    is_varied = e.shape.rare > 1 or e.shape.leaves > 2 * SMALL
    return is_named or is_varied or e.text.same_type


def unmistakable_shape(e: Evidence) -> bool:
    """It is named for the type, and so exact that other words cannot outweigh that."""
    shape = e.shape
    if not e.name.says_so:
        return False
    if shape.leaves >= LARGE:
        return shape.gaps <= shape.leaves // LARGE
    is_exact = not (shape.missing or shape.stricter)
    return is_exact and (shape.rare > 1 or not e.is_small)


def rare_fields(e: Evidence) -> bool:
    """Without descriptions, it has field names that nobody picks by chance."""
    if e.is_described or e.shape.rare < 2:
        return False
    return e.shape.is_whole or e.name.hints or e.size >= SMALL


def telling_name(e: Evidence) -> bool:
    """Without descriptions, it has the type's fields under a name that says so."""
    if e.is_described or (e.text.described > e.text.alike and not e.shape.is_whole):
        return False
    if e.shape.leaves >= SMALL and not (e.is_small and e.shape.is_whole):
        return e.name.says_so and 3 * e.size >= 2 * len(e.original.fields)
    if not (e.shape.is_whole and e.is_familiar):
        return False
    if e.shape.rare and e.shape.leaves > 1:
        # Kubernetes' own `ports` hold four types, so that word tells nothing.
        return e.name.says_so or (e.name.words_spelt > 0 and not e.name.held)
    is_partly_spelt = e.name.words_spelt > 0 and e.shape.leaves > 2
    return e.name.is_compound and (e.name.says_so or is_partly_spelt)


def atomic_marker(e: Evidence) -> bool:
    """Without descriptions, it has the atomic marker of core.v1 references."""
    # Two words, such as name and namespace, may refer to anything.
    if e.size == 2 and not e.name.hints:
        return False
    is_exact = e.shape.is_whole and e.requires_the_same and e.both_atomic
    return is_exact and e.is_small and e.is_familiar and not e.is_described


OBJECTIONS: tuple[Rule, ...] = (
    other_type_name,
    cut_down,
    own_spec,
    other_required,
    special_form,
    one_of_a_family,
    obscure_type,
)
PROOFS: tuple[Rule, ...] = (
    expected_here,
    same_text,
    similar_text,
    rare_fields,
    telling_name,
    atomic_marker,
    unmistakable_shape,
)
