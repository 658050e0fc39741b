"""Repair by code, for a whole build or for one finding."""

import datetime as dt

from itinerary.config import UserError
from itinerary.trips.itinerary import Finding, Itinerary
from itinerary.trips.mend.remedies import BY_AGENT_ONLY, REMEDIES
from itinerary.trips.mend.workbench import Workbench
from itinerary.trips.settle import settle

_MOST_ROUNDS = 6
# The frame of the trip is mended before the days that hang on it.
_FIRST = {"stray_journey", "no_journey", "avoided_transport", "extra_nights"}


def mend(it: Itinerary, fresh: set[str] | None = None) -> None:
    """Moves, swaps or parks what does not fit, and settles. Locked items are never touched.

    With `fresh`, only the items of those ids may change, and their days are put in their best order.
    """
    bench = Workbench(it, kept=frozenset(item.id for item in it.items if fresh is not None and item.id not in fresh))
    settle(it, frozenset(item.date for item in it.items if fresh and item.id in fresh and item.kind != "hotel"))
    tried: set[tuple[str, dt.date | None]] = set()
    for _ in range(_MOST_ROUNDS):
        due = [finding for finding in it.findings if _is_mendable(finding, bench)]
        due = [finding for finding in due if (finding.key, finding.date) not in tried]
        if not due:
            return
        for finding in _next_up(due):
            tried.add((finding.key, finding.date))
            bench.remedy(REMEDIES[finding.code], finding)
        bench.settle()


def apply_fix(it: Itinerary, finding_key: str) -> None:
    """The one-click fix of a finding. Unlike `mend`, it may move an item that the agent has edited."""
    finding = next((finding for finding in it.findings if finding.key == finding_key and finding.fix), None)
    if finding is None:
        raise UserError("That finding is gone, or has no one-click fix. Reload the page to see what is left.")
    bench = Workbench(it, chosen=finding.item_id, by_agent=True)
    bench.remedy(REMEDIES[finding.code], finding)
    bench.settle()


def _is_mendable(finding: Finding, bench: Workbench) -> bool:
    if finding.code not in REMEDIES or finding.code in BY_AGENT_ONLY or finding.key in bench.it.accepted:
        return False
    item = bench.item(finding.item_id)
    return item is None or bench.may_change(item)


def _next_up(due: list[Finding]) -> list[Finding]:
    """Holes are filled only once all else has found its place, and prices are weighed last."""
    last = {"no_bed", "no_meal", "must_do", "over_budget"}
    return (
        [finding for finding in due if finding.code in _FIRST]
        or [finding for finding in due if finding.code not in last]
        or sorted(due, key=lambda finding: finding.code == "over_budget")
    )
