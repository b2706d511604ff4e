"""What `without_server_fields` gives can be applied, and created anew."""

import k8s_models as k8s
import pytest

from tests.support.cluster import APPLY, content, everyday_objects, named, path_of, send

pytestmark = pytest.mark.server


@pytest.mark.parametrize("first", everyday_objects(), ids=lambda value: value["kind"])
def test_a_live_object_can_be_applied_and_copied(server, first):
    cls = k8s.kind_class(first["apiVersion"], first["kind"])
    collection = path_of(cls, None, first["metadata"].get("namespace", "default"))
    path = f"{collection}/{first['metadata']['name']}"
    send(server, "POST", collection, first)
    if cls.KIND == "Pod":
        binding = {"metadata": first["metadata"], "target": {"name": "a-node"}}
        send(server, "POST", f"{path}/binding", binding)
    live = send(server, "GET", path)
    clean = k8s.without_server_fields(cls.from_dict(live)).to_dict()
    assert live["metadata"]["uid"] not in str(clean)
    assert "a-node" not in str(clean)
    applied = send(server, "PATCH", f"{path}?fieldManager=me", clean, APPLY)
    assert content(applied) == content(live)
    # The original still holds its addresses and ports.
    send(server, "POST", collection, named(clean))
