"""The binder on 164 public projects, against model-labelled truth. -s shows figures."""

import tarfile
from collections import Counter, defaultdict
from zlib import crc32

import pytest

from kubetypes.graph import struct_in
from kubetypes.graph.description_fingerprints import fingerprint_of
from kubetypes.graph.paths import keys_of
from kubetypes.lock import embedded_lock
from kubetypes.normalise.binding import bind
from kubetypes.normalise.overrides import Overrides
from kubetypes.readers.gather import gather
from kubetypes.sources.documents import parse
from tests.support.generating import REPO
from tests.support.upstream import SHARED

pytestmark = pytest.mark.upstream

LARGE_TYPES = ["PodSpec", "Volume", "Container", "PersistentVolumeClaimSpec"]


def rows(name):
    lines = (REPO / "tests/data" / name).read_text().splitlines()
    return [line.partition("#")[0].split() for line in lines if line[0] != "#"]


@pytest.fixture(scope="module")
def projects():
    """Each project's structs, once bound."""
    documents = defaultdict(list)
    with tarfile.open(SHARED / "catalog.tar.xz") as archive:
        for member in archive:
            if member.isfile() and member.name.endswith(".yaml"):
                project = "/".join(member.name.removeprefix("./").split("/")[:2])
                content = archive.extractfile(member).read()
                documents[project] += parse(content, member.name)
    assert len(documents) == 164
    return {
        project: bind(gather(found).custom, embedded_lock().graph, Overrides(), {})
        for project, found in documents.items()
    }


def part_of(project):
    """A quarter was held out while the rules were written, less one known fault."""
    is_held_out = crc32(project.encode()) % 4 == 0 and project != "openshift/hive"
    return "held out" if is_held_out else "tuned on"


def outermost_copies(graph):
    bound = [struct for struct in graph.values() if struct.same_as]
    inner = {struct_in(field.type) for struct in bound for field in struct.fields}
    return [struct for struct in bound if struct.id not in inner]


def is_self_evident(struct):
    """It has each of the type's several fields, described word for word."""
    original = embedded_lock().graph[struct.same_as]
    ours, theirs = (
        [(field.wire, fingerprint_of(field)) for field in each.fields]
        for each in (struct, original)
    )
    return ours == theirs and len(ours) > 1


def test_nothing_is_bound_falsely(projects):
    true = {(id_, key) for id_, *keys in rows("catalog-copies.txt") for key in keys}
    false, tally = [], Counter()
    for project, graph in projects.items():
        for struct in outermost_copies(graph):
            tally[part_of(project)] += 1
            label = struct.same_as, keys_of(struct.origin)[-1]
            if not is_self_evident(struct) and label not in true:
                false.append((project, struct.origin, struct.same_as))
    print("outermost copies:", dict(tally))
    assert false == []
    assert tally.total() > 4700


def resembling(projects, name):
    """The structs that have most of a built-in type's fields, and few others."""
    theirs = {field.wire for field in embedded_lock().graph[f"core.v1.{name}"].fields}
    for project, graph in projects.items():
        for struct in graph.values():
            ours = {field.wire for field in struct.fields}
            shared = len(ours & theirs)
            if shared >= max(0.6 * len(theirs), 0.8 * len(ours)):
                yield project, struct


def test_every_affinity_binds(projects):
    classes = Counter(struct.same_as for _, struct in resembling(projects, "Affinity"))
    print(dict(classes))
    assert classes.keys() == {"core.v1.Affinity"}


def test_the_large_types_bind(projects):
    own = {tuple(row) for row in rows("catalog-lookalikes.txt")}
    tally = Counter()
    for name in LARGE_TYPES:
        for project, struct in resembling(projects, name):
            if (
                project,
                name,
                keys_of(struct.origin)[-1],
            ) in own and not struct.same_as:
                continue
            if struct.same_as != "core.v1.EphemeralContainer":
                is_bound = struct.same_as == f"core.v1.{name}"
                tally[part_of(project), name, "bound" if is_bound else "missed"] += 1
    print(*sorted(tally.items()), sep="\n")
    missed = sum(count for key, count in tally.items() if "missed" in key)
    assert missed <= 0.02 * tally.total()
