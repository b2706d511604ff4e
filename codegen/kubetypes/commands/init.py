"""The config that `kubetypes init` writes."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath

import tomlkit

from ..config.load import FORMAT, OWN_FOLDER
from ..errors import UserError
from ..features import FEATURES
from ..lock import embedded_lock
from ..sources.files import find_files
from ..sources.source import CLUSTER, STDIN
from ..sources.urls import TOKEN_REMEDY, is_url, parse_url

_TEXT = """\
# `kubetypes generate` builds the packages below. Commit them, and the locks in specs/.
format = {format}

# Without this line, the types are those that ship with kubetypes and need no network.
# With it, that release is downloaded, with its docstrings. To set it or move it:
# `kubetypes bump kubernetes VERSION`.
# kubernetes = "{kubernetes}"

{sources}\
# A source is a file, folder, glob, Helm chart or URL with CRDs or OpenAPI in it.
# One that has a version moves with `kubetypes bump NAME VERSION`:
#
# [sources.cnpg]
# version = "1.30.0"
# from = "{example}"

[packages.models]
output = {output}
# include = ["Deployment", "Cluster"]  # only these kinds, and what they need
# aliases = {{ "postgresql.cnpg.io" = "cnpg" }}  # a shorter module name

# Each feature adds code to the package. Delete those that your program does not use.
features = [{features}]
"""
_EXAMPLE = (
    "https://raw.githubusercontent.com/cloudnative-pg/cloudnative-pg"
    "/v{version}/releases/cnpg-{version}.yaml"
)
_VERSION = re.compile(r"(?<![\d.])\d+\.\d+\.\d+(?!\.?\d)")


def write_starter(file: Path, locations: Sequence[str], output: Path | None) -> None:
    folder = file.parent
    if output and folder.resolve().is_relative_to(output.resolve()):
        raise UserError(f"-o {output}: {OWN_FOLDER}")
    text = _TEXT.format(
        format=FORMAT,
        kubernetes=embedded_lock().release,
        sources="".join(_source_tables(locations, folder)),
        example=_EXAMPLE,
        features=", ".join(map(_quoted, FEATURES)),
        output=_quoted(_from_folder(str(output), folder) if output else "models"),
    )
    try:
        content = text.encode()
        folder.mkdir(parents=True, exist_ok=True)
        with file.open("xb") as stream:
            stream.write(content)
    except UnicodeEncodeError:
        raise UserError(
            "a config cannot hold a path that is not UTF-8; rename it"
        ) from None
    except FileExistsError as error:
        raise UserError(
            f"{error.filename} already exists; edit it, or move it away to start afresh"
        ) from None
    except OSError as error:
        with suppress(OSError):
            file.unlink()
        raise UserError(f"cannot write {file}: {error.strerror}") from None


def _source_tables(locations: Sequence[str], folder: Path) -> Iterator[str]:
    taken = {"kubernetes"}
    for location in dict.fromkeys(locations):
        place, version = _setting(location, folder)
        name = stem = _name(place)
        number = 1
        while name in taken:
            number += 1
            name = f"{stem}-{number}"
        taken.add(name)
        yield f"[sources.{name}]\n"
        if version:
            yield f"version = {_quoted(version)}\n"
        yield f"from = {_quoted(place)}\n\n"


def _setting(location: str, folder: Path) -> tuple[str, str]:
    """A source's `from` and `version`. A version in a URL becomes {version}."""
    if location == STDIN:
        raise UserError("a config cannot name standard input; save it to a file first")
    if location.startswith(CLUSTER):
        return location, ""
    if not is_url(location):
        find_files(location, Path())
        return _from_folder(location, folder), ""
    url = parse_url(location)
    if url.holds_password or url.may_hold_token:
        secret = "a password" if url.holds_password else "what may be a token"
        raise UserError(
            f"the address of {url.public} holds {secret}, and a config is for"
            f" committing; {TOKEN_REMEDY}. If it is no secret, add it to the config"
            " by hand"
        )
    location = location.partition("#")[0]
    versions = set(_VERSION.findall(url.path))
    if len(versions) != 1:
        return location, ""
    path = _VERSION.sub("{version}", url.path)
    return location.replace(url.path, path, 1), versions.pop()


def _from_folder(location: str, folder: Path) -> str:
    """A config's paths start at its own folder."""
    if location.startswith("~"):
        return location
    relative = Path(os.path.relpath(location, folder))
    is_elsewhere = os.path.isabs(location) and relative.parts[:1] == ("..",)
    return (Path(location) if is_elsewhere else relative).as_posix()


def _name(place: str) -> str:
    """`cnpg` for `.../cnpg-{version}.yaml`, and `crds` for `crds/*.yaml`."""
    for part in reversed(PurePosixPath(place.partition("?")[0]).parts):
        stem = re.sub(r"v?\{version\}", "", part).partition(".")[0]
        if words := re.findall("[a-z0-9]+", stem.lower()):
            return "-".join(words)
    return "crds"


def _quoted(text: str) -> str:
    return tomlkit.string(text).as_string()
