"""`kubetypes explain` and `kubetypes graph`"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from .options import (
    config_option,
    echo,
    origins_option,
    package_option,
)

if TYPE_CHECKING:
    from ..report.lookup import Subject

_query = click.argument("query", metavar="TYPE[.PATH]")


def _subject(
    query: str, origins: tuple[str, ...], config: Path | None, package: str | None
) -> "Subject":
    from ..config.load import find_config
    from ..report.lookup import look_up
    from ..schemas.load import schemas_to_inspect

    if origins and (config or package):
        raise click.UsageError(
            "--from takes the config's place; drop --config and --package"
        )
    loaded = None if origins else find_config(config)
    sets = schemas_to_inspect(origins, loaded, package)
    return look_up([each.full_graph for each in sets], query)


@click.command(short_help="Print a type's fields, classes and bindings.")
@_query
@origins_option
@config_option
@package_option(help="Look only in this package of the config.")
def explain(**arguments: Any) -> None:
    """Print each field's wire name, Python name and class, and why it is bound or not.

    TYPE is a kind or a class. PATH takes wire names or Python names, with or without
    [] after a list.

    \b
    Examples:
      kubetypes explain Cluster.spec.affinity
      kubetypes explain apps.v1.Deployment.spec.template.spec.init_containers
      kubetypes explain Certificate.spec --from cert-manager.crds.yaml
    """
    from ..report.explanation import explain

    echo(explain(_subject(**arguments)))


@click.command(short_help="Draw a type's classes as Mermaid or DOT.")
@_query
@click.option(
    "--format",
    "format_",
    type=click.Choice(("mermaid", "dot")),
    default="mermaid",
    help="The diagram's language. The default is mermaid.",
)
@click.option(
    "--depth",
    type=click.IntRange(min=0),
    metavar="N",
    help="Follow fields at most N levels down. The default is all the way.",
)
@origins_option
@config_option
@package_option(help="Look only in this package of the config.")
def graph(format_: str, depth: int | None, **arguments: Any) -> None:
    """Draw the classes that TYPE[.PATH] holds, each once.

    The built-in classes, which every source shares, are rounded and blue. TYPE and
    PATH are as for `kubetypes explain`.

    \b
    Examples:
      kubetypes graph Cluster.spec.affinity
      kubetypes graph Pod --depth 2 --format dot | dot -Tsvg > pod.svg
    """
    from ..report.diagram import FORMATS, diagram_of

    echo(FORMATS[format_](diagram_of(_subject(**arguments), depth)))
