"""Names each class. A name comes from the config, the last generation, or its path."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from zlib import crc32

from ..graph import Field, Graph, Struct
from ..graph.description_fingerprints import declared_type_name
from ..graph.paths import is_item, keys_of
from ..graph.words import pascal_words, singular
from .history import History, former_name
from .overrides import Overrides
from .reserved import CLASS_NAMES, FAMILIAR_MODULES, IMPORTED_NAMES
from .share import prominence, uses_of_classes

Words = tuple[str, ...]
Uses = Mapping[str, list[Struct]]
"""From a class's id to the structs that share it, the most prominent first."""

_LONGEST = 60
_LAST_RESORTS = ("Config", "Settings", "Details")
_JOINING_WORDS = ("And", "Or", "Of", "To", "For", "With")
_ITEM_KEY = re.compile(r"([^.]+?)(?:\[\]|\{\})")


def name_classes(
    custom: Graph, built_in: Graph, history: History, overrides: Overrides
) -> Graph:
    by_module: dict[str, dict[str, list[Struct]]] = defaultdict(dict)
    for id_, structs in uses_of_classes(custom).items():
        by_module[custom[id_].module][id_] = structs
    renamed = _renamed(custom, overrides)
    # A second `Probe` or `Affinity` would be mistaken for the built-in one.
    familiar = {s.name for s in built_in.values() if s.module in FAMILIAR_MODULES}
    # A named copy of a built-in type has no class, but its name is still its id.
    copies = [s for s in custom.values() if s.same_as and not s.inline]

    names: dict[str, str] = {}
    for module, uses in by_module.items():
        taken = {copy.origin for copy in copies if copy.module == module}
        namer = _ModuleNamer(uses, familiar, taken)
        namer.obey(renamed, overrides)
        namer.keep(history)
        namer.name_roots()
        namer.invent()
        names |= namer.names
    return {id_: s._replace(name=names.get(id_, "")) for id_, s in custom.items()}


def _renamed(custom: Graph, overrides: Overrides) -> dict[str, str]:
    renamed: dict[str, str] = {}
    for id_, name in overrides.locate("rename", overrides.rename, custom).items():
        struct = custom[id_]
        target = struct.same_as or id_
        if target not in custom:
            problem = f"this is the built-in {target}; set it to false in [bind] first"
        elif name != _class_name(name) or name in CLASS_NAMES:
            problem = f"{name!r} cannot name a class; use a name such as ClusterRules"
        elif renamed.setdefault(target, name) != name:
            problem = f"another entry names the same class {renamed[target]}"
        else:
            continue
        raise overrides.error("rename", struct.origin, problem)
    return renamed


class _ModuleNamer:
    def __init__(self, uses: Uses, familiar: set[str], taken: set[str]) -> None:
        self.uses = uses
        self.avoided = {*familiar, *IMPORTED_NAMES}
        self.names: dict[str, str] = {}
        self.taken = {*CLASS_NAMES, *taken}

    def obey(self, renamed: Mapping[str, str], overrides: Overrides) -> None:
        kinds = {u[0].origin: id_ for id_, u in self.uses.items() if u[0].kind}
        for id_ in sorted(self.uses.keys() & renamed.keys()):
            name = renamed[id_]
            is_a_kind = kinds.get(name, id_) != id_ and kinds[name] not in renamed
            if is_a_kind or not self._claim(id_, name):
                problem = f"its module has another {name}; choose a different name"
                raise overrides.error("rename", self.uses[id_][0].origin, problem)

    def keep(self, history: History) -> None:
        """When a shared class splits, the most similar new class keeps its name."""
        claims = [
            (_distance(struct, history[struct.id]), prominence(struct), id_, name)
            for id_, uses in self.uses.items()
            for struct in uses
            if (name := former_name(history, struct))
        ]
        for *_, id_, name in sorted(claims):
            self._claim(id_, name)

    def name_roots(self) -> None:
        for id_, (struct, *_) in self.uses.items():
            if not struct.inline and not self._claim(id_, _class_name(struct.origin)):
                suffix = "Resource" if struct.kind else "Type"
                self._force(id_, _class_name(struct.origin) + suffix)

    def invent(self) -> None:
        """Each class tries its ideas in turn. If several want one name, the class
        nearest its root gets it. In a tie none does, as the name would be ambiguous."""
        ideas = {
            i: _ideas(uses) for i, uses in self.uses.items() if i not in self.names
        }
        pending = {id_: iter(names) for id_, names in ideas.items()}
        while pending:
            wishes: dict[str | None, list[str]] = defaultdict(list)
            for id_, names in pending.items():
                wishes[next(filter(self._is_free, names), None)].append(id_)
            for id_ in wishes.pop(None, ()):
                self._force(id_, _tagged(ideas[id_][0], self.uses[id_][0]))
            for name, rivals in wishes.items():
                first, *others = sorted(rivals, key=self._remoteness)
                if not others or self._remoteness(first) < self._remoteness(others[0]):
                    self._claim(first, str(name))
                else:
                    self.avoided.add(str(name))
            pending = {i: names for i, names in pending.items() if i not in self.names}

    def _is_free(self, name: str) -> bool:
        return name not in self.taken and name not in self.avoided

    def _remoteness(self, id_: str) -> tuple[int, bool]:
        keys = keys_of(self.uses[id_][0].origin)
        return len(keys), keys[1] == "status"

    def _claim(self, id_: str, name: str) -> bool:
        if id_ in self.names or name in self.taken:
            return False
        self.names[id_] = name
        self.taken.add(name)
        return True

    def _force(self, id_: str, name: str) -> None:
        while id_ not in self.names and not self._claim(id_, name):
            name += "_"


def _distance(new: Struct, old: Struct) -> int:
    """How many fields were added, removed, or changed in kind."""

    def outline(field: Field) -> object:
        form = getattr(field.type, "primitive", type(field.type))
        return field.wire, field.mandatory, form

    return len({*map(outline, new.fields)} ^ {*map(outline, old.fields)})


def _ideas(uses: Sequence[Struct]) -> list[str]:
    """Names that would suit an inline class, the shortest first."""
    paths = [_steps(struct) for struct in uses]
    if paths[0][1:] in ([("Spec",)], [("Status",)]):
        # It is above all a kind's spec or status, wherever else it appears.
        paths = [path for path in paths if path[1:] == paths[0][1:]]
    kind = _common_ending([path[0] for path in paths]) or _vendor(uses[0].home)
    parent = _common_ending([path[-2] for path in paths]) or kind
    leaf = _common_ending([path[-1] for path in paths])
    if not leaf and parent != kind and singular(parent[-1]) != parent[-1]:
        # Its uses have nothing in common but a parent, such as `probes`.
        parent, leaf = kind, (*parent[:-1], singular(parent[-1]))
    leaf = leaf or Counter(path[-1] for path in paths).most_common(1)[0][0]

    ideas = []
    if declared := _declared(uses):
        ideas += [declared, _join(kind, declared)]
    if uses[0].name:  # It resembles this built-in type.
        ideas += [_join(kind, pascal_words(uses[0].name))]
    if len(leaf) > 1:
        ideas.append(leaf)
    is_status = parent == ("Status",)
    ideas.append(_join(kind, leaf, parent) if is_status else _join(parent, leaf))
    ideas += [_join(kind, leaf), _join(kind, parent, leaf), *_from_path(paths[0])]
    ideas += [(*ideas[0], noun) for noun in _LAST_RESORTS]
    names = [name for name in map(_spell, ideas) if len(name) <= _LONGEST]
    return list(dict.fromkeys(names)) or [_spell(leaf)[:_LONGEST]]


def _tagged(name: str, struct: Struct) -> str:
    """For when every idea is taken: letters that depend only on the path."""
    digest = crc32(ascii(struct.origin).encode()).to_bytes(4)
    letters = "".join(chr(ord("a") + byte % 26) for byte in digest)
    return f"{name[: _LONGEST - 5]}_{letters}"


def _class_name(text: str) -> str:
    """A kind keeps its own spelling wherever Python allows."""
    is_valid = text.isascii() and text.isidentifier() and text[0].isupper()
    return text if is_valid else _spell(pascal_words(text))


def _spell(words: Words) -> str:
    name = "".join(words)
    # A field's name never starts with a capital, so none can hide this one.
    return name if name[0].isupper() else f"Type{name}"


def _steps(struct: Struct) -> list[Words]:
    """The words of each key, a list's in the singular, less a kind's `spec`."""
    keys = keys_of(struct.origin)
    plurals = {*_ITEM_KEY.findall(struct.origin)}
    steps = []
    for key in keys:
        *first, last = pascal_words(key)
        steps.append((*first, singular(last) if key in plurals else last))
    if len(keys) > 2 and keys[1] == "spec":
        del steps[1]
    return steps


def _declared(uses: Sequence[Struct]) -> Words:
    """A list's item carries its Go type's comment, which opens with the type's name."""
    names = (declared_type_name(use.description) for use in uses if is_item(use.origin))
    spellings = [pascal_words(name) for name in names if name]
    return (_common_ending(spellings) or spellings[0]) if spellings else ()


def _from_path(steps: list[Words]) -> Iterator[Words]:
    """Ever more of the path; then, as that grows too long, single steps of it."""
    kind, *middle, leaf = steps
    words = leaf
    for step in reversed(middle):
        words = _join(step, words)
        yield words
        yield _join(kind, words)
    for step in middle:
        yield _join(step, leaf)
        yield _join(kind, step, leaf)


def _join(first: Words, *rest: Words) -> Words:
    """Says shared words once: `Backup` and `BackupStatus` give `BackupStatus`."""
    second = _join(*rest) if len(rest) > 1 else rest[0]
    for size in range(min(len(first), len(second)), 0, -1):
        if first[-size:] == second[:size]:
            return first + second[size:]
    return first + second


def _common_ending(options: Sequence[Words]) -> Words:
    shortest = min(options, key=len)
    for start in range(len(shortest)):
        ending = shortest[start:]
        if ending[0] not in _JOINING_WORDS and all(
            words[-len(ending) :] == ending for words in options
        ):
            return ending
    return ()


def _vendor(home: str) -> Words:
    """`Cnpg` for `postgresql.cnpg.io`, for a class that several kinds share."""
    labels = home.rpartition("/")[0].split(".")
    # Under k8s.io and x-k8s.io, the project's name comes first.
    is_community = len(labels) < 2 or labels[-2].endswith("k8s")
    return pascal_words(labels[0 if is_community else -2])
