"""tests/server/test_quantity.py proves the tables here on a real server."""

import decimal
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from k8s_models import parse_quantity

AMOUNTS = [
    ("1Gi", "1073741824"),
    ("1.5Ki", "1536"),
    ("0.1Ki", "102.4"),
    ("500m", "0.5"),
    ("1u", "0.000001"),
    ("100k", "100000"),
    ("1E", "1000000000000000000"),
    ("1E3", "1000"),
    ("+1e+3", "1000"),
    ("-.5", "-0.5"),
    ("1.", "1"),
    ("007", "7"),
    ("-0", "0"),
    (" 1 ", "1"),
    ("0.1n", "0.000000001"),
    ("-1e-100", "-0.000000001"),
    ("8Ei", "9223372036854775807"),
    ("-9Ei", "-9223372036854775807"),
    ("12345678901234567890.123456789", "12345678901234567890.123456789"),
    (2, "2"),
    (0.1, "0.1"),
    (1e-7, "0.0000001"),
]
MALFORMED = [
    *("", "1K", "1ki", "1 Gi", "1GB", "1e", "1e1.5", "1e3Ki", "1.5.5", "--1", "1\n"),
    *("1_000", "0x10", "\u0661", "NaN", "Infinity"),
]


@pytest.mark.parametrize(("quantity", "amount"), AMOUNTS)
def test_amounts_are_exact_in_any_decimal_context(quantity, amount):
    with decimal.localcontext(prec=2, traps=[decimal.Inexact, decimal.Rounded]):
        found = parse_quantity(quantity)
    assert type(found) is Decimal
    assert f"{found:f}" == amount


@pytest.mark.parametrize("quantity", [*MALFORMED, "Gi", ".", float("inf")])
def test_malformed_text_is_refused(quantity):
    with pytest.raises(ValueError, match="is not a quantity"):
        parse_quantity(quantity)


@pytest.mark.parametrize("value", [None, True, b"1"])
def test_other_types_are_refused(value):
    with pytest.raises(TypeError, match="a str, int, float or Decimal"):
        parse_quantity(value)


def test_absurd_sizes_are_bounded():
    for huge in ("1e999999999999", "1e" + "9" * 900, "9" * 10**6, 1 << 10**7):
        with pytest.raises(ValueError, match="more than 1000 digits"):
            parse_quantity(huge)
    assert parse_quantity("1e-999999999999") == Decimal("1e-9")
    assert parse_quantity("0e999999999999") == 0


@given(st.integers(-(10**40), 10**40))
def test_spellings_of_one_amount_agree(number):
    spellings = (number, f"{number}000m", f"{number}000000000n", f"{number}0e-1")
    assert set(map(parse_quantity, spellings)) == {number}
