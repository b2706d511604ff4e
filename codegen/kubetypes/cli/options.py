"""Options that several commands take."""

from pathlib import Path

import click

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
    type=click.Path(readable=False),
    help="Look in this generated package, lock, Kubernetes version or source. May be"
    " repeated. The default is the config's locks or, with no config, Kubernetes.",
)
package_option = click.option(
    "--package", metavar="NAME", help="Look only in this package of the config."
)
