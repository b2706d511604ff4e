"""A random structural schema generates, and random instances of it round-trip."""

import base64
import copy
from datetime import UTC

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.checkers import all_classes, assert_round_trips, passes
from tests.support.generating import generate
from tests.support.schemas import array, crd, obj

OPEN = "x-kubernetes-preserve-unknown-fields"
AWKWARD = """
    class from self list str int dict bytes datetime toDict to_dict door getDoor
    doorOrEmpty ensureDoor podIP podIp pod_ip _x __init__ _open 3d a.b a-b $ref é 漢字
    Model Any json_field meta_v1 metadata kind KIND y null << None
    classVar classVariables
""".split()  # noqa: SIM905

keys = st.sampled_from(AWKWARD) | st.text(max_size=6)
integers = st.integers(-(2**63), 2**63 - 1)
numbers = st.floats(-1e9, 1e9) | integers
anything = st.recursive(
    st.none() | st.booleans() | numbers | st.text(),
    lambda inner: st.lists(inner, max_size=3)
    | st.dictionaries(keys, inner, max_size=3),
    max_leaves=5,
)
times = st.datetimes(timezones=st.just(UTC)).map(lambda moment: moment.isoformat())

# Each strategy below draws a schema, paired with a strategy for its instances.
scalars = st.sampled_from(
    [
        ({"type": "string"}, st.text()),
        ({"type": "integer"}, integers),
        ({"type": "number"}, numbers),
        ({"type": "boolean"}, st.booleans()),
        ({"type": "string", "format": "date-time"}, times),
        (
            {"type": "string", "format": "byte"},
            st.binary().map(base64.b64encode).map(bytes.decode),
        ),
        ({"x-kubernetes-int-or-string": True}, integers | st.text()),
        ({OPEN: True}, anything),
        ({"type": "object", OPEN: True}, st.dictionaries(keys, anything, max_size=2)),
    ]
) | st.lists(st.text(), min_size=1, max_size=4).map(
    lambda values: (
        {"type": "string", "enum": values},
        st.sampled_from(values) | st.text(),
    )
)


@st.composite
def objects(draw, inner):
    fields = draw(st.dictionaries(keys, inner, min_size=1, max_size=8))
    properties = {
        key: {**schema, "description": draw(st.text()), "nullable": draw(st.booleans())}
        for key, (schema, _) in fields.items()
    }
    required = draw(st.lists(st.sampled_from(sorted(fields)), unique=True))
    values = {"undeclared": anything}
    values |= {key: instances | st.none() for key, (_, instances) in fields.items()}
    return obj(properties, required=required), st.fixed_dictionaries(
        {}, optional=values
    )


def containers(inner):
    return (
        objects(inner)
        | objects(inner).map(
            lambda pair: (
                {OPEN: True, "properties": pair[0]["properties"]},
                pair[1] | st.text() | numbers | st.lists(anything, max_size=2),
            )
        )
        | inner.map(lambda pair: (array(pair[0]), st.lists(pair[1], max_size=3)))
        | inner.map(
            lambda pair: (
                {"type": "object", "additionalProperties": pair[0]},
                st.dictionaries(keys, pair[1], max_size=3),
            )
        )
    )


def test_random_schemas(tmp_path):
    folders = []

    @settings(max_examples=25)
    @given(objects(st.recursive(scalars, containers, max_leaves=8)), st.data())
    def check(pair, data):
        schema, instances = pair
        folders.append(tmp_path / f"case_{len(folders)}")
        package = generate(folders[-1], crd(schema))
        cls = package.kind_class("example.com/v1", "Widget")
        assert cls in set(all_classes(package))
        for spec in data.draw(st.lists(instances, min_size=3, max_size=3)):
            document = {"apiVersion": "example.com/v1", "kind": "Widget", "spec": spec}
            assert_round_trips(cls, document)
            assert copy.deepcopy(cls.from_dict(document)).to_dict() == document

    check()
    # One run of each checker covers every case, once their modules share a package.
    package = folders[0] / "models"
    for folder in folders[1:]:
        (folder / "models/example_com").rename(package / folder.name)
    passes("black", "--check", "--diff", "--fast", *package.glob("[ce]*"))
    passes("mypy", "--strict", "models", cwd=folders[0])
