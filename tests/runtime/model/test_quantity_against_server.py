"""`parse_quantity` and `format_quantity` against the server."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from k8s_models import format_quantity, parse_quantity
from k8s_models.autoscaling.v2 import HorizontalPodAutoscaler

from tests.runtime.model.quantities import AMOUNTS, MALFORMED

pytestmark = pytest.mark.server

_SUFFIXES = ["", *"numkMGTPE", *(f"{letter}i" for letter in "KMGTPE")]
# From 1000E on, the server prints a wrong suffix.
quantities = (
    st.tuples(
        st.from_regex(r"[-+]?([0-9]{1,3}\.?|[0-9]{0,2}\.[0-9]{1,25})", fullmatch=True),
        st.sampled_from(_SUFFIXES) | st.integers(-30, 30).map("e{}".format),
    ).map("".join)
    | st.integers(-(10**20), 10**20)
    | st.floats(-1e20, 1e20)
)


PATH = HorizontalPodAutoscaler.url_path("default", "quantity")


@pytest.fixture(scope="module", autouse=True)
def _autoscaler(server):
    target = {"apiVersion": "apps/v1", "kind": "Deployment", "name": "a"}
    spec = {"maxReplicas": 1, "scaleTargetRef": target}
    body = {"metadata": {"name": "quantity"}, "spec": spec}
    status, reply = server.request("POST", PATH.rpartition("/")[0], body)
    assert status == 201, reply


def server_reads(server, quantity):
    """The server's spelling of a quantity, or None if it refuses."""
    # The server neither checks nor rounds the amounts in this status.
    pods = {"metric": {"name": "a"}, "current": {"value": quantity}}
    patch = {"status": {"currentMetrics": [{"type": "Pods", "pods": pods}]}}
    status, reply = server.request(
        "PATCH", f"{PATH}/status?dryRun=All", patch, "application/merge-patch+json"
    )
    if status != 200:
        return None
    [metric] = HorizontalPodAutoscaler.from_json(reply).status.current_metrics
    return metric.pods.current.value


def amount_of(canonical):
    """The value of the server's spelling, worked out without the code under test."""
    number = canonical.rstrip("numkKMGTPEi")
    suffix = canonical.removeprefix(number)
    if suffix.endswith("i"):
        return Fraction(number) * 1024 ** " KMGTPE".index(suffix[0])
    return Fraction(number) * Fraction(1000) ** ("num kMGTPE".index(suffix or " ") - 3)


@pytest.mark.parametrize(("quantity", "amount"), AMOUNTS)
def test_the_table_of_amounts_is_true(server, quantity, amount):
    assert amount_of(server_reads(server, quantity)) == Fraction(amount)


@pytest.mark.parametrize("quantity", MALFORMED)
def test_the_server_refuses_what_we_call_malformed(server, quantity):
    assert server_reads(server, quantity) is None


@settings(max_examples=300)
@given(quantities)
def test_any_quantity_has_the_servers_amount(server, quantity):
    assert parse_quantity(quantity) == amount_of(server_reads(server, quantity))


@settings(max_examples=300)
@given(quantities, st.sampled_from([None, True, False]))
def test_the_server_keeps_formatted_text(server, quantity, binary):
    amount = parse_quantity(quantity)
    text = format_quantity(amount, binary=binary)
    assert server_reads(server, text) == text
    assert amount_of(text) == amount
