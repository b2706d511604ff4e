"""The `kubetypes` command. Each subcommand imports the generator only when it runs."""

import gc
from typing import Any

import click

from .. import __version__
from ..errors import UserError
from .changes import bump, diff
from .generate import generate
from .init import init
from .inspect import explain, graph


class _BadInput(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except UserError as error:
            raise _BadInput(str(error)) from None
        except BrokenPipeError:
            raise  # The reader has had enough, and click ends quietly.
        except OSError as error:
            subject = error.filename or "cannot write the output"
            raise _BadInput(f"{subject}: {error.strerror}") from None


@click.group(
    "kubetypes",
    cls=_Commands,
    commands=[init, generate, bump, diff, explain, graph],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 88},
)
@click.version_option(
    __version__, prog_name="kubetypes", message="%(prog)s %(version)s"
)
def command() -> None:
    """Generate typed, lossless Python classes from Kubernetes' OpenAPI and from CRDs.

    \b
    Examples:
      kubetypes generate crd.yaml -o models    a package for one operator
      kubetypes init && kubetypes generate     the same, from a config
      kubetypes bump cnpg 1.30.0               move to a new release, with a report
      kubetypes diff old.yaml new.yaml         what breaks between two releases
      kubetypes explain Cluster.spec.affinity  fields, classes and bindings

    \b
    Shell completion (also zsh_source and fish_source):
      eval "$(_KUBETYPES_COMPLETE=bash_source kubetypes)"
    """


def main() -> None:
    # A run builds large trees and ends. Looking for cycles in them only slows it.
    gc.disable()
    command(prog_name="kubetypes")
