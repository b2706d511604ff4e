"""`kubetypes init`, `generate` and `crd`: the commands that take sources."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import click

from ..config.package import JSON_LIBRARIES, LINE_LENGTHS, TARGETS
from ..features import FEATURES
from .options import (
    config_option,
    echo,
    force_option,
    include_option,
    kubernetes_option,
    package_option,
    sources_argument,
)

_FOLDER = click.Path(file_okay=False, path_type=Path)
_output = partial(click.option, "-o", "--output", type=_FOLDER, metavar="DIR")


@click.command(short_help="Write a starter kubetypes.toml.")
@sources_argument
@_output(help="The package's folder. The default is models, beside the config.")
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
    echo(f"Wrote {config or DEFAULT_FILE}; now run `kubetypes generate{option}`.")


@click.command(short_help="Write a package of classes.")
@sources_argument
@_output(help="The package's folder. Without it, every package in the config is built.")
@kubernetes_option(
    help="A release to download, a swagger.json, or cluster:. The default is the"
    " embedded release, which needs no network and has no upstream docstrings."
)
@include_option(
    help="Keep only this kind or group, and what it needs. May be repeated."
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
    type=click.Choice(JSON_LIBRARIES),
    help="The JSON library that the package imports.",
)
@config_option
@package_option(help="Build only this package of the config; with -o, build it there.")
@click.option("--check", is_flag=True, help="Write nothing; exit 1 if files are stale.")
@click.option(
    "--tracked", is_flag=True, help="Exit 1 if git does not track a generated file."
)
@force_option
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
    from ..config.arguments import packages_for

    packages = packages_for(**arguments)
    lines, stale = generate(packages, check=check, force=force, update_pins=update_pins)
    for line in lines:
        echo(line)
    _fail_for(stale, "These files are stale; run the same command without --check")
    if tracked:
        from ..write.untracked import untracked_files

        paths = [p for one in packages for p in untracked_files(one.output, one.lock)]
        _fail_for(paths, "Git does not track these generated files; `git add` them")


def _fail_for(paths: Sequence[Path], problem: str) -> None:
    if paths:
        echo("\n  ".join([f"{problem}:", *map(str, paths)]))
        raise SystemExit(1)


@click.command(short_help="Print CRDs with their $refs to built-in types written out.")
@sources_argument
@kubernetes_option(
    help="The release whose types are written: a version, a swagger.json, or cluster:."
    " The default is the config's or, with no config, the embedded release."
)
@click.option(
    "--descriptions/--no-descriptions",
    default=None,
    help="Whether the built-in types keep upstream's descriptions. The embedded release"
    " has none. Your own are always kept.",
)
@config_option
@package_option(help="Use the settings of this package of the config.")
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

    echo(installable_crds(**arguments), nl=False)
