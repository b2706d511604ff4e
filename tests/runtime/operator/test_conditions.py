from datetime import UTC, datetime, timedelta
from types import MappingProxyType

import k8s_models as k8s
import pytest
from hypothesis import given
from hypothesis import strategies as st
from k8s_models import set_condition
from k8s_models.apps.v1 import Deployment, DeploymentCondition
from k8s_models.cnpg.v1 import Cluster
from k8s_models.core.v1 import ConfigMap, Pod, PodCondition, PodStatus
from k8s_models.meta.v1 import Condition

THEN = datetime(2020, 1, 1, tzinfo=UTC)
READY = {"type": "Ready", "status": "True", "reason": "Up"}

updates = st.fixed_dictionaries(
    {"type": st.sampled_from("AB"), "status": st.sampled_from(["True", "False"])},
    optional={
        "reason": st.sampled_from(["", "R"]),
        "message": st.sampled_from(["", "m"]),
        "observed_generation": st.integers(0, 1),
    },
)


@given(st.lists(updates, max_size=8))
def test_the_time_moves_only_with_the_status(steps):
    cluster, pod, plain = k8s.default(Cluster), Pod(), {"spec": {}}
    last, since = {}, {}
    for count, step in enumerate(steps):
        now, name = THEN + timedelta(count), step["type"]
        said = {key: value for key, value in step.items() if value}
        for target in cluster, pod, plain:
            assert set_condition(target, now=now, **step) is (last.get(name) != said)
        if last.get(name, {}).get("status") != step["status"]:
            since[name] = now
        last[name] = said
        for target in cluster, pod, Pod.from_dict(plain):
            found = target.status.conditions
            assert [(c.type, c.last_transition_time) for c in found] == [*since.items()]
            assert all(
                getattr(c, k) == v for c in found for k, v in last[c.type].items()
            )


def test_each_holder_gets_its_own_class():
    bare, status, deployment, plain = [], PodStatus(), Deployment(), {}
    for holder in bare, status, deployment, plain:
        assert set_condition(holder, **READY) and not set_condition(holder, READY)
    assert type(bare[0]) is Condition and k8s.validate(bare[0]) == []
    assert abs(datetime.now(UTC) - bare[0].last_transition_time) < timedelta(hours=1)
    assert type(status.conditions[0]) is PodCondition
    assert type(deployment.status.conditions[0]) is DeploymentCondition
    assert plain["conditions"][0].keys() == {*READY, "message", "lastTransitionTime"}


def test_a_bare_list_goes_by_the_condition():
    for condition in READY, PodCondition(**READY), k8s.partial(Condition, **READY):
        conditions = []
        assert set_condition(conditions, condition)
        assert set_condition(conditions, type="Other", status=False)
        assert [*map(type, conditions)] == [type(condition)] * 2
        assert conditions[0] != condition


def test_a_given_time_counts_only_at_a_transition():
    conditions, later = [], THEN + timedelta(1)
    set_condition(conditions, Condition(**READY, message="", last_transition_time=THEN))
    assert not set_condition(conditions, **READY, last_transition_time=later)
    assert set_condition(conditions, **READY, message="m", last_transition_time=later)
    assert conditions[0].last_transition_time == THEN
    zero = k8s.default(Condition).last_transition_time
    set_condition(conditions, READY, status=False, last_transition_time=zero, now=later)
    assert conditions[0].last_transition_time == later


def test_a_kinds_own_fields_stay_until_given():
    old = DeploymentCondition(**READY, last_update_time=THEN)
    conditions = [old]
    assert set_condition(conditions, type="Ready", status="True")
    assert (conditions[0].reason, conditions[0].last_update_time) == (None, THEN)
    assert old.reason == "Up"
    assert set_condition(
        conditions, conditions[0], last_update_time=THEN + timedelta(1)
    )


def test_an_unstructured_object():
    thing = k8s.from_dict({"apiVersion": "a.io/v1", "kind": "A"}, unknown="keep")
    assert set_condition(thing, READY, now=THEN)
    moved = {"lastTransitionTime": "2020-01-01T00:00:00Z"}
    assert thing.to_dict()["status"] == {"conditions": [READY | moved]}


def test_mistakes_are_refused():
    patch = {}
    with pytest.raises(ValueError, match="needs a status"):
        set_condition(patch, type="Ready")
    assert patch == {}
    with pytest.raises(TypeError, match="did you mean 'message'"):
        set_condition(Pod(), **READY, mesage="")
    for holder in None, ConfigMap(), MappingProxyType({}), ["a"], {"conditions": "a"}:
        with pytest.raises(TypeError, match="conditions"):
            set_condition(holder, READY)
    with pytest.raises((AttributeError, TypeError), match="frozen"):
        set_condition(k8s.freeze(Pod()), READY)
