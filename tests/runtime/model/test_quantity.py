import decimal
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from k8s_models import parse_quantity

from tests.runtime.model.quantities import AMOUNTS, MALFORMED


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
