"""The names that a module uses, and the imports and helpers that define them."""

from ..render.imports import import_block
from ..render.scope import free_name

_STANDARD = {
    "Any": "typing",
    "TypeVar": "typing",
    "UTC": "datetime",
    "b64decode": "base64",
    "cast": "typing",
    "datetime": "datetime",
}
_FROM_ROOT = ("Model", "Resource", "partial", "set_null", "unknown_fields")

_TYPE_VARIABLE = 'M = TypeVar("M", bound=Model)'
_WITH_NULLS = '''\
def with_nulls(obj: M, *names: str) -> M:
    """Writes these fields as null. Passing None would leave them out."""
    for name in names:
        set_null(obj, name)
    return obj'''
_WITH_UNKNOWN = '''\
def with_unknown(obj: M, fields: dict[str, Any]) -> M:
    """Adds fields that the class does not declare."""
    unknown_fields(obj).update(fields)
    return obj'''
_HELPERS = {
    "with_nulls": (_WITH_NULLS, ("Model", "TypeVar", "set_null")),
    "with_unknown": (_WITH_UNKNOWN, ("Any", "Model", "TypeVar", "unknown_fields")),
}


class Names:
    def __init__(self, package: str) -> None:
        self._homes = _STANDARD | dict.fromkeys(_FROM_ROOT, package)
        self._used: dict[tuple[str, str], str] = {}
        """From a module and a name to the alias. A helper has no module."""

    def use(self, name: str) -> str:
        """A helper, or a name from the standard library or the package's root."""
        self._used[self._homes.get(name, ""), name] = name
        for needed in _HELPERS[name][1] if name in _HELPERS else ():
            self.use(needed)
        return name

    def of_class(self, module: str, name: str) -> str:
        """The second class of a name gets its module's too: `EventsV1Event`."""
        if (module, name) not in self._used:
            words = "_".join(module.split(".")[-2:]).split("_")
            taken = {*self._homes, *_HELPERS, "M", "objects", *self._used.values()}
            prefix = "".join(map(str.capitalize, words)) if name in taken else ""
            self._used[module, name] = free_name(prefix + name, taken)
        return self._used[module, name]

    def mark(self) -> int:
        return len(self._used)

    def forget_since(self, mark: int) -> None:
        """Drops the names of an expression that will not be written after all."""
        while len(self._used) > mark:
            self._used.popitem()

    def definitions(self) -> str:
        """All that stands before the objects, with the blank lines after it."""
        used = ((*key, alias) for key, alias in self._used.items() if key[0])
        imports = import_block(used) + "\n\n"
        helpers = [_HELPERS[name][0] for name in _HELPERS if ("", name) in self._used]
        if not helpers:
            return imports
        return imports + "\n\n\n".join([_TYPE_VARIABLE, *helpers, ""])
