"""How the declaration of one field, or of one kind, changed."""

from collections.abc import Iterator

from ..graph import Field, Kind, ListOf, MapOf, OneOf, Ref, Scalar, Struct, Type
from .changes import SchemaDifference, Sort
from .spelling import item_mark


def outline(type_: Type) -> str:
    """A type without its rules, and without which class it holds."""
    match type_:
        case Scalar():
            return type_.primitive
        case Ref():
            return "class"
        case ListOf() | MapOf():
            return outline(type_.item) + item_mark(type_)
        case OneOf():
            return f"({'|'.join(map(outline, ordered_options(type_)))})"


def ordered_options(type_: OneOf) -> list[Type]:
    return sorted(type_.options, key=outline)


def presence_differences(old: Field, new: Field) -> Iterator[SchemaDifference]:
    if (old.required, old.mandatory) == (new.required, new.mandatory):
        return
    if new.required:
        yield SchemaDifference(
            Sort.FIELD_REQUIRED if new.mandatory else Sort.FIELD_DEFAULTED
        )
    else:
        yield SchemaDifference(Sort.FIELD_OPTIONAL)


def kind_differences(old: Kind | None, new: Kind | None) -> Iterator[SchemaDifference]:
    # A spec without `paths` tells neither plurals nor scopes.
    if not (old and new and old.plural and new.plural):
        return
    if new.unserved and not old.unserved:
        yield SchemaDifference(Sort.KIND_CHANGED, "served", "true", "false")
    if old.plural != new.plural:
        yield SchemaDifference(Sort.KIND_CHANGED, "plural", old.plural, new.plural)
    if old.namespaced != new.namespaced:
        scopes = ("Namespaced" if k.namespaced else "Cluster" for k in (old, new))
        yield SchemaDifference(Sort.KIND_CHANGED, "scope", *scopes)


def kind_deprecation(old: Struct, new: Struct) -> Iterator[SchemaDifference]:
    if new.kind and new.deprecated and not old.deprecated:
        yield SchemaDifference(Sort.VERSION_DEPRECATED, reason=new.deprecation_warning)
