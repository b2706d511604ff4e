"""Gives each definition of an OpenAPI document a `group/version`, and a name in it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

from ..graph import Kind
from .kinds import VERSION


def home_of(kind: Kind) -> str:
    return f"{kind.group or 'api'}/{kind.version}"


def settle(
    names: Iterable[str],
    kinds: Mapping[str, list[Kind]],
    held_by: Callable[[str], Iterable[str]],
) -> dict[str, tuple[str, str]]:
    """The home and origin of each name. A type lives with the kinds of its package."""
    homes = {name: home_of(found[0]) for name, found in kinds.items()}
    of_package: dict[str, set[str]] = defaultdict(set)
    for name, home in homes.items():
        of_package[_package(name)].add(home)
    # In KubeVirt's swagger, one package called `v1beta1` has the types of many groups.
    pending = [name for name in homes if len(of_package[_package(name)]) > 1]
    for name in pending:
        for held in held_by(name):
            if held not in homes and _package(held) == _package(name):
                homes[held] = homes[name]
                pending.append(held)

    taken = {(home_of(kind), kind.name) for found in kinds.values() for kind in found}
    settled = {name: (homes[name], found[0].name) for name, found in kinds.items()}
    for name in names:
        if name not in kinds:
            package, _, origin = name.rpartition(".")
            home = homes.get(name) or max(of_package[package] or [_spelt_out(package)])
            while (home, origin) in taken:
                origin += "Type"
            settled[name] = home, origin
            taken.add(settled[name])
    return settled


def _package(name: str) -> str:
    return name.rpartition(".")[0]


def _spelt_out(package: str) -> str:
    """`com.example.shop.v2` is the reverse of `shop.example.com/v2`."""
    labels = package.split(".")
    version = labels.pop() if VERSION.fullmatch(labels[-1]) else "v1"
    return f"{'.'.join(reversed(labels)) or 'api'}/{version}"
