"""`merge_patch`, against the algorithm of RFC 7386."""

import k8s_models as k8s
import pytest
from hypothesis import given
from hypothesis import strategies as st
from k8s_models import merge_patch
from k8s_models.apps.v1 import ControllerRevision
from k8s_models.core.v1 import Pod

from tests.support.json_values import typed

_keys = st.sampled_from("abc")
# A merge patch cannot give an object a null member.
_values = st.recursive(
    st.sampled_from([0, 1, True, False, "", "a"]),
    lambda inner: st.lists(inner | st.none(), max_size=2)
    | st.dictionaries(_keys, inner),
)
revisions = st.builds(
    ControllerRevision, revision=st.integers(0, 1), data=st.dictionaries(_keys, _values)
)


def applied(target, patch):
    if not isinstance(patch, dict):
        return patch
    result = dict(target) if isinstance(target, dict) else {}
    for key, value in patch.items():
        if value is None:
            result.pop(key, None)
        else:
            result[key] = applied(result.get(key), value)
    return result


@given(revisions, revisions)
def test_the_patch_turns_old_into_new_and_has_nothing_to_spare(old, new):
    patch, expected = merge_patch(old, new), typed(new.to_dict())
    assert typed(applied(old.to_dict(), patch)) == expected
    for key in patch.get("data", ()):
        less = {**patch, "data": {k: v for k, v in patch["data"].items() if k != key}}
        assert typed(applied(old.to_dict(), less)) != expected
    assert merge_patch(old, old) == {}


def test_removals_are_nulls_and_lists_are_whole():
    old = Pod.from_dict(
        {"metadata": {"labels": {"a": "1", "b": "2"}, "finalizers": ["a"]}, "extra": 1}
    )
    new = Pod.from_dict({"metadata": {"labels": {"b": "2"}, "finalizers": ["a", "b"]}})
    assert merge_patch(old, new) == {
        "metadata": {"labels": {"a": None}, "finalizers": ["a", "b"]},
        "extra": None,
    }


def test_true_is_not_one():
    old, new = (ControllerRevision(revision=1, data=[{"a": v}]) for v in (1, True))
    assert typed(merge_patch(old, new)) == typed({"data": [{"a": True}]})


@pytest.mark.parametrize("name", ["merge_patch", "json_patch", "strategic_merge_patch"])
def test_a_patch_shares_nothing_with_its_objects(name):
    cls, metadata = k8s.kind_class("v1", "Pod"), {"labels": {"a": "1"}}
    new = cls.from_dict({"metadata": metadata})
    patch = getattr(k8s, name)(cls(), new)
    (patch[0]["value"] if name == "json_patch" else patch["metadata"])["labels"].clear()
    assert new.to_dict()["metadata"] == metadata
