"""The revision rises when the results change, and the repo's locks keep up with it."""

import pytest

from kubetypes.graph import class_of
from kubetypes.graph.words import words_of
from kubetypes.lock import read_lock
from kubetypes.normalise import REVISION
from kubetypes.normalise.overrides import Overrides
from kubetypes.normalise.passes import normalise
from kubetypes.readers.gather import gather
from kubetypes.sources.documents import Document, digest_of
from tests.normalise.rule_cases import CASES
from tests.support.generating import REPO
from tests.support.inlining import copy_of
from tests.support.invented_text import built_in, described, new_ending, other_words
from tests.support.schemas import array, crd, obj

MODULES = ("core.v1", "meta.v1", "apps.v1", "autoscaling.v2", "discovery.v1", "node.v1")
RESULTS = {
    2: "sha256:51e78c10b1f0d42deab436e57bfbcd80fef8f15c23d85dbd675c720c83b69eb6",
    3: "sha256:51e78c10b1f0d42deab436e57bfbcd80fef8f15c23d85dbd675c720c83b69eb6",
}
"""A digest of each revision's results. When the binder changes, add a line."""


@pytest.mark.parametrize("path", sorted(REPO.glob("specs/*.lock")), ids=str)
def test_the_locks_in_specs_are_of_this_revision(path):
    remedy = "run `make embed` and `kubetypes generate --update-pins`"
    assert read_lock(path).revision == REVISION, remedy


def sample_specs():
    """The rules' own cases, and most types as four sorts of generator copy them."""
    yield from (case.properties for case in CASES)
    structs = [
        struct
        for struct in built_in().values()
        if struct.module in MODULES
        if not struct.kind and not struct.name.endswith(("Spec", "Status"))
    ]
    yield {s.name[0].lower() + s.name[1:]: array(copy_of(s.id)) for s in structs}
    yield {words_of(s.name)[-1].lower(): copy_of(s.id) for s in structs}
    for reword in str, new_ending, other_words:
        yield {f"at{n}": described(s.id, reword) for n, s in enumerate(structs)}


def test_other_results_have_another_revision():
    documents = [
        Document(crd(obj(spec), group=f"sample{number}.io"), "sample")
        for number, spec in enumerate(sample_specs())
    ]
    graph = normalise(built_in(), gather(documents).custom, {}, Overrides())
    results = {id_: class_of(graph, id_).id for id_ in graph if graph[id_].inline}
    remedy = "raise REVISION, and add the new digest to RESULTS"
    assert digest_of(results) == RESULTS.get(REVISION), remedy
