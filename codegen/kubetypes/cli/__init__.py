"""The `kubetypes` command. Each subcommand imports the generator only when it runs."""

import gc
import io
import os
import re
import sys
from typing import Any

import click

from .. import __version__
from ..errors import UserError
from ..progress import clear_progress
from .changes import bump, diff
from .generate import crd, generate, init
from .inspect import explain, graph
from .manifests import convert, validate

# Status 1 means only that a check found something. These two are as a shell gives them.
_INTERRUPTED, _PIPE_CLOSED = 130, 141


class _BadInput(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def main(self, *arguments: Any, **options: Any) -> Any:
        # YAML, Python and reports are UTF-8 wherever they go, whatever the locale.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
        return super().main(*arguments, **options)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta["words"] = list(args)  # `ctx.args` lacks the subcommand's name.
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        words = ctx.meta["words"]
        if any(re.fullmatch(r"(--[\w-]+=)?\s*", word) for word in words):
            # As a path, it would mean the current folder.
            raise _BadInput("an argument is empty; is a shell variable not set?")
        try:
            return super().invoke(ctx)
        except click.UsageError as error:
            message = _redacted(error.format_message(), words)
            raise click.UsageError(message, error.ctx) from None
        except UserError as error:
            raise _BadInput(_redacted(str(error), words)) from None
        except KeyboardInterrupt:
            click.echo("\nInterrupted.", err=True)
            raise SystemExit(_INTERRUPTED) from None
        except BrokenPipeError:
            sys.stdout = io.StringIO()  # Or Python tries to flush it, and complains.
            raise SystemExit(_PIPE_CLOSED) from None
        except OSError as error:
            subject = error.filename or "cannot write the output"
            raise _BadInput(_redacted(f"{subject}: {error.strerror}", words)) from None
        except MemoryError:
            pass  # Leaving this block frees what the run held.
        finally:
            clear_progress()
        gc.collect()
        raise _BadInput("out of memory; give fewer files at a time, or more memory")


def _redacted(message: str, arguments: list[str]) -> str:
    """A URL that is given in the wrong place gets quoted like any other word."""
    from ..sources.urls import without_credentials

    return without_credentials(message, arguments)


@click.group(
    "kubetypes",
    cls=_Commands,
    commands=[init, generate, validate, convert, bump, diff, explain, graph, crd],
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
      kubetypes validate deploy/               the API server's verdict, offline
      kubetypes convert deploy/ --from models  manifests as Python
      kubetypes bump cnpg 1.30.0               move to a new release, with a report
      kubetypes diff old.yaml new.yaml         what breaks between two releases
      kubetypes explain Cluster.spec.affinity  fields, classes and bindings
      kubetypes crd widgets.yaml               your CRD, with its $refs written out

    \b
    Shell completion (also zsh_source and fish_source):
      eval "$(_KUBETYPES_COMPLETE=bash_source kubetypes)"
    """


def main() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # It was closed, as by `<&-`.
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    # A run builds large trees and ends. Looking for cycles in them only slows it.
    gc.disable()
    try:
        command(prog_name="kubetypes")
    except Exception as bug:
        sys.excepthook(type(bug), bug, bug.__traceback__)
        raise SystemExit(_BadInput.exit_code) from None
    finally:
        gc.freeze()  # Python looks once more as it exits, even so.
