"""Whatever stands in a schema document, reading it ends in a graph or a message."""

import json
import random
from contextlib import suppress

import pytest

from kubetypes.errors import UserError
from kubetypes.graph import refs_in
from kubetypes.lock import embedded_lock
from kubetypes.readers.gather import gather
from kubetypes.sources.documents import Document
from tests.crd_checks.mistakes import slots
from tests.readers.swaggers import list_of, ref, resource, returns
from tests.support.schemas import STRING, array, crd, obj

SWAGGER = {
    "swagger": "2.0",
    "paths": {
        "/apis/a.io/v1/ships": returns("v1.ShipList"),
        "/apis/b.io/v1/yards": {"post": {"parameters": [{"schema": ref("v1.Yard")}]}},
    },
    "definitions": {
        "v1.Ship": resource(ref("v1.Spec")),
        "v1.ShipList": list_of("v1.Ship"),
        "v1.Yard": resource(ref("v1.Spec"), ("b.io", "v1", "Yard"), ("", "v1", "Yard")),
        "v1.Spec": obj({"a": ref("resource.Quantity"), "b": array(ref("v1.EnvVar"))}),
        "c.org.v1.Job": resource({"allOf": [ref("v1.EnvVar"), obj({"c": STRING})]}),
        "resource.Quantity": {"type": "string", "format": "quantity"},
        "io.k8s.api.core.v1.ExecAction": obj({"shell": STRING}),
    },
}
INSIDE = {"env": {"items": {"required": ["value"]}}, "own": STRING}
CRD = crd(
    obj(
        {
            "a": {"$ref": "core.v1.Container", "properties": INSIDE},
            "b": array({"allOf": [{"$ref": "meta.v1.Time"}]}, anyOf=[{"minItems": 1}]),
        }
    )
)
XRD = CRD | {
    "apiVersion": "apiextensions.crossplane.io/v1",
    "kind": "CompositeResourceDefinition",
    "spec": CRD["spec"]
    | {"scope": "LegacyCluster", "claimNames": {"kind": "C", "plural": "cs"}},
}
JUNK = [None, 7, "x", True, [], [7], [{}], {}, {"x": 7}, ref("v1.Ship"), ref("v1.Pod")]


@pytest.mark.parametrize("whole", [SWAGGER, CRD, XRD], ids=["swagger", "crd", "xrd"])
def test_any_value_in_any_place(whole):
    built_in, rng = embedded_lock().graph, random.Random(1)
    assert gather([Document(whole, "file")], built_in).custom
    for _ in range(200):
        data = json.loads(json.dumps(whole))
        holder, key = rng.choice([*slots(data)])
        holder[key] = rng.choice(JUNK)
        document = Document(data, "file")
        if document.is_crd or document.is_xrd or document.is_openapi:
            with suppress(UserError):
                found = gather([document], built_in)
                known = {*built_in, *found.built_in, *found.custom}
                for struct in found.custom.values():
                    assert {i for f in struct.fields for i in refs_in(f.type)} <= known
