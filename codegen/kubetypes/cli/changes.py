"""`kubetypes bump` and `kubetypes diff`"""

from pathlib import Path
from typing import Any

import click

from .options import (
    LOCATION,
    config_option,
    echo,
    force_option,
    include_option,
    kubernetes_option,
    package_option,
)

_against = click.option(
    "--against",
    multiple=True,
    metavar="PATH",
    type=LOCATION,
    help="Validate these manifests on the new release, and say which changes touch"
    " them. A new problem counts as breaking. May be repeated.",
)
_fail_on_problems = click.option(
    "--fail-on-problems",
    is_flag=True,
    help="Fail, as --fail-on-breaking does, only if --against finds a new problem.",
)
_format = click.option(
    "--format",
    "format_",
    type=click.Choice(("text", "markdown", "json")),
    default="text",
    help="How to print the report. The default is text.",
)


@click.command(short_help="Move to another release, and report the changes.")
@click.argument(
    "pairs", nargs=-1, required=True, metavar="NAME VERSION [NAME VERSION]..."
)
@_format
@_against
@_fail_on_problems
@click.option(
    "--fail-on-breaking",
    is_flag=True,
    help="If any change is breaking, write nothing and exit 1.",
)
@click.option("--dry-run", is_flag=True, help="Print the report, and write nothing.")
@config_option
@package_option(help="Set the Kubernetes release of this package alone.")
@force_option
def bump(
    pairs: tuple[str, ...],
    format_: str,
    against: tuple[str, ...],
    fail_on_problems: bool,
    fail_on_breaking: bool,
    dry_run: bool,
    config: Path | None,
    package: str | None,
    force: bool,
) -> None:
    """Set a version in the config, regenerate, and print what changed.

    NAME is a source of the config, or kubernetes. Give several pairs to move them in
    one step.

    If any step fails, the config, the locks and the packages stay as they were. Only
    the report goes to standard output.

    \b
    Examples:
      kubetypes bump cnpg 1.30.0
      kubetypes bump kubernetes 1.36.0 cnpg 1.30.0 --fail-on-breaking
      kubetypes bump cnpg 1.30.0 --against deploy/ --fail-on-problems
      kubetypes bump cnpg v1.30.0 --format markdown > report.md
    """
    from ..commands.bump import plan_bump
    from ..config.load import DEFAULT_FILE
    from ..report.formats import REPORT_FORMATS

    versions = dict(zip(pairs[::2], pairs[1::2], strict=False))
    if 2 * len(versions) != len(pairs):
        raise click.UsageError("give each NAME once, with its VERSION: cnpg 1.30.0")
    _check_against(against, fail_on_problems)
    plan = plan_bump(config or DEFAULT_FILE, versions, package, against)
    failure = plan.report.failure(breaking=fail_on_breaking, problems=fail_on_problems)
    if failure or dry_run:
        summary = [f"Nothing was written{failure and ', as there are '}{failure}."]
    else:
        plan.write(force=force)
        summary = [f"{built.package.output}: {built.summary}" for built in plan.builds]
    echo(REPORT_FORMATS[format_](plan.report))
    for line in (*plan.warnings, *summary):
        echo(line, err=True)
    if failure:
        raise SystemExit(1)


@click.command(short_help="Report the changes between two locks or sources.")
@click.argument("old", type=LOCATION)
@click.argument("new", type=LOCATION)
@_format
@_against
@_fail_on_problems
@click.option(
    "--fail-on-breaking", is_flag=True, help="Exit 1 if any change is breaking."
)
@kubernetes_option(
    multiple=True,
    help="The Kubernetes that CRDs are bound to: once for both sides, or twice, old"
    " then new. The default is the other side's if that is a lock, or else the"
    " embedded release.",
)
@include_option(
    help="Compare only this kind or group, and what it needs. May be repeated."
)
def diff(
    format_: str, fail_on_problems: bool, fail_on_breaking: bool, **arguments: Any
) -> None:
    """Print what changes from OLD to NEW, breaking changes first.

    Each is a lock, a generated package's folder, a Kubernetes version, a swagger.json,
    or any source that `generate` takes. Nothing is written.

    \b
    Examples:
      kubetypes diff 1.35.0 1.36.0 --include Deployment
      kubetypes diff old.yaml new.yaml --kubernetes 1.35.0 --kubernetes 1.36.0
      kubetypes diff models crds/ --fail-on-breaking
      git show main:specs/models.lock | kubetypes diff - specs/models.lock
    """
    from ..commands.diff import diff
    from ..report.formats import REPORT_FORMATS

    _check_against(arguments["against"], fail_on_problems)
    report = diff(**arguments)
    echo(REPORT_FORMATS[format_](report))
    if report.failure(breaking=fail_on_breaking, problems=fail_on_problems):
        raise SystemExit(1)


def _check_against(paths: tuple[str, ...], fail_on_problems: bool) -> None:
    if fail_on_problems and not paths:
        raise click.UsageError("--fail-on-problems needs --against PATH")
