"""`repr` never shows what a Secret holds."""

import json

import k8s_models as k8s
import pytest
from k8s_models.apps.v1 import ControllerRevision
from k8s_models.core.v1 import ConfigMap, ObjectReference, Secret, SecretList

LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"
MANIFEST = {"apiVersion": "v1", "kind": "Secret", "stringData": {"pw": "hunter22"}}
SECRET = MANIFEST | {
    "metadata": {"name": "db", "annotations": {LAST_APPLIED: json.dumps(MANIFEST)}},
    "data": {"pw": "aHVudGVyMjI="},
    "stringdata": {"pw": "hunter22"},
}


class Credentials(Secret):
    pass


@pytest.mark.parametrize(
    "holder",
    [
        Secret.from_dict(SECRET),
        Secret.from_dict(SECRET).metadata,
        k8s.freeze(Credentials.from_dict(SECRET)),
        Secret(metadata={"name": "db", "annotations": {LAST_APPLIED: "hunter22"}}),
        SecretList(items=[{"metadata": {"name": "db"}, "data": {"pw": b"hunter22"}}]),
        k8s.Unstructured.from_dict(SECRET),
        ControllerRevision(revision=1, data=[SECRET]),
        k8s.watch_event(Secret, {"type": "ADDED", "object": SECRET}),
    ],
    ids=lambda holder: type(holder).__name__,
)
def test_values_are_hidden(holder):
    shown = repr(holder)
    assert "'db'" in shown and "<hidden>" in shown
    assert "hunter22" not in shown and "aHVudGVy" not in shown


def test_the_rest_is_shown():
    assert repr(Secret(data={"pw": b"a"}, type="Opaque")) == (
        "Secret(data={'pw': <hidden>}, type='Opaque')"
    )
    assert repr(ConfigMap(data={"a": "b"})) == "ConfigMap(data={'a': 'b'})"
    assert "'db'" in repr(ObjectReference(kind="Secret", name="db"))
    assert "'u'" in repr(ObjectReference(kind="Secret", uid="u"))


def test_a_password_that_looks_like_an_alias_stays_out_of_the_error():
    with pytest.raises(k8s.DecodeError, match="line 1, column 18") as caught:
        Secret.from_yaml("stringData: {pw: *hunter22}")
    assert "hunter22" not in str(caught.value)
