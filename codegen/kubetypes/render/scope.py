"""The names in one generated module, and the imports and aliases that it needs."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ..graph import Struct
from .imports import Import, import_statements
from .literals import literal

RUNTIME_PACKAGE = "_runtime"


class Enum(NamedTuple):
    name: str
    members: tuple[str, ...]


class Scope:
    """Classes and fields come first. An import steps aside with a trailing `_`."""

    def __init__(
        self,
        structs: Iterable[Struct],
        importable: Mapping[str, str],
        core: str = "",
    ) -> None:
        """`importable` has the module of each name that `use` may be asked for."""
        self._core, root = core, f"{core or '.'}."
        self._importable = {
            name: root + module if module.startswith(RUNTIME_PACKAGE) else module
            for name, module in importable.items()
        }
        self._module = ""
        self._taken: set[str] = set()
        for struct in structs:
            self._module = struct.module
            self._taken.add(struct.name)
            self._taken.update([field.name for field in struct.fields])
        self._imported: dict[tuple[str, str], str] = {}
        self._aliases: dict[Enum, str] = {}
        self._new_enums: list[Enum] = []

    def use(self, name: str) -> str:
        """A name from the standard library or the runtime."""
        return self.imported(self._importable[name], name)

    def imported(self, module: str, name: str, alias: str = "") -> str:
        if (module, name) not in self._imported:
            self._imported[module, name] = free_name(alias or name, self._taken)
        return self._imported[module, name]

    def refer(self, struct: Struct) -> str:
        if struct.module == self._module:
            return struct.name
        group, version = struct.module.split(".")
        root = self._core if self._core and not struct.home else "."
        module = self.imported(f"{root}.{group}", version, f"{group}_{version}")
        return f"{module}.{struct.name}"

    def enum(self, name: str, values: Sequence[object]) -> str:
        """The alias of a Literal. Fields that ask for the same one share it."""
        wanted = Enum(name, tuple(map(literal, values)))
        if wanted not in self._aliases:
            if name in self._taken or name in self._importable:
                name += "Value"
            self._aliases[wanted] = name = free_name(name, self._taken)
            self._new_enums.append(Enum(name, wanted.members))
        return self._aliases[wanted]

    def take_enums(self) -> list[Enum]:
        """The aliases that were made since the last call."""
        enums, self._new_enums = self._new_enums, []
        return enums

    def imports(self) -> list[Import]:
        return import_statements((*key, alias) for key, alias in self._imported.items())


def free_name(name: str, taken: set[str]) -> str:
    while name in taken:
        name += "_"
    taken.add(name)
    return name
