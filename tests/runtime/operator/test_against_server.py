"""What `owner_reference` and `set_condition` give, as the server takes it."""

from datetime import UTC, datetime

import pytest
from k8s_models import owner_reference, set_condition
from k8s_models.core.v1 import ConfigMap, ConfigMapList, Namespace
from k8s_models.meta.v1 import ObjectMeta
from k8s_models.policy.v1 import PodDisruptionBudget

pytestmark = pytest.mark.server


def create(server, obj):
    path = type(obj).url_path("default" if obj.NAMESPACED else None)
    status, reply = server.request("POST", path, obj.to_dict())
    assert status == 201, reply
    return type(obj).from_json(reply)


def test_the_server_keeps_a_reference_to_an_item_of_a_list(server):
    create(server, ConfigMap(metadata=ObjectMeta(name="owner")))
    path = ConfigMap.url_path("default") + "?fieldSelector=metadata.name%3Downer"
    [owner] = ConfigMapList.from_json(server.request("GET", path)[1]).items
    metadata = ObjectMeta(name="owned", owner_references=[owner_reference(owner)])
    stored = create(server, ConfigMap(metadata=metadata)).metadata
    assert stored.owner_references == metadata.owner_references


@pytest.mark.parametrize("cls", [PodDisruptionBudget, Namespace])
def test_it_says_changed_exactly_when_the_server_stores_a_change(server, cls):
    live = create(server, cls(metadata=ObjectMeta(name="conditions")))
    steps = [(False, "A", 1), (False, "A", 1), (False, "B", 1), (True, "B", 4)]
    for day, (holds, reason, since) in enumerate(steps, 1):
        now, version = (
            datetime(2020, 1, day, tzinfo=UTC),
            live.metadata.resource_version,
        )
        changed = set_condition(
            live, type="Ready", status=holds, reason=reason, now=now
        )
        path = live.url_path(subresource="status")
        status, reply = server.request("PUT", path, live.to_dict())
        assert status == 200, reply
        live = cls.from_json(reply)
        assert changed is (live.metadata.resource_version != version)
        assert live.status.conditions[0].last_transition_time.day == since
