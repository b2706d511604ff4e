"""What mypy makes of the generic functions in the package root."""

from mypy import api

from tests.support.generating import REPO

# With --strict, an ignore that hides no error is an error itself.
USES = """
from decimal import Decimal
from typing import Literal, assert_type

import k8s_models as k8s
from k8s_models.meta.v1 import APIGroup, Status

class Special(Status): ...

k8s.merge_from(Status(), Status())
k8s.merge_from(Status(), Special())
k8s.merge_from(Special(), Status())
k8s.merge_from(Status(), k8s.default(APIGroup))  # type: ignore
k8s.merge_patch(Status(), Status())
k8s.merge_patch(Status(), k8s.default(APIGroup))  # type: ignore
assert_type(k8s.parse_quantity("1Gi"), Decimal)

event = k8s.watch_event(Status, b"")
event.object  # type: ignore[union-attr]
if event.type != "BOOKMARK":
    assert_type(event.object, Status)
    assert_type(event.type, Literal["ADDED", "MODIFIED", "DELETED"])
"""


def test_mypy_rejects_mixed_classes_and_narrows_events(tmp_path, monkeypatch):
    monkeypatch.setenv("MYPYPATH", str(REPO / "output"))
    monkeypatch.chdir(tmp_path)
    report, _, status = api.run(["--strict", "-c", USES])
    assert status == 0, report
