"""Saving a trip's item to the catalog."""

from itinerary.trips.itinerary import Item
from itinerary.trips.listing import Listing, Supplier


def supplier_from(item: Item) -> Supplier:
    """The item's facts, with nothing of its trip. Saving it changes the supplier that it came from, if any."""
    return Supplier(
        **item.model_dump(include=set(Listing.model_fields)),
        id=item.supplier_id if item.source == "catalog" else "",
        kind="restaurant" if item.kind == "meal" else item.kind,
    )
