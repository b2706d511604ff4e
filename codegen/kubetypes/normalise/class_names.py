"""Names each class. A name comes from the config, the last generation, or its path."""

from collections import defaultdict
from collections.abc import Mapping

from ..graph import Graph, Struct
from ..graph.paths import keys_of
from .history import History, former_name
from .name_ideas import class_name, name_ideas, tagged
from .overrides import Overrides
from .reserved import CLASS_NAMES, FAMILIAR_MODULES, IMPORTED_NAMES
from .share import prominence, uses_of_classes

Uses = Mapping[str, list[Struct]]
"""From a class's id to the structs that share it, the most prominent first."""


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
    copies: dict[str, set[str]] = defaultdict(set)
    for struct in custom.values():
        if struct.same_as and not struct.inline:
            copies[struct.module].add(struct.origin)

    names: dict[str, str] = {}
    for module, uses in by_module.items():
        namer = _ModuleNamer(uses, familiar, copies[module])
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
        elif name != class_name(name) or name in CLASS_NAMES:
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
        """Where a shared class parts, the part that is most like it keeps the name."""
        claims = [
            (
                _distance(struct, history[struct.id].class_),
                prominence(struct),
                id_,
                name,
            )
            for id_, uses in self.uses.items()
            for struct in uses
            if (name := former_name(history, struct))
        ]
        for *_, id_, name in sorted(claims):
            self._claim(id_, name)

    def name_roots(self) -> None:
        for id_, (struct, *_) in self.uses.items():
            if not struct.inline and not self._claim(id_, class_name(struct.origin)):
                suffix = "Resource" if struct.kind else "Type"
                self._force(id_, class_name(struct.origin) + suffix)

    def invent(self) -> None:
        """Each class tries its ideas in turn. A contested one goes to the class nearest
        its root, and to neither of two equals, as it would say too little of either."""
        ideas = {
            i: name_ideas(uses) for i, uses in self.uses.items() if i not in self.names
        }
        pending = {id_: iter(names) for id_, names in ideas.items()}
        while pending:
            wishes: dict[str | None, list[str]] = defaultdict(list)
            for id_, names in pending.items():
                wishes[next(filter(self._is_free, names), None)].append(id_)
            for id_ in wishes.pop(None, ()):
                self._force(id_, tagged(ideas[id_][0], self.uses[id_][0]))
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

    def outline(struct: Struct) -> set[object]:
        return {
            (
                field.wire,
                field.mandatory,
                getattr(field.type, "primitive", type(field.type)),
            )
            for field in struct.fields
        }

    return len(outline(new) ^ outline(old))
