"""What the agent does about findings: fix them, live with them, or confirm the facts that they doubt."""

from collections.abc import Collection

from itinerary.config import UserError
from itinerary.trips.itinerary import Finding, Itinerary
from itinerary.trips.mend import apply_fix, mend


def fix(it: Itinerary, key: str) -> str:
    finding = _find(it, key)
    apply_fix(it, key)
    return f"Fixed: {finding.message}"


def fix_all(it: Itinerary) -> str:
    """As a build mends a plan, so edited and booked items are left alone."""
    before = len(it.to_fix)
    mend(it)
    if len(it.to_fix) >= before:
        raise UserError("None of these can be fixed without your decision. Take them one by one.")
    return f"Fixed {before - len(it.to_fix)} of {before} findings"


def accept(it: Itinerary, key: str) -> str:
    finding = _find(it, key)
    if finding.severity != "warning" or finding.fact:
        raise UserError("Only a warning can be left as it is.")
    it.accepted.append(key)
    return f"Left as it is: {finding.message}"


def reopen(it: Itinerary) -> str:
    it.accepted = []
    return "Brought back the warnings that were left as they are"


def confirm(it: Itinerary, keys: Collection[str]) -> str:
    """Takes the keys of the findings whose facts the agent has checked."""
    by_id = {item.id: item for item in it.items}
    checked = [(by_id[finding.item_id], finding.fact) for finding in it.to_verify if finding.key in keys]
    for item, fact in checked:
        if fact and fact not in item.verified:
            item.verified.append(fact)
    names = {item.name for item, _ in checked}
    return f"Confirmed the facts of {names.pop()}" if len(names) == 1 else f"Confirmed {len(checked)} facts"


def confirm_all(it: Itinerary, of: str = "") -> str:
    """`of` narrows it to one item's id, or to one kind of fact."""
    return confirm(it, {finding.key for finding in it.to_verify if of in ("", finding.item_id, finding.fact)})


def _find(it: Itinerary, key: str) -> Finding:
    for finding in it.findings:
        if finding.key == key:
            return finding
    raise UserError("That finding is no longer there.")
