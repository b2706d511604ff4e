"""`kubetypes validate`"""

import sys
from pathlib import Path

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
    "--ignore-unknown-kinds",
    is_flag=True,
    help="Skip documents whose kind has no schema, or that name no kind.",
)
@click.option(
    "--format",
    "format_",
    type=click.Choice(("text", "json", "junit", "github")),
    default="text",
    help="The report's form. The default is text.",
)
@config_option
@package_option
def validate(
    paths: tuple[str, ...],
    origins: tuple[str, ...],
    kubernetes: str | None,
    old: tuple[str, ...],
    ignore_unknown_kinds: bool,
    format_: str,
    config: Path | None,
    package: str | None,
) -> None:
    """Print every problem of every manifest as FILE:LINE, and exit 1 if there is any.

    PATH is a file, a folder, a glob, or - for standard input. CRDs among the manifests
    give the schemas of their kinds, CEL rules included.

    \b
    Examples:
      kubetypes validate deploy/
      helm template chart | kubetypes validate - --from crds/ --kubernetes 1.35
      kubetypes validate deploy/ --old live.yaml --format github
    """
    from ..pipeline.validate import validate_manifests
    from ..pipeline.validation_locks import validation_locks
    from ..report.verdicts import VERDICT_FORMATS
    from ..report.wording import printable
    from ..sources.manifests import read_manifests
    from ..sources.source import STDIN

    if not paths and sys.stdin.isatty():
        raise click.UsageError("give the files or folders to check, or - for stdin")
    paths = paths or (STDIN,)
    if sum(STDIN in group for group in (paths, old, origins, [kubernetes])) > 1:
        raise click.UsageError("standard input can be read only once")
    with progress_line() as progress:
        locks = validation_locks(origins, kubernetes, config, package, progress)
        found = validate_manifests(
            read_manifests(paths, progress),
            locks,
            progress,
            old=read_manifests(old, progress),
            ignore_unknown_kinds=ignore_unknown_kinds,
        )
    for warning in found.warnings:
        click.echo(f"Warning: {printable(warning)}", err=True)
    click.echo(VERDICT_FORMATS[format_](found))
    if found.refused:
        raise click.exceptions.Exit(1)
