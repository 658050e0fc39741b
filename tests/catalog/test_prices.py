from contextlib import suppress
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from itinerary.catalog.prices import read_price
from itinerary.config import UserError


@pytest.mark.parametrize(
    ("text", "amount", "is_exact"),
    [
        ("€1.234,50", "1234.50", True),
        ("CHF 1'200.-", "1200", True),
        ("£21 per person per night", "21", True),
        ("£21 pp", "21", True),
        ("Free", "0", True),
        ("Free, guided tours £3", "0", False),
        ("€80-120", "100", False),
        ("de 55 à 125€", "90", False),
        ("from 150", "150", False),
        ("3 courses for €35", "35", False),
        ("£10.50 family, £4.00 adults", "4", False),
        ("$15 adults, $5 children", "15", False),
        ("single £50; double £80", "80", False),
    ],
)
def test_the_price_is_that_of_one_adult_or_room(text, amount, is_exact):
    price = read_price(text)
    assert (price.amount, price.is_exact) == (Decimal(amount), is_exact)


@pytest.mark.parametrize(
    "text",
    ["2 adults £45", "on request", "££", "£285 per week", "4 nights from £121", "free for children", "10:30-22:30"],
)
def test_anything_else_is_unknown(text):
    assert read_price(text) is None


def test_a_child_price_comes_with_its_last_age():
    price = read_price("Adults $16, seniors $12, children under 12 $8")
    assert (price.amount, price.child_amount, price.child_max_age) == (16, 8, 11)


@given(
    st.lists(st.sampled_from([*"0159.,-/€$ (", "adults ", "child ", "under ", "free", "EUR", " to ", "e"])) | st.text()
)
def test_no_text_gives_a_negative_price_or_a_crash(pieces):
    with suppress(UserError):
        price = read_price("".join(pieces))
        assert price is None or 0 <= price.amount <= 10**12
