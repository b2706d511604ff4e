"""`kubetypes init`"""

from pathlib import Path

import click

from .options import config_option


@click.command(short_help="Write a starter kubetypes.toml.")
@click.argument(
    "sources", nargs=-1, metavar="[SOURCE]...", type=click.Path(readable=False)
)
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="The package's folder. The default is models, beside the config.",
)
@config_option
def init(sources: tuple[str, ...], output: Path | None, config: Path | None) -> None:
    """Write a short, commented config for Kubernetes and each SOURCE.

    A version in a URL becomes a setting that `kubetypes bump` can move. An existing
    file is never replaced.

    \b
    Examples:
      kubetypes init && kubetypes generate
      kubetypes init crds/ -o src/app/k8s
      kubetypes init https://example.com/v1.4.0/widgets.yaml
    """
    import shlex

    from ..config.load import DEFAULT_FILE
    from ..pipeline.starter_config import write_starter

    write_starter(config or DEFAULT_FILE, sources, output)
    option = f" --config {shlex.quote(str(config))}" if config else ""
    click.echo(f"Wrote {config or DEFAULT_FILE}; now run `kubetypes generate{option}`.")
