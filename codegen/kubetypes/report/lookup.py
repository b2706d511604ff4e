"""Finds what `TYPE[.PATH]` names."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..errors import UserError, listing
from ..graph import Field, Graph, Ref, Struct, Type, class_of, classes, struct_in
from ..graph.paths import child_path, keys_of
from ..normalise.reserved import FAMILIAR_MODULES
from ..runtime.model.errors import suggest
from . import printable
from .spelling import as_declared, by_wire, item_marks, wire_name

_VERSION = re.compile(r"v(\d+)(?:(alpha|beta)(\d+))?")
_STAGES = {"": 0, "beta": 1, "alpha": 2}
_INDEX_OR_QUOTED = re.compile(r'("(?:[^"\\]|\\.)*")|\[(?:\d+|\*)\]')


class Subject(NamedTuple):
    graph: Graph
    path: str
    type: Type
    namesakes: list[str]
    """The other classes that TYPE could have meant."""
    field: Field | None = None
    """The last field of the path."""
    holder: Struct | None = None
    """The struct that has that field."""

    @property
    def struct(self) -> Struct | None:
        return self.graph.get(struct_in(self.type))


def look_up(graphs: Sequence[Graph], query: str) -> Subject:
    """Of graphs that have the same class, the first is used."""
    by_spelling: dict[str, dict[str, tuple[Struct, Graph]]] = {}
    for graph in graphs:
        for struct in classes(graph):
            for spelling in _spellings(struct):
                found = by_spelling.setdefault(spelling.lower(), {})
                found.setdefault(struct.id, (struct, graph))
    keys = _keys(query)
    for length in range(len(keys), 0, -1):
        name = ".".join(keys[:length])
        if matches := by_spelling.get(name.lower()):
            struct, graph = matches[_choose(name, [s for s, _ in matches.values()])]
            others = sorted(matches.keys() - {struct.id})
            subject = Subject(graph, wire_name(struct), Ref(struct.id), others)
            for key in keys[length:]:
                subject = _step(subject, key)
            return subject
    raise _no_such_type(keys, [s for graph in graphs for s in classes(graph)])


def _keys(query: str) -> list[str]:
    try:
        return keys_of(_INDEX_OR_QUOTED.sub(lambda found: found[1] or "", query))
    except ValueError:
        raise UserError(f"{query!r}: write a quoted key as a JSON string") from None


def _spellings(struct: Struct) -> set[str]:
    group, version = struct.module.split(".")
    prefixes = ["", f"{struct.module}.", f"{group}.", f"{version}."]
    names = {prefix + struct.name for prefix in prefixes}
    if kind := struct.kind:
        # A list has the plural of its items.
        is_list = "meta.v1.ListMeta" in struct.held
        nouns = {kind.name} if is_list or not kind.plural else {kind.name, kind.plural}
        names |= {*nouns, f"{kind.api_version}/{kind.name}"}
        if kind.group:
            names.add(f"{kind.group}/{kind.name}")
            names |= {f"{noun}.{kind.group}" for noun in nouns}
    return names


def _choose(name: str, structs: list[Struct]) -> str:
    """Prefers a source's kind, then a built-in type, in its most stable version."""

    def standing(struct: Struct) -> tuple[bool, ...]:
        is_kind, is_familiar = bool(struct.kind), struct.module in FAMILIAR_MODULES
        return struct.id == name, is_kind, is_kind == bool(struct.home), is_familiar

    top = max(map(standing, structs))
    best = [struct for struct in structs if standing(struct) == top]
    best = [struct for struct in best if struct.name == name] or best
    if len({(struct.module.partition(".")[0], struct.name) for struct in best}) > 1:
        choices = listing((struct.id for struct in structs), most=20)
        raise UserError(f"{name!r} is ambiguous; write one of {choices}")
    return min(best, key=_immaturity).id


def _immaturity(struct: Struct) -> tuple[int, int, int]:
    """Kubernetes' order of versions: v2, v1, v1beta2, v1beta1, v1alpha1, others."""
    version = _VERSION.fullmatch(struct.module.partition(".")[2])
    if version is None:
        return len(_STAGES), 0, 0
    major, stage, minor = version.groups("")
    return _STAGES[stage], -int(major), -int(minor or 0)


def _step(subject: Subject, key: str) -> Subject:
    holder, path = subject.struct, subject.path + item_marks(subject.type)
    if holder is None:
        raise UserError(f"{printable(subject.path)} has no fields; end the path there")
    class_ = class_of(subject.graph, holder.id)
    wires, declared = by_wire(holder), as_declared(subject.graph, holder)
    names = {declared[wire].name: field for wire, field in wires.items()}
    field = wires.get(key) or names.get(key)
    if field is None:
        if any(key in (other.wire, other.name) for other in class_.fields):
            hint = f", though its class {class_.id} does"
        else:
            hint = suggest(key, names | wires) or f"; it has {listing(wires, most=20)}"
        raise UserError(printable(f"{path} has no field {key!r}{hint}"))
    path = child_path(path, field.wire)
    return subject._replace(path=path, type=field.type, field=field, holder=holder)


def _no_such_type(keys: list[str], structs: list[Struct]) -> UserError:
    groups = {struct.module.partition(".")[0] for struct in structs}
    if keys and keys[0] in groups:
        name, known = ".".join(keys[:3]), {struct.id for struct in structs}
    else:
        name, known = "".join(keys[:1]), {struct.name for struct in structs}
    return UserError(
        f"there is no type {name!r}{suggest(name, known)}; name a kind (Deployment) or"
        " a class (core.v1.PodSpec), or say where it is defined with --from SOURCE"
    )
