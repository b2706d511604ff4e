"""test_quantity_against_server.py proves that the server keeps this text."""

import decimal
import subprocess
import sys
from decimal import Decimal

import k8s_models as k8s
import pytest
from hypothesis import given
from hypothesis import strategies as st
from k8s_models import format_quantity, parse_quantity
from k8s_models.core.v1 import ContainerPort, EmptyDirVolumeSource, ResourceRequirements

from tests.support.generating import REPO


@pytest.mark.parametrize(
    ("amount", "binary", "text"),
    [
        (Decimal("0.5"), None, "500m"),
        (Decimal("1.10"), None, "1100m"),
        (Decimal("1E+3"), None, "1k"),
        (Decimal("-0"), None, "0"),
        (1e-9, None, "1n"),
        (2**30, None, "1Gi"),
        (-1536 * 2**20, None, "-1536Mi"),
        (128 * 10**6, None, "128M"),
        (128 * 10**6, True, "125000Ki"),
        (2**30, False, "1073741824"),
        (2000, True, "2k"),
        (2**63, True, "9223372036854775808"),
        (10**21, None, "1e21"),
        ("1024Mi", None, "1Gi"),
        ("1024", None, "1024"),
        ("1.5e3", None, "1500"),
        ("1Ki", False, "1024"),
    ],
)
def test_spellings(amount, binary, text):
    with decimal.localcontext(prec=2, traps=[decimal.Inexact, decimal.Rounded]):
        assert format_quantity(amount, binary=binary) == text


@given(
    st.decimals(-(10**12), 10**12, places=9)
    | st.builds(int.__lshift__, st.integers(-2000, 2000), st.integers(0, 70)),
    st.sampled_from([None, True, False]),
)
def test_parsing_gives_the_amount_back(amount, binary):
    assert parse_quantity(format_quantity(amount, binary=binary)) == amount


@pytest.mark.parametrize("amount", [Decimal(1) / 3, 0.1 + 0.2, "0.1n", "9Ei"])
def test_nothing_is_rounded(amount):
    with pytest.raises(ValueError, match="would round"):
        format_quantity(amount)


@pytest.mark.parametrize("text", ["NaN", "Infinity", "1e999999"])
def test_other_decimals_are_refused(text):
    with pytest.raises(ValueError, match="quantity"):
        format_quantity(Decimal(text))


def test_a_decimal_in_a_quantity_field_is_written_as_one():
    amounts = ResourceRequirements(
        limits={"cpu": Decimal("0.5"), "memory": Decimal(2**30)}
    )
    written = ResourceRequirements(limits={"cpu": "500m", "memory": "1Gi"})
    assert amounts.to_json() == written.to_json()
    assert amounts.to_yaml() == written.to_yaml()
    assert k8s.protobuf.encode(amounts) == k8s.protobuf.encode(written)
    assert k8s.overlay(ResourceRequirements(), {"limits": amounts.limits}) == written
    assert k8s.validate(amounts) == []
    assert EmptyDirVolumeSource(size_limit=Decimal(1000)).to_dict() == {
        "sizeLimit": "1k"
    }


def test_a_decimal_that_is_no_quantity_is_refused():
    third = ResourceRequirements(limits={"cpu": Decimal(1) / 3})
    for write in ResourceRequirements.to_dict, k8s.protobuf.encode:
        with pytest.raises(
            k8s.EncodeError, match=r"limits\.cpu: the server would round"
        ):
            write(third)
    with pytest.raises(k8s.EncodeError, match="outside a quantity field"):
        ContainerPort(container_port=Decimal(80)).to_dict()


def test_using_a_class_does_not_import_decimal():
    code = "import sys, k8s_models.core.v1 as v; v.Pod().to_json(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=REPO / "output")
    assert b"decimal" not in loaded and b"selectors.selector" not in loaded
