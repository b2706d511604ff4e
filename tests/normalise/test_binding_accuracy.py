"""How many true copies bind, and that nothing else does. -s shows the figures."""

import json
from collections import Counter

import pytest

from kubetypes.graph import Ref, innermost
from kubetypes.lock import embedded_lock
from kubetypes.normalise.binding import bind
from kubetypes.normalise.binding.other_releases import unknown_to_releases
from kubetypes.normalise.overrides import Overrides
from kubetypes.readers.built_in_types import built_in_id
from kubetypes.readers.gather import Gatherer
from kubetypes.sources.documents import Document, parse
from tests.support.generating import REPO
from tests.support.schemas import array, crd, obj
from tests.support.upstream import OPERATORS, swagger

pytestmark = pytest.mark.upstream


def bound(documents):
    gatherer = Gatherer()
    for document in documents:
        gatherer.add(document)
    return bind(gatherer.finish().custom, embedded_lock().graph, Overrides(), {})


def children(struct, graph):
    for field in struct.fields:
        held = innermost(field.type)
        if isinstance(held, Ref) and held.id in graph:
            yield field.wire, graph[held.id]


def score(struct, graph, truth, label, tally):
    """`truth` is the built-in type that the struct copies. Returns whether it fits."""
    built_in = embedded_lock().graph
    truth = truth or label(struct)
    fits = truth is not None and not unknown_to_releases(struct, truth)
    twins = dict(children(truth, built_in)) if truth else {}
    for wire, child in children(struct, graph):
        if child.inline:
            child_fits = score(child, graph, twins.get(wire), label, tally)
            fits &= child_fits or wire not in twins
    if struct.same_as and (truth is None or struct.same_as != truth.id):
        tally[f"false: {struct.origin} as {struct.same_as}"] += 1
    elif fits:
        tally["bound" if struct.same_as else "missed"] += 1
    return fits


def tally_of(graph, label):
    tally = Counter()
    for root in graph.values():
        if not root.inline:
            score(root, graph, None, label, tally)
    return tally


def assert_accurate(tally, least):
    print(dict(tally))
    assert tally.keys() <= {"bound", "missed"}
    assert tally["bound"] >= least * tally.total() > 0


def test_nine_operators():
    lines = (REPO / "tests/data/operator-origins.txt").read_text().splitlines()
    rows = [line.split() for line in lines if not line.startswith("#")]
    by_name = {struct.name: struct for struct in embedded_lock().graph.values()}
    tally = Counter()
    for folder in OPERATORS.glob("*/crds"):

        def label(struct, operator=folder.parent.name):
            shape = "{" + ",".join(field.wire for field in struct.fields) + "}"
            for owner, name, *ends in rows:
                if owner == operator and (
                    struct.origin.endswith(tuple(ends)) or shape in ends
                ):
                    return by_name[name]

        documents = [
            d for path in folder.iterdir() for d in parse(path.read_bytes(), path.name)
        ]
        tally += tally_of(bound(documents), label)
    assert_accurate(tally, 0.98)


def inlined(schema, definitions, described):
    """As controller-gen does it: a field's description replaces its type's."""
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        short = name.rpartition(".")[2]
        special = {
            "ObjectMeta": {"type": "object"},
            "IntOrString": {"x-kubernetes-int-or-string": True},
            "Quantity": {"x-kubernetes-int-or-string": True, "pattern": "[KMGTPE]i"},
        }
        schema = special.get(short, definitions[name]) | schema
        del schema["$ref"]
    result = {
        key: value for key, value in schema.items() if described or key != "description"
    }
    if "properties" in schema:
        properties = schema["properties"].items()
        result["properties"] = {
            k: inlined(v, definitions, described) for k, v in properties
        }
    for key in schema.keys() & {"items", "additionalProperties"}:
        result[key] = inlined(schema[key], definitions, described)
    return result


@pytest.mark.parametrize("version", ["1.30.0", "1.35.0"])
@pytest.mark.parametrize("described", [True, False])
def test_an_older_releases_types_under_a_name_that_says_nothing(version, described):
    """The truth here is known by construction."""
    definitions = json.loads(swagger(version).read_bytes())["definitions"]
    built_in = embedded_lock().graph
    tally = Counter()
    for name, definition in definitions.items():
        truth = built_in.get(built_in_id(name))
        if (
            not truth
            or truth.kind
            or truth.module not in ("core.v1", "apps.v1", "batch.v1")
        ):
            continue
        copy = inlined(definition, definitions, described)
        graph = bound([Document(crd(obj({"things": array(copy)})), name)])
        at_top = "Widget.spec.things[]"
        tally += tally_of(
            graph, lambda s, t=truth, at=at_top: t if s.origin == at else None
        )
    assert_accurate(tally, 0.98 if described else 0.9)
