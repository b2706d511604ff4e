"""The revision rises when the results change, and the repo's locks keep up with it."""

import pytest

from kubetypes.graph import class_of
from kubetypes.lock import read_lock
from kubetypes.normalise.overrides import Overrides
from kubetypes.normalise.passes import normalise
from kubetypes.normalise.revision import REVISION
from kubetypes.pipeline.built_in import embedded_lock
from kubetypes.readers.gather import gather
from kubetypes.sources.documents import Document, digest_of
from tests.support.generating import REPO
from tests.support.inlining import copy_of
from tests.support.schemas import array, crd, obj

RESULTS = {
    1: "sha256:66162df292bed67f771d98bf6645d69e92e2c99c5f50b4b9f90aba13d91b54a2",
}
"""A digest of each revision's results. Add a line; never change one."""


@pytest.mark.parametrize("path", sorted(REPO.glob("specs/*.lock")), ids=str)
def test_the_locks_in_specs_are_of_this_revision(path):
    remedy = "run `make embed` and `kubetypes generate --update-pins`"
    assert read_lock(path).revision == REVISION, remedy


def test_other_results_have_another_revision():
    built_in = embedded_lock().graph
    copies = {
        f"{struct.name[0].lower()}{struct.name[1:]}": array(copy_of(struct.id))
        for struct in built_in.values()
        if struct.module in ("core.v1", "meta.v1") and not struct.kind
    }
    custom = gather([Document(crd(obj(copies)), "copies")]).custom
    graph = normalise(built_in, custom, {}, Overrides())
    results = {id_: class_of(graph, id_).id for id_ in graph if graph[id_].home}
    remedy = "raise REVISION, and add the new digest to RESULTS"
    assert digest_of(results) == RESULTS.get(REVISION), remedy
