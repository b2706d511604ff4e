"""The lock: a normalised graph as text, with the pins of what it was made from.

It is JSON with one field a line, and holds facts only, and no description.
"""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from ..errors import DamagedFile, UserError
from ..graph import Graph, refs_in
from ..graph.cel.passes import with_unknown_cel
from ..graph.go_facts import with_go_facts
from ..graph.records import Text, dump_structs, load_structs
from ..normalise.revision import REVISION
from ..sources.documents import digest_of
from ..sources.files import read_file

FORMAT = 2
MARK = "kubetypes-lock"


class Lock(NamedTuple):
    graph: Graph
    versions: Mapping[str, str]
    """From each source's name to its version."""
    pins: Mapping[str, str]
    """From each download's URL to the digest of its content."""
    inputs: str = ""
    """A digest of the settings and local sources that gave this graph."""
    revision: int = REVISION
    """That of the normaliser which chose its bindings."""
    verified: bool = True
    """False for a file of format 1, which has no checksum to show that it is whole."""
    spec_release: str | None = None
    """If a given spec has the built-in types: the release that their fields show."""
    lacks_deprecations: bool = False
    """Whether its graph dates from format 1, which did not record them."""

    @property
    def release(self) -> str:
        """The version of Kubernetes that was asked for. Empty for a given spec."""
        version = self.versions.get("Kubernetes", "")
        return version if version[:1].isdigit() else ""

    @property
    def server_release(self) -> str:
        """The release whose enums and rules apply. Empty if it is not known."""
        return self.release if self.spec_release is None else self.spec_release

    @property
    def full_graph(self) -> Graph:
        """With Go's facts for the release, which are never stored."""
        return with_go_facts(self.graph, self.server_release)


def dump_lock(lock: Lock, *, with_fingerprints: bool = False) -> str:
    """Only a lock that CRDs are bound against needs the fingerprints."""
    head = {
        MARK: FORMAT,
        "normaliser": lock.revision,
        "inputs": lock.inputs,
        "versions": dict(sorted(lock.versions.items())),
        "pins": dict(sorted(lock.pins.items())),
    }
    if lock.spec_release is not None:
        head["spec_release"] = lock.spec_release
    if lock.lacks_deprecations:
        head["lacks_deprecations"] = True
    text: Text = "fingerprint" if with_fingerprints else "why"
    structs = dump_structs(lock.graph.values(), text)
    checksum = digest_of(head | {"types": json.loads(structs)})
    opening = json.dumps(head | {"checksum": checksum}, indent=1).removesuffix("\n}")
    return f'{opening},\n "types": {structs}}}\n'


def is_lock(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as stream:
        return MARK.encode() in stream.read(200)


def read_head(path: Path) -> Lock:
    """The versions and pins of a lock that is known to be whole, without its graph."""
    data = json.loads(path.read_bytes().partition(b'"types"')[0] + b'"types": {}}')
    return Lock({}, data["versions"], data["pins"])


def read_lock(path: Path) -> Lock:
    try:
        data = json.loads(read_file(path))
        if data[MARK] not in (1, FORMAT):
            raise UserError(
                f"{path} is a lock of format {data[MARK]}, and this kubetypes reads"
                f" formats up to {FORMAT}; upgrade kubetypes"
            )
        graph = load_structs(data["types"])
        check_references(graph)
        lock = Lock(graph, dict(data["versions"]), dict(data["pins"]), data["inputs"])
        if data[MARK] == 1:
            return lock._replace(
                graph=with_unknown_cel(graph),
                revision=1,
                verified=False,
                lacks_deprecations=True,
            )
        # It is of the parsed content, so line ends and a BOM do not change it.
        if data.pop("checksum") != digest_of(data):
            raise ValueError("a line was lost or changed, as its checksum shows")
        return lock._replace(
            revision=data["normaliser"],
            spec_release=data.get("spec_release"),
            lacks_deprecations="lacks_deprecations" in data,
        )
    except (
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        RecursionError,
    ) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise DamagedFile(
            f"{path} is not a whole lock ({cause}); restore it from version control,"
            " or generate with --force, which may rename classes"
        ) from None


def check_references(graph: Graph) -> None:
    """Raises KeyError for an id that the graph lacks."""
    for struct in graph.values():
        held = [id_ for field in struct.fields for id_ in refs_in(field.type)]
        for id_ in (*held, struct.same_as or struct.id):
            if id_ not in graph:
                raise KeyError(id_)
