"""What a config decides in place of the passes."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from ..errors import UserError
from ..graph import Graph
from ..graph.paths import keys_of
from ..runtime.model.errors import suggest


class Overrides(NamedTuple):
    bind: Mapping[str, str] = MappingProxyType({})
    """From a path to a built-in class, or to "" to forbid binding there."""
    rename: Mapping[str, str] = MappingProxyType({})
    """From a path to the name of the class there."""
    aliases: Mapping[str, str] = MappingProxyType({})
    """From an API group to the name of its module."""
    file: str = ""

    def error(self, table: str, key: str, problem: str) -> UserError:
        return UserError(f'{self.file}: [{table}] "{key}": {problem}')

    def locate(
        self, table: str, entries: Mapping[str, str], graph: Graph
    ) -> dict[str, str]:
        """The entries by struct id. One that matches nothing is an error.

        A path may start with `group:` or `group/version:`, and may leave out `[]`.
        """
        if not entries:
            return {}
        by_keys: dict[tuple[str, ...], list[str]] = {}
        for struct in graph.values():
            by_keys.setdefault(tuple(keys_of(struct.origin)), []).append(struct.id)
        located: dict[str, str] = {}
        for key, value in sorted(entries.items()):
            scope, colon, path = key.partition(":")
            if not colon or '"' in scope:
                scope, path = "", key
            ids = [
                id_
                for id_ in by_keys.get(tuple(keys_of(path)), ())
                if scope in ("", graph[id_].home, graph[id_].home.rpartition("/")[0])
            ]
            if not ids:
                hint = suggest(path, {struct.origin for struct in graph.values()})
                problem = f"no object has this path{hint}; correct or remove the entry"
                raise self.error(table, key, problem)
            located |= dict.fromkeys(ids, value)
        return located
