"""Merging upstream's fixtures and samples, which between them set every field."""

import copy
from contextlib import suppress

import k8s_models as k8s
import pytest

from tests.support.upstream import CNPG_SAMPLES, FIXTURES

pytestmark = pytest.mark.upstream


def examples():
    for path in sorted([*FIXTURES.glob("*.json"), *CNPG_SAMPLES.rglob("*.yaml")]):
        if "WatchEvent" not in path.name:  # It does not state its kind.
            with suppress(k8s.UnknownKind):
                yield from k8s.load_yaml(path.read_bytes())


def test_merging_with_nothing_or_with_an_equal_changes_nothing():
    originals = list(examples())
    assert len(originals) > 150
    for original in originals:
        target = k8s.default(type(original))
        for other in (original, copy.deepcopy(original), k8s.default(type(original))):
            k8s.merge_from(target, other)
            assert target == original
        assert k8s.merge_patch(target, copy.deepcopy(target)) == {}
