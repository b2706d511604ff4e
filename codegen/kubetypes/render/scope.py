"""The names in one generated module, and the imports that it needs for them."""

from collections.abc import Iterable
from typing import NamedTuple

from ..graph import Struct

_HOMES = {
    "Mapping": "collections.abc",
    "Sequence": "collections.abc",
    "datetime": "datetime",
    "Any": "typing",
    "Literal": "typing",
    "json_field": ".._runtime.objects.class_fields",
    "Model": ".._runtime.objects.model",
    "NO_ENTRIES": ".._runtime.objects.empty",
    "NO_ITEMS": ".._runtime.objects.empty",
    "Resource": ".._runtime.objects.resource",
    "IntOrString": ".._runtime.values.scalars",
    "MicroTime": ".._runtime.values.scalars",
    "Quantity": ".._runtime.values.scalars",
    "Time": ".._runtime.values.scalars",
}


class Import(NamedTuple):
    module: str
    names: tuple[str, ...]
    """Each is `name` or `name as alias`."""


class Scope:
    """Classes and fields come first. An import steps aside with a trailing `_`."""

    def __init__(self, module: str, structs: Iterable[Struct]) -> None:
        self.module = module
        self._taken: set[str] = set()
        for struct in structs:
            self._taken.add(struct.name)
            self._taken.update(field.name for field in struct.fields)
        self._imported: dict[tuple[str, str], str] = {}
        self.aliases: dict[tuple[str, str], str] = {}
        """From an enum's wanted name and its members to the name that it has."""

    def use(self, name: str) -> str:
        """A name from the standard library or the runtime."""
        return self._import(_HOMES[name], name, name)

    def refer(self, struct: Struct) -> str:
        if struct.module == self.module:
            return struct.name
        group, version = struct.module.split(".")
        return (
            f"{self._import(f'..{group}', version, f'{group}_{version}')}.{struct.name}"
        )

    def declare(self, name: str) -> str:
        """A new name of the module's own."""
        if name in self._taken or name in _HOMES:
            name += "Value"
        return self._free(name)

    def imports(self, *, relative: bool) -> list[Import]:
        by_module: dict[str, list[str]] = {}
        for (module, name), alias in sorted(self._imported.items(), key=_import_order):
            if module.startswith(".") == relative:
                clause = name if alias == name else f"{name} as {alias}"
                by_module.setdefault(module, []).append(clause)
        return [Import(module, tuple(names)) for module, names in by_module.items()]

    def _import(self, module: str, name: str, alias: str) -> str:
        if (module, name) not in self._imported:
            self._imported[module, name] = self._free(alias)
        return self._imported[module, name]

    def _free(self, name: str) -> str:
        while name in self._taken:
            name += "_"
        self._taken.add(name)
        return name


def _import_order(entry: tuple[tuple[str, str], str]) -> tuple[str, bool, str]:
    (module, name), _ = entry
    return module, not name.isupper(), name
