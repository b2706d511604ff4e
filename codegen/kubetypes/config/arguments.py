"""Combines `generate`'s arguments with the config, if there is one."""

import shlex
from collections.abc import Mapping
from pathlib import Path, PurePath
from typing import Any

from ..errors import UserError
from ..sources.source import Source, kubernetes_source
from ..sources.urls import is_url, public_form
from .core import with_core
from .load import DEFAULT_FILE, chosen_features, find_config, load_config
from .package import OWN_LOCK, Package

_STYLE = "target", "json", "line_length", "templates"


def packages_for(output: Path | None, **arguments: Any) -> list[Package]:
    given = {key: value for key, value in arguments.items() if value not in (None, ())}
    if "features" in given:
        given["features"] = chosen_features(given["features"])
    replaced = given.keys() & {*_STYLE, "features", "descriptions", "cel_in_output"}
    packages = [
        package._replace(**{key: given[key] for key in replaced})
        for package in _packages(output, given)
    ]
    if core := given.get("core"):
        config = find_config(given.get("config"))
        configured = config.packages if config else {}
        packages = [with_core(one, core, Path(), configured) for one in packages]
        if output and not packages[0].core:
            raise UserError(f"{output} cannot be its own core; name another")
    if "kubernetes" in given or not (core or output):
        return packages
    # The core decides the release, whatever a config says for other packages.
    return [p._replace(kubernetes=None) if p.core else p for p in packages]


def _packages(output: Path | None, given: Mapping[str, Any]) -> list[Package]:
    if output and "package" not in given:
        return [_standalone(output, given)]
    if "sources" in given or "kubernetes" in given:
        raise UserError(
            "SOURCE and --kubernetes need -o DIR, and no --package; to change a"
            " configured package, edit kubetypes.toml or run `kubetypes bump`"
        )
    config = load_config(given.get("config", DEFAULT_FILE))
    changes = {"output_include": given.get("include", ())}
    if output:
        command = f"{_command(given)}, where the config is"
        changes |= {"output": output, "command": command}
    return [one._replace(**changes) for one in config.select(given.get("package"))]


def _standalone(output: Path, given: Mapping[str, Any]) -> Package:
    package = load_config(given["config"]).defaults if "config" in given else Package()
    if "kubernetes" in given:
        package = package._replace(kubernetes=kubernetes_source(given["kubernetes"]))
    sources = tuple(map(Source, sorted({*given.get("sources", ())})))
    return package._replace(
        output=output,
        lock=output / OWN_LOCK,
        command=_command(given),
        sources=sources or package.sources,
        include=given.get("include", package.include),
    )


def _command(given: Mapping[str, Any]) -> str:
    """The command for the header, without any path that is this machine's own."""
    words = sorted({*map(_portable, given.get("sources", ()))})
    for key in ("config", "package", "kubernetes", "core", *_STYLE):
        if key in given:
            words += [f"--{key.replace('_', '-')}", _portable(str(given[key]))]
    for pattern in sorted(given.get("include", ())):
        words += ["--include", pattern]
    if "features" in given:
        words += ["--features", ",".join(given["features"]) or "none"]
    if "descriptions" in given:
        words += ["--descriptions" if given["descriptions"] else "--no-descriptions"]
    if given["cel_in_output"]:
        words += ["--cel"]
    return f"`{shlex.join(['kubetypes', 'generate', *words])} -o THIS_FOLDER`"


def _portable(location: str) -> str:
    if is_url(location):
        return public_form(location)
    path = PurePath(location)
    return path.name if path.is_absolute() else path.as_posix()
