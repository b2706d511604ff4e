"""`kubetypes convert`"""

import sys

import click

from ..progress import progress_line


@click.command(short_help="Print manifests as Python that uses a generated package.")
@click.argument("paths", nargs=-1, metavar="PATH...", type=click.Path(readable=False))
@click.option(
    "--from",
    "package",
    required=True,
    metavar="PACKAGE",
    type=click.Path(readable=False),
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
    from ..sources.source import STDIN

    if not paths and sys.stdin.isatty():
        raise click.UsageError("give the files or folders to convert, or - for stdin")
    with progress_line() as progress:
        text = converted(paths or (STDIN,), package, import_as, progress)
    click.echo(text, nl=False)
