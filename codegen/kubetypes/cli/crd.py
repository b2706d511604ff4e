"""`kubetypes crd`"""

from typing import Any

import click

from ..progress import progress_line
from .options import config_option


@click.command(short_help="Print CRDs with their $refs to built-in types written out.")
@click.argument(
    "locations", nargs=-1, metavar="[SOURCE]...", type=click.Path(readable=False)
)
@click.option(
    "--kubernetes",
    metavar="VERSION|PATH",
    help="The release whose types are written: a version, a swagger.json, or cluster:."
    " The default is the config's or, with no config, the embedded release.",
)
@click.option(
    "--descriptions/--no-descriptions",
    default=None,
    help="Whether the built-in types keep upstream's descriptions. The embedded release"
    " has none. Your own are always kept.",
)
@config_option
@click.option(
    "--package", metavar="NAME", help="Use the settings of this package of the config."
)
def crd(**arguments: Any) -> None:
    """Print each SOURCE's CRDs, ready to install, with each $ref written out.

    A CRD may say `$ref: core.v1.Affinity` wherever it wants one of Kubernetes' types.
    Without a SOURCE, the config's sources are printed. If the API server would refuse
    one, nothing is printed but the reasons.

    \b
    Examples:
      kubetypes crd widgets.yaml | kubectl apply --server-side -f -
      kubetypes crd crds/ --kubernetes 1.35.0 > chart/crds/all.yaml
    """
    from ..commands.crd import installable_crds

    with progress_line() as progress:
        text = installable_crds(progress=progress, **arguments)
    click.echo(text, nl=False)
