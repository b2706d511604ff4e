"""Gives each group and version a module: `postgresql_cnpg_io.v1`."""

import keyword
import re
from collections.abc import Iterable, Mapping

from ..graph import Graph, Struct
from ..runtime.model.errors import suggest
from .overrides import Overrides
from .reserved import ROOT_NAMES

_LONGEST = 100
_ALIAS = re.compile("[a-z][a-z0-9_]*")


def name_modules(
    custom: Graph, built_in: Graph, previous: Graph, overrides: Overrides
) -> Graph:
    versions: dict[str, set[str]] = {}
    for home in {struct.home for struct in custom.values()}:
        group, _, version = home.rpartition("/")
        versions.setdefault(group, set()).add(version)
    taken = {*ROOT_NAMES, *map(_package, built_in.values())}
    packages = dict(overrides.aliases)
    for group, alias in sorted(packages.items()):
        if problem := _alias_problem(group, alias, versions, taken):
            raise overrides.error("aliases", group, problem)
        taken.add(alias)

    old = (struct for struct in previous.values() if struct.home)
    former = {struct.home.rpartition("/")[0]: _package(struct) for struct in old}
    packages |= _unique(versions.keys() - packages.keys(), "group", taken, former)
    modules = {
        f"{group}/{version}": f"{packages[group]}.{name}"
        for group, spellings in versions.items()
        for version, name in _unique(spellings, "version", set(), {}).items()
    }
    return {id_: s._replace(module=modules[s.home]) for id_, s in custom.items()}


def _package(struct: Struct) -> str:
    return struct.module.partition(".")[0]


def _unique(
    texts: Iterable[str], noun: str, taken: set[str], former: Mapping[str, str]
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


def _alias_problem(
    group: str, alias: str, groups: Iterable[str], taken: set[str]
) -> str:
    if group not in groups:
        hint = suggest(group, groups)
        return f"no source defines this group{hint}; correct or remove the entry"
    if not _ALIAS.fullmatch(alias) or keyword.iskeyword(alias):
        return f"{alias!r} is not a module name; use a-z, 0-9 and _, and no keyword"
    if alias in taken:
        return f"the package already has a {alias!r}; choose another alias"
    return ""
