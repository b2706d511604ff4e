"""Kubernetes' own spec."""

import pytest

from kubetypes.graph.release_tables import with_unpublished_types
from kubetypes.lock import embedded_lock
from kubetypes.readers.built_in_types import with_descriptions
from kubetypes.readers.gather import gather
from kubetypes.sources.documents import parse
from tests.support.upstream import swagger


def descriptions(graph):
    return {
        id_: (struct.description, [field.description for field in struct.fields])
        for id_, struct in graph.items()
    }


@pytest.mark.upstream
def test_the_embedded_lock_gains_the_descriptions_that_reading_its_spec_gives():
    embedded = embedded_lock()
    (spec,) = parse(swagger(embedded.release).read_bytes(), "swagger.json")
    read = with_unpublished_types(gather([spec]).built_in)
    assert descriptions(with_descriptions(embedded.graph, spec)) == descriptions(read)
