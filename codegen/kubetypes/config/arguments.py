"""Combines `generate`'s arguments with the config, if there is one."""

import shlex
from collections.abc import Iterator
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from ..errors import UserError
from ..sources.source import Source, kubernetes_source
from ..sources.urls import is_url, public_form
from .core import with_core
from .load import DEFAULT_FILE, chosen_features, load_config
from .package import OWN_LOCK, Package


class Arguments(NamedTuple):
    sources: tuple[str, ...] = ()
    output: Path | None = None
    config: Path | None = None
    package: str | None = None
    kubernetes: str | None = None
    include: tuple[str, ...] = ()
    features: tuple[str, ...] = ()
    descriptions: bool | None = None
    cel_in_output: bool = False
    target: str | None = None
    json_library: str | None = None
    line_length: int | None = None
    templates: Path | None = None
    core: str | None = None


_STYLE_FLAGS = {
    "target": "--target",
    "json_library": "--json",
    "line_length": "--line-length",
    "templates": "--templates",
}


def packages_for(arguments: Arguments) -> list[Package]:
    packages = _packages(arguments)
    if arguments.core:
        packages = [*_with_given_core(packages, arguments.core, arguments)]
    if arguments.kubernetes or not (arguments.core or arguments.output):
        return packages
    # The core decides the release, whatever a config says for other packages.
    return [p._replace(kubernetes=None) if p.core else p for p in packages]


def _with_given_core(
    packages: list[Package], core: str, arguments: Arguments
) -> Iterator[Package]:
    file = arguments.config or DEFAULT_FILE
    configured = load_config(file).packages if file.is_file() else {}
    for package in packages:
        found = with_core(package, core, Path(), configured)
        if arguments.output and not found.core:
            raise UserError(f"{package.output} cannot be its own core; name another")
        yield found


def _packages(arguments: Arguments) -> list[Package]:
    style: dict[str, Any] = {
        name: value
        for name in (*_STYLE_FLAGS, "descriptions", "cel_in_output")
        if (value := getattr(arguments, name)) is not None
    }
    if arguments.features:
        style["features"] = chosen_features(arguments.features)
    if arguments.output and not arguments.package:
        return [_standalone(arguments, arguments.output)._replace(**style)]
    if arguments.sources or arguments.kubernetes:
        raise UserError(
            "SOURCE and --kubernetes need -o DIR, and no --package; to change a"
            " configured package, edit kubetypes.toml or run `kubetypes bump`"
        )
    packages = load_config(arguments.config or DEFAULT_FILE).select(arguments.package)
    if arguments.output:
        style |= {
            "output": arguments.output,
            "command": f"{_command(arguments)}, where the config is",
        }
    return [
        package._replace(output_include=arguments.include, **style)
        for package in packages
    ]


def _standalone(arguments: Arguments, output: Path) -> Package:
    package = Package(output, output / OWN_LOCK)
    if arguments.config:
        package = load_config(arguments.config).defaults._replace(
            output=package.output, lock=package.lock
        )
    kubernetes = arguments.kubernetes and kubernetes_source(arguments.kubernetes)
    return package._replace(
        command=_command(arguments),
        kubernetes=kubernetes or package.kubernetes,
        sources=tuple(map(Source, sorted(set(arguments.sources)))) or package.sources,
        include=arguments.include or package.include,
    )


def _command(arguments: Arguments) -> str:
    """The command for the header, without any path that is this machine's own."""
    words = ["kubetypes", "generate", *sorted({*map(_portable, arguments.sources)})]
    flags = {
        "config": "--config",
        "package": "--package",
        "kubernetes": "--kubernetes",
        "core": "--core",
    }
    for name, flag in (flags | _STYLE_FLAGS).items():
        if (value := getattr(arguments, name)) is not None:
            words += [flag, _portable(str(value))]
    for pattern in sorted(arguments.include):
        words += ["--include", pattern]
    if arguments.features:
        words += ["--features", ",".join(chosen_features(arguments.features)) or "none"]
    if arguments.descriptions is not None:
        words.append(
            "--descriptions" if arguments.descriptions else "--no-descriptions"
        )
    words += ["--cel"] * arguments.cel_in_output
    return f"`{shlex.join(words)} -o THIS_FOLDER`"


def _portable(location: str) -> str:
    if is_url(location):
        return public_form(location)
    path = PurePath(location)
    return path.name if path.is_absolute() else path.as_posix()
