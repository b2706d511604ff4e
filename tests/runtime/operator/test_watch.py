"""`watch_event`. test_clients.py reads a real server's events."""

import json
import pickle

import k8s_models as k8s
import pytest
from k8s_models.core.v1 import Pod

from tests.support.generating import generate
from tests.support.schemas import STRING, crd, obj

POD = {"apiVersion": "v1", "kind": "Pod", "metadata": {"resourceVersion": "7"}}
GONE = {"kind": "Status", "code": 410, "reason": "Expired", "message": "too old"}


@pytest.mark.parametrize("type_", ["ADDED", "MODIFIED", "DELETED"])
@pytest.mark.parametrize("cls", [Pod, k8s.Resource])
def test_a_change_is_read_from_text_bytes_or_json(cls, type_):
    event = {"type": type_, "object": POD}
    line = json.dumps(event) + "\n"
    for form in (event, line, line.encode()):
        expected = k8s.WatchChange(type_, Pod.from_dict(POD), "7")
        assert k8s.watch_event(cls, form) == expected


def test_a_bookmark_has_no_object():
    notes = {"k8s.io/initial-events-end": "true"}
    body = {**POD, "metadata": {"resourceVersion": "9", "annotations": notes}}
    event = k8s.watch_event(Pod, {"type": "BOOKMARK", "object": body}, strict=True)
    assert event == k8s.WatchBookmark("BOOKMARK", "9", notes)


@pytest.mark.parametrize("event", [{"type": "ERROR", "object": GONE}, GONE])
def test_an_error_is_raised(event):
    with pytest.raises(k8s.WatchError, match="410 Expired: too old") as raised:
        k8s.watch_event(Pod, event)
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.code, error.reason, error.status) == (410, "Expired", GONE)


def test_a_package_without_status_reports_errors(tmp_path):
    package = generate(tmp_path, crd(obj({"a": STRING})))
    with pytest.raises(package.UnknownKind):
        package.kind_class("v1", "Status")
    widget = package.kind_class("example.com/v1", "Widget")
    with pytest.raises(package.WatchError, match="410"):
        package.watch_event(widget, {"type": "ERROR", "object": GONE})


def added(**changes):
    return {"type": "ADDED", "object": POD | changes}


@pytest.mark.parametrize(
    ("event", "message"),
    [
        ('{"type": "ADD', "invalid JSON"),
        ("[]", "expected an object"),
        ({"type": ["ADDED"]}, "type: expected one of ADDED"),
        ({"type": "ERROR"}, "object: expected an object, got null"),
        (added(kind="Service"), "object.kind: expected 'Pod'"),
        (added(metadata=[]), "object.metadata: expected an object"),
        (added(metadata={"resourceVersion": 7}), "object.metadata.resourceVersion: "),
        (added(spec={"priority": "1"}), "object.spec.priority: expected an integer"),
        (added(spek={}), "object.spek: Pod has no such field"),
    ],
)
def test_a_malformed_event_gives_its_path(event, message):
    with pytest.raises(k8s.DecodeError, match=message):
        k8s.watch_event(Pod, event, strict=True)
