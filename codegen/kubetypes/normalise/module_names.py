"""Gives each group and version a module: `postgresql_cnpg_io.v1`."""

import keyword
import re
from collections.abc import Iterable, Mapping

from ..graph import Graph
from ..runtime.model.errors import suggest
from .overrides import Overrides
from .reserved import ROOT_NAMES

_LONGEST = 100
_ALIAS = re.compile("[a-z][a-z0-9_]*")


def name_modules(
    custom: Graph, built_in: Graph, previous: Graph, overrides: Overrides
) -> Graph:
    versions: dict[str, set[str]] = {}
    for struct in custom.values():
        group, _, version = struct.home.rpartition("/")
        versions.setdefault(group, set()).add(version)
    taken = ROOT_NAMES | {
        struct.module.partition(".")[0] for struct in built_in.values()
    }
    _check_aliases(overrides, versions, taken)

    former = {struct.home: struct.module for struct in previous.values() if struct.home}
    former_packages = {
        home.rpartition("/")[0]: module.partition(".")[0]
        for home, module in former.items()
    }
    packages = dict(overrides.aliases)
    unaliased = versions.keys() - packages.keys()
    packages |= _unique(
        unaliased, "group", taken | {*packages.values()}, former_packages
    )
    modules = {
        f"{group}/{version}": f"{packages[group]}.{name}"
        for group, spellings in versions.items()
        for version, name in _unique(spellings, "version", frozenset(), {}).items()
    }
    return {
        id_: struct._replace(module=modules[struct.home])
        for id_, struct in custom.items()
    }


def _unique(
    texts: Iterable[str], noun: str, taken: frozenset[str], former: Mapping[str, str]
) -> dict[str, str]:
    """A name for each text. `a-b.io` and `a.b.io` differ by a trailing underscore."""
    plain = {text: _spell_out(text, noun) for text in texts}
    # A former name that was not spelt out came from an alias, which is now gone.
    names = {
        text: former[text]
        for text in plain
        if former.get(text, "").rstrip("_") == plain[text] and former[text] not in taken
    }
    used = {*taken, *names.values()}
    for text in sorted(plain.keys() - names.keys()):
        name = plain[text]
        while name in used or keyword.iskeyword(name):
            name += "_"
        names[text] = name
        used.add(name)
    return names


def _spell_out(text: str, noun: str) -> str:
    name = "_".join(re.findall("[a-z0-9]+", text.lower()))[:_LONGEST].rstrip("_")
    return name if name[:1].isalpha() else f"{noun}_{name}".rstrip("_")


def _check_aliases(
    overrides: Overrides, groups: Mapping[str, object], taken: frozenset[str]
) -> None:
    used = set(taken)
    for group, alias in sorted(overrides.aliases.items()):
        if group not in groups:
            hint = suggest(group, groups)
            problem = f"no source defines this group{hint}; correct or remove the entry"
        elif not _ALIAS.fullmatch(alias) or keyword.iskeyword(alias):
            problem = (
                f"{alias!r} is not a module name; use a-z, 0-9 and _, and no keyword"
            )
        elif alias in used:
            problem = f"the package already has a {alias!r}; choose another alias"
        else:
            used.add(alias)
            continue
        raise overrides.error("aliases", group, problem)
