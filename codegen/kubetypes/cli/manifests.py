"""`kubetypes validate` and `convert`: the commands that take manifests."""

import sys
from pathlib import Path
from typing import Any

import click

from .options import (
    LOCATION,
    config_option,
    echo,
    kubernetes_option,
    origins_option,
    package_option,
)

_paths = click.argument("paths", nargs=-1, metavar="PATH...", type=LOCATION)


def _or_standard_input(paths: tuple[str, ...], verb: str) -> tuple[str, ...]:
    if not paths and sys.stdin.isatty():
        raise click.UsageError(f"give the files or folders to {verb}, or - for stdin")
    return paths or ("-",)


@click.command(short_help="Check manifests as the API server would, offline.")
@_paths
@origins_option
@kubernetes_option(help="Judge as this release, swagger.json or cluster: does.")
@click.option(
    "--old",
    multiple=True,
    metavar="PATH",
    type=LOCATION,
    help="The objects as they are now. A manifest of the same kind and name is checked"
    " as an update. May be repeated.",
)
@click.option(
    "--exclude",
    multiple=True,
    metavar="GLOB",
    help="Leave out these files or folders. May be repeated.",
)
@click.option(
    "--skip",
    multiple=True,
    metavar="KIND",
    help="Skip this Kind, or apiVersion/Kind. May be repeated.",
)
@click.option(
    "--ignore-unknown-kinds/--no-ignore-unknown-kinds",
    default=None,
    help="Skip custom kinds that have no schema, and documents that name no kind.",
)
@click.option(
    "--placeholders/--no-placeholders",
    default=None,
    help="Let a value that holds ${...} be anything.",
)
@click.option(
    "--fail-on-warning/--no-fail-on-warning",
    default=None,
    help="Exit 1 for a warning too.",
)
@click.option(
    "--format",
    type=click.Choice(("text", "json", "junit", "github")),
    help="The report's form. The default is text.",
)
@config_option
@package_option(help="Look only in this package of the config.")
def validate(paths: tuple[str, ...], config: Path | None, **options: Any) -> None:
    """Print every problem of every manifest as FILE:LINE, and exit 1 if there is any.

    PATH is a file, a folder, a glob, or - for standard input. CRDs among the manifests
    give the schemas of their kinds, CEL rules included. The config's [validate] table
    has a key for each option.

    \b
    Examples:
      kubetypes validate deploy/
      helm template chart | kubetypes validate - --from crds/ --kubernetes 1.35
      kubetypes validate deploy/ --old live.yaml --format github
    """
    from ..commands.validate import validate_paths
    from ..config.load import find_config
    from ..config.validate import validate_settings
    from ..report import printable
    from ..report.verdicts import VERDICT_FORMATS
    from ..schemas.load import schemas_for_manifests
    from ..sources.source import STDIN

    paths, loaded = _or_standard_input(paths, "check"), find_config(config)
    settings = validate_settings(loaded, **options)
    origins, release = settings.origins, settings.kubernetes
    readers = paths, settings.old, origins, [release and release.location]
    if sum(STDIN in group for group in readers) > 1:
        raise click.UsageError("standard input can be read only once")
    if options["origins"] and not (config or options["package"]):
        loaded = None  # --from takes the place of the config's schemas.
    package = settings.package if loaded or options["package"] else None
    schemas = schemas_for_manifests(origins, loaded, package, release)
    found = validate_paths(paths, schemas, settings)
    for note in found.notes:
        echo(f"Warning: {printable(note)}", err=True)
    echo(VERDICT_FORMATS[settings.format](found))
    if found.fails:
        raise SystemExit(1)


@click.command(short_help="Print manifests as Python that uses a generated package.")
@_paths
@click.option(
    "--from",
    "package",
    required=True,
    metavar="PACKAGE",
    type=LOCATION,
    help="The folder of the generated package.",
)
@click.option(
    "--import-as",
    metavar="NAME",
    help="The package's import path. The default is the folder's name, after those of"
    " the packages that hold it.",
)
def convert(paths: tuple[str, ...], package: str, import_as: str | None) -> None:
    """Print a module whose list `objects` equals the manifests.

    PATH is a file, a folder, a glob, or - for standard input.

    \b
    Examples:
      kubetypes convert deploy/ --from models > deploy.py
      helm template chart | kubetypes convert - --from app/models
    """
    from ..commands.convert import converted

    echo(converted(_or_standard_input(paths, "convert"), package, import_as), nl=False)
