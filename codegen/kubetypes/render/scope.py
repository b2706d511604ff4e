"""The names in one generated module, and the imports and aliases that it needs."""

from collections.abc import Mapping, Sequence

from ..features import RUNTIME_PACKAGE
from ..graph import Struct
from .imports import Imported
from .literals import literal


class Scope:
    """Classes and fields come first. An import steps aside with a trailing `_`."""

    def __init__(
        self, structs: Sequence[Struct], importable: Mapping[str, str], core: str = ""
    ) -> None:
        """`importable` has the module of each name that `use` may be asked for."""
        self._core, root = core, f"{core or '.'}."
        self._importable = {
            name: root + module if module.startswith(RUNTIME_PACKAGE) else module
            for name, module in importable.items()
        }
        self._own = {struct.id for struct in structs}
        self._taken = {field.name for struct in structs for field in struct.fields}
        self._taken.update(struct.name for struct in structs)
        self._imported: dict[tuple[str, str], str] = {}
        self._aliases: dict[tuple[str, ...], str] = {}
        self.new_enums: dict[str, list[str]] = {}
        """The members of each alias that is yet to be written."""

    def use(self, name: str) -> str:
        """A name from the standard library or the runtime."""
        return self.imported(self._importable[name], name)

    def imported(self, module: str, name: str, alias: str = "") -> str:
        if (key := (module, name)) not in self._imported:
            self._imported[key] = free_name(alias or name, self._taken)
        return self._imported[key]

    def refer(self, struct: Struct) -> str:
        if struct.id in self._own:
            return struct.name
        group, version = struct.module.split(".")
        root = self._core if self._core and not struct.home else "."
        module = self.imported(f"{root}.{group}", version, f"{group}_{version}")
        return f"{module}.{struct.name}"

    def enum(self, name: str, values: Sequence[object]) -> str:
        """The alias of a Literal. Fields that ask for the same one share it."""
        members = [literal(value) for value in values]
        if (wanted := (name, *members)) not in self._aliases:
            if name in self._taken or name in self._importable:
                name += "Value"
            self._aliases[wanted] = name = free_name(name, self._taken)
            self.new_enums[name] = members
        return self._aliases[wanted]

    def imports(self) -> list[Imported]:
        return [(*key, alias) for key, alias in self._imported.items()]


def free_name(name: str, taken: set[str]) -> str:
    while name in taken:
        name += "_"
    taken.add(name)
    return name
