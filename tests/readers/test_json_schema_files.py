"""The files that kubeconform's converter makes of CRDs."""

from kubetypes.graph.rules import OPEN
from kubetypes.readers.crd import crd_of_json_schema
from kubetypes.readers.gather import gather
from tests.support.schemas import INTEGER, STRING, obj

SEALED = {"additionalProperties": False}


def test_what_the_converter_added_is_undone():
    fields = {
        "properties": STRING,
        "port": {"oneOf": [STRING, INTEGER]},
        "free": obj({"a": STRING}, **{OPEN: True}) | SEALED,
    }
    default = {"properties": "p"}
    spec = obj(fields | SEALED, default=default | SEALED) | SEALED
    crd = crd_of_json_schema(obj({"spec": spec}), "a.json", "a.io", "v1", "Ship")
    graph = gather([crd]).custom
    read = graph["a.io/v1:Ship.spec"]
    assert {field.wire for field in read.fields} == fields.keys()
    assert read.field("port").type.primitive == "int-or-string"
    assert graph["a.io/v1:Ship"].field("spec").type.rules["default"] == default
    assert OPEN in graph["a.io/v1:Ship.spec.free"].rules
