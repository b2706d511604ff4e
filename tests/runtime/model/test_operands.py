"""A dict or an `Unstructured` gives the same result as an object of its kind."""

import k8s_models as k8s
import pytest
from k8s_models.core.v1 import Pod
from k8s_models.meta.v1 import ObjectMeta

FORMS = [dict, k8s.Unstructured.from_dict, Pod.from_dict]


def pod(*names, **metadata):
    spec = {"containers": [{"name": name, "tty": False} for name in names]}
    return {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec}


@pytest.mark.parametrize("first", FORMS)
@pytest.mark.parametrize("second", FORMS)
def test_two_operands(first, second):
    old, new = pod("a", "b"), pod("b", "c")
    for compare in (
        k8s.json_patch,
        k8s.strategic_merge_patch,
        k8s.merge_patch,
        k8s.drift,
    ):
        expected = compare(Pod.from_dict(old), Pod.from_dict(new))
        assert compare(first(old), second(new)) == expected
    assert k8s.overlay(first(pod("a")), second(pod("b"))) == first(pod("b", "a"))


@pytest.mark.parametrize("form", FORMS)
def test_server_fields_are_cleared_in_the_form_given(form):
    live = pod("a", name="a", uid="1")
    live["spec"]["nodeName"] = "chosen-by-the-scheduler"
    assert k8s.without_server_fields(form(live)) == form(pod("a", name="a"))


def test_a_custom_resource_takes_no_strategic_patch_in_any_form():
    cluster = {"apiVersion": "postgresql.cnpg.io/v1", "kind": "Cluster"}
    with pytest.raises(TypeError, match="use json_patch"):
        k8s.strategic_merge_patch(k8s.Unstructured.from_dict(cluster), cluster)


def test_a_partial_with_no_kind_takes_that_of_the_base():
    base = k8s.Unstructured.from_dict(pod("a"))
    layer = k8s.partial(k8s.Unstructured, metadata=ObjectMeta(name="b"))
    assert k8s.overlay(base, layer).to_dict() == pod("a", name="b")
