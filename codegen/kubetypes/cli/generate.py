"""`kubetypes init` and `kubetypes generate`"""

from pathlib import Path
from typing import Any

import click

from ..config.package import JSON_LIBRARIES, LINE_LENGTHS, TARGETS
from ..features import FEATURES
from ..progress import progress_line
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

    from ..commands.init import write_starter
    from ..config.load import DEFAULT_FILE

    write_starter(config or DEFAULT_FILE, sources, output)
    option = f" --config {shlex.quote(str(config))}" if config else ""
    click.echo(f"Wrote {config or DEFAULT_FILE}; now run `kubetypes generate{option}`.")


@click.command(short_help="Write a package of classes.")
@click.argument(
    "sources", nargs=-1, metavar="[SOURCE]...", type=click.Path(readable=False)
)
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="The package's folder. Without it, every package in the config is built.",
)
@click.option(
    "--kubernetes",
    metavar="VERSION|PATH",
    help="A release to download, a swagger.json, or cluster:. The default is the"
    " embedded release, which needs no network and has no upstream docstrings.",
)
@click.option(
    "--include",
    multiple=True,
    metavar="PATTERN",
    help="Keep only this kind or group, and what it needs. May be repeated.",
)
@click.option(
    "--features",
    multiple=True,
    metavar="NAME[,NAME...]|none",
    help=f"The optional parts of the runtime to keep: {', '.join(FEATURES)}. The"
    " default is all of them.",
)
@click.option(
    "--core",
    metavar="PACKAGE",
    help="Write only the sources' types, and import the built-in ones and the"
    " runtime from this other generated package.",
)
@click.option(
    "--descriptions/--no-descriptions",
    default=None,
    help="Whether upstream's descriptions become docstrings. By default they do.",
)
@click.option(
    "--cel",
    "cel_in_output",
    is_flag=True,
    help="Put CEL rules in the package even if the config says `cel = false`.",
)
@click.option(
    "--target", type=click.Choice(TARGETS), help="The sort of class to write."
)
@click.option(
    "--templates",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="Jinja templates that override or extend the built-in ones.",
)
@click.option(
    "--line-length",
    type=click.IntRange(LINE_LENGTHS[0], LINE_LENGTHS[-1]),
    metavar="N",
    help="The line length of your repo's black. The default is 88.",
)
@click.option(
    "--json",
    "json_library",
    type=click.Choice(JSON_LIBRARIES),
    help="The JSON library that the package imports.",
)
@config_option
@click.option(
    "--package",
    metavar="NAME",
    help="Build only this package of the config; with -o, build it there.",
)
@click.option("--check", is_flag=True, help="Write nothing; exit 1 if files are stale.")
@click.option(
    "--tracked", is_flag=True, help="Exit 1 if git does not track a generated file."
)
@click.option("--force", is_flag=True, help="Replace edited files, and others' files.")
@click.option(
    "--update-pins",
    is_flag=True,
    help="Download again, accept changes, and renew an old lock's bindings.",
)
def generate(
    check: bool, tracked: bool, force: bool, update_pins: bool, **arguments: Any
) -> None:
    """Write a package with all of Kubernetes and the types of each SOURCE.

    A SOURCE holds CRDs or OpenAPI. It is a file, a folder, a glob, a Helm chart,
    a URL, - for standard input, or cluster: (cluster:CONTEXT) for kubectl's.

    \b
    Examples:
      kubetypes generate crds/ -o models
      kubetypes generate cnpg.yaml -o models --include Cluster --kubernetes 1.35.0
      kubetypes generate -o k8s --include core.v1.Affinity --features none
      helm template CHART --include-crds | kubetypes generate - -o models
      kubetypes generate --check
    """
    from ..commands.generate import generate
    from ..config.arguments import Arguments, packages_for

    packages = packages_for(Arguments(**arguments))
    with progress_line() as progress:
        outcome = generate(
            packages, progress, check=check, force=force, update_pins=update_pins
        )
    for line in outcome.summaries:
        click.echo(line)
    if outcome.stale:
        click.echo("These files are stale; run the same command without --check:")
        click.echo("\n".join(f"  {path}" for path in outcome.stale))
        raise SystemExit(1)
    if tracked:
        from ..write.untracked import untracked_files

        paths = [p for one in packages for p in untracked_files(one.output, one.lock)]
        if paths:
            click.echo("Git does not track these generated files; `git add` them:")
            click.echo("\n".join(f"  {path}" for path in paths))
            raise SystemExit(1)
