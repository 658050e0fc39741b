import pytest

from itinerary.store import suppliers
from itinerary.store.suppliers import CityCount

pytestmark = pytest.mark.both_databases

ROWS = """kind,name,city,country,tags,latitude,longitude
hotel,Casa Azul,Évora,PT,pool,38,-8
eat,100% Azul,EVORA,,vegan,,
hotel,Lodge,Paris,US,pool,33,-95
hotel,Palais,Paris,FR,,48,2
hotel,Maison,Paris,FR,,50,4
"""


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ({"text": "AZUL evor"}, ["100% Azul", "Casa Azul"]),
        ({"text": "portugal pool"}, ["Casa Azul"]),
        ({"text": "azul", "kind": "restaurant"}, ["100% Azul"]),
        ({"text": "pool", "city": "paris"}, ["Lodge"]),
        ({"text": "%lodge_"}, ["Lodge"]),
        ({"text": "' or 1=1 --"}, ["100% Azul"]),
    ],
)
def test_search_finds_every_word_in_any_case(catalog, runtime, query, names):
    catalog.add(ROWS)
    assert [supplier.name for supplier in runtime.db.read(suppliers.search, **query).suppliers] == names


def test_cities_of_one_name_are_told_apart_by_country(catalog, runtime):
    catalog.add(ROWS)
    assert runtime.db.read(suppliers.cities, name="PARIS") == [
        CityCount("Paris", "FR", 49, 3, 2),
        CityCount("Paris", "US", 33, -95, 1),
    ]
    assert runtime.db.read(suppliers.cities, name="evora") == [CityCount("Évora", "PT", 38, -8, 2)]
    assert [one.name for one in runtime.db.read(suppliers.in_city, "Paris", "US")] == ["Lodge"]
    assert len(runtime.db.read(suppliers.in_city, "evora", "PT")) == 2


def test_pages_hold_every_supplier_once(catalog, runtime):
    catalog.add("kind,name,city\n" + "".join(f"hotel,Inn {number},Porto\n" for number in range(120)))
    pages = [runtime.db.read(suppliers.search, page=page) for page in (1, 2, 3)]
    assert [(page.total, page.has_next) for page in pages] == [(120, True), (120, True), (120, False)]
    assert len({supplier.id for page in pages for supplier in page.suppliers}) == 120
