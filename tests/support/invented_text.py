"""The built-in types with descriptions of our own, as the repo has no others."""

from functools import cache

from kubetypes.graph import struct_in
from kubetypes.lock import embedded_lock
from kubetypes.normalise.binding import bind
from kubetypes.normalise.overrides import Overrides
from kubetypes.readers.gather import gather
from kubetypes.sources.documents import Document
from tests.support.inlining import copy_of
from tests.support.schemas import crd, obj

_PASTED_FROM = {
    "DeviceToleration": "Toleration",
    "VolumeResourceRequirements": "ResourceRequirements",
}
"""As upstream's do, these repeat the words of another type's fields."""


def type_text(name):
    return f"{name} is one of the things that we call {name}."


def field_text(name, wire):
    if name == "RoleRef":  # As upstream's, it has only another type's first sentences.
        return first_sentence(field_text("TypedLocalObjectReference", wire))
    name = _PASTED_FROM.get(name, name)
    return f"The {name} keeps its {wire} in here, as {name} does with {wire}. Mind it."


@cache
def built_in():
    return {
        id_: struct._replace(
            fingerprint="",
            description=type_text(struct.name),
            fields=tuple(
                f._replace(fingerprint="", description=field_text(struct.name, f.wire))
                for f in struct.fields
            ),
        )
        for id_, struct in embedded_lock().graph.items()
    }


def described(id_, reword=str, *, item=False):
    """A copy whose descriptions went through `reword`. An `item` has its type's too."""
    schema = copy_of(id_)
    _describe(schema, built_in()[id_], reword)
    return schema | {"description": built_in()[id_].description} if item else schema


def _describe(schema, struct, reword):
    for wire, part in schema.get("properties", {}).items():
        field = struct.field(wire)
        part["description"] = reword(field.description)
        if held := built_in().get(struct_in(field.type)):
            inner = part.get("items") or part.get("additionalProperties") or part
            inner.setdefault("description", held.description)
            _describe(inner, held, reword)


def first_sentence(text):
    return text.removesuffix(" Mind it.")


def new_second_sentence(text):
    return text.replace("Mind it", "It was reworded")


def new_ending(text):
    return text.replace(". Mind it", ", or so they say")


def other_words(text):
    return "Somebody else wrote this line about something else."


def bound(properties):
    """Each struct of a spec with these properties, by its path below the spec."""
    custom = gather([Document(crd(obj(properties)), "widget")]).custom
    graph = bind(custom, built_in(), Overrides(), {})
    return {s.origin.removeprefix("Widget.spec."): s for s in graph.values()}
