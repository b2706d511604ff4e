"""`kubetypes validate`"""

import sys
from pathlib import Path
from typing import Any

import click

from ..progress import progress_line
from .options import config_option, origins_option, package_option


@click.command(short_help="Check manifests as the API server would, offline.")
@click.argument("paths", nargs=-1, metavar="PATH...", type=click.Path(readable=False))
@origins_option
@click.option(
    "--kubernetes",
    metavar="VERSION|PATH",
    help="Judge as this release, swagger.json or cluster: does.",
)
@click.option(
    "--old",
    multiple=True,
    metavar="PATH",
    type=click.Path(readable=False),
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
@package_option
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
    from ..config.validate import validate_settings, with_options
    from ..report.verdicts import VERDICT_FORMATS
    from ..report.wording import printable
    from ..schemas.load import schemas_for_manifests
    from ..sources.source import STDIN

    if not paths and sys.stdin.isatty():
        raise click.UsageError("give the files or folders to check, or - for stdin")
    paths = paths or (STDIN,)
    loaded = find_config(config)
    settings = with_options(validate_settings(loaded), options)
    origins, release = settings.origins, settings.kubernetes
    readers = paths, settings.old, origins, [release and release.location]
    if sum(STDIN in group for group in readers) > 1:
        raise click.UsageError("standard input can be read only once")
    if options["origins"] and not (config or options["package"]):
        loaded = None  # --from takes the place of the config's schemas.
    with progress_line() as progress:
        package = settings.package if loaded or options["package"] else None
        schemas = schemas_for_manifests(origins, loaded, package, release, progress)
        found = validate_paths(paths, schemas, settings, progress)
    for note in found.notes:
        click.echo(f"Warning: {printable(note)}", err=True)
    click.echo(VERDICT_FORMATS[settings.format](found))
    if found.fails:
        raise click.exceptions.Exit(1)
