"""What several commands share."""

from functools import partial
from pathlib import Path

import click

from ..progress import clear_progress

LOCATION = click.Path(readable=False)
"""The shell completes it as a path, though it may be a URL, a glob or `-`."""

sources_argument = click.argument(
    "sources", nargs=-1, metavar="[SOURCE]...", type=LOCATION
)
config_option = click.option(
    "--config",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The config. The default is kubetypes.toml.",
)
origins_option = click.option(
    "--from",
    "origins",
    multiple=True,
    metavar="SOURCE",
    type=LOCATION,
    help="Look in this generated package, lock, Kubernetes version or source. May be"
    " repeated. The default is the config's locks or, with no config, Kubernetes.",
)
force_option = click.option(
    "--force", is_flag=True, help="Replace edited files, and others' files."
)

# Each command has its own help for these.
include_option = partial(click.option, "--include", multiple=True, metavar="PATTERN")
kubernetes_option = partial(click.option, "--kubernetes", metavar="VERSION|PATH")
package_option = partial(click.option, "--package", metavar="NAME")


def echo(text: str, *, err: bool = False, nl: bool = True) -> None:
    clear_progress()
    click.echo(text, err=err, nl=nl)
