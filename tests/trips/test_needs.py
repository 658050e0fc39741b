import pytest

from itinerary.trips import needs
from itinerary.trips.brief import Brief
from itinerary.trips.listing import Listing


def party(**food):
    return Brief(adults=2, destinations=["Lisbon"], start_date="2031-06-05", nights=2, food=food)


def restaurant(*tags):
    return Listing(name="Sample Table", city="Lisbon", tags=list(tags))


@pytest.mark.parametrize("typed", ["nuts and shellfish", "Nuts & shellfish", "nuts/shellfish"])
def test_being_free_of_one_allergen_does_not_cover_another_in_the_same_answer(typed):
    brief = party(allergies=[typed])
    assert needs.suits_diet(brief, restaurant("seafood", "nut-free")) is False
    assert not needs.safe_for_allergies(brief, restaurant("nut-free"))
    assert needs.safe_for_allergies(brief, restaurant("nut-free", "shellfish-free"))


def test_not_applicable_is_no_allergy():
    assert needs.allergies(party(allergies=["N/A"])) == []


@pytest.mark.parametrize(
    "typed", [["2 vegetarians", "one gluten free"], ["Vegetarians and 1 coeliac"], ["one is veggie", "2x gluten-free"]]
)
def test_a_diet_is_understood_with_a_count_of_people(typed):
    brief = party(diets=typed)
    assert needs.suits_diet(brief, restaurant("vegetarian", "gluten-free")) is True
    assert needs.suits_diet(brief, restaurant("vegetarian")) is None


def test_vegetarians_are_kept_out_of_a_steakhouse():
    assert needs.suits_diet(party(diets=["2 vegetarians"]), restaurant("steakhouse")) is False
