"""Packages that `--include` left without the classes that the helpers give."""

import pytest

from tests.support.checkers import assert_black_and_mypy, passes
from tests.support.generating import import_package, succeed

USES = """\
from decimal import Decimal
from typing import assert_type

from . import owner_reference
from .core.v1 import Container, NodeAffinity, Pod, ResourceRequirements
from .meta.v1 import LabelSelector, OwnerReference
from .selectors import Selector, label, place, require_nodes

db = (label("a") == "b") & ~(label("c") > 1)
assert_type(db, Selector)
assert_type(db.to_label_selector(), LabelSelector)
assert_type(require_nodes(db), NodeAffinity)
assert_type(place(Pod(), require_nodes(db)), Pod)
assert_type(owner_reference(Pod()), OwnerReference)
Container(name="a", resources=ResourceRequirements(limits={"cpu": Decimal(1)}))
"""


@pytest.mark.parametrize("kept", ["ConfigMap", "version"])
def test_a_cut_package_does_what_it_can(tmp_path, kept):
    succeed("generate", "-o", tmp_path / "models", "--include", kept)
    package = import_package(tmp_path / "models")
    selector = package.selectors.label("a").exists()
    assert package.selectors.matches(selector, {"a": ""})
    with pytest.raises(LookupError, match=r"--include meta\.v1\.LabelSelector"):
        selector.to_label_selector()
    conditions = []
    assert package.set_condition(conditions, type="Ready", status="True")
    assert conditions[0]["status"] == "True"
    assert_black_and_mypy(tmp_path / "models")


def test_mypy_knows_the_classes_that_are_there(tmp_path):
    succeed("generate", "-o", tmp_path / "models", "--include", "Pod")
    (tmp_path / "models/uses.py").write_text(USES)
    passes("mypy", "--strict", "-m", "models.uses", cwd=tmp_path)
