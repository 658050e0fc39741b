"""Titles and summaries, made only from what is in the plan. The client's name is never among the words."""

from collections import Counter

from itinerary.planners.ranking import interests_met
from itinerary.planners.traits import traits_in, traits_of
from itinerary.trips.brief import Brief
from itinerary.trips.checks.wording import listed
from itinerary.trips.itinerary import Day, Item, Stop
from itinerary.trips.needs import is_must_do, mode_kind
from itinerary.trips.places import country_name, fold
from itinerary.trips.schedule.days import DayPlan, same_town
from itinerary.trips.schedule.travel import role_of

_NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_THEMES = {
    "beach": "the sea", "castle": "castles and palaces", "temple": "temples", "animal": "wildlife", "wine": "wine",
    "market": "markets", "science": "science", "garden": "gardens", "art": "art", "church": "churches",
    "craft": "crafts", "history": "history", "view": "views", "architecture": "architecture",
}  # fmt: skip
_OCCASIONS = {"honeymoon": "A honeymoon", "anniversary": "An anniversary", "birthday": "A birthday"}
_BY = {"train": "By train", "bus": "By coach", "flight": "By air", "ferry": "By ferry", "car": "By road"}
_WITH_THE = {"US", "GB", "NL", "AE", "PH", "BS", "MV", "DO", "SC"}
_PACES = {"relaxed": "an unhurried", "balanced": "an easy but steady", "full": "a lively"}
_LONGEST_TITLE = 60
_SATURDAY = 5


def trip_title(brief: Brief, stops: list[Stop]) -> str:
    cities = list(dict.fromkeys(stop.city for stop in stops))
    where = listed(cities) if len(cities) <= 3 else _countries(stops)
    occasion = next((words for word, words in _OCCASIONS.items() if word in traits_in(brief.occasion)), "")
    if not where or len(where) > _LONGEST_TITLE:
        return f"From {cities[0]} to {cities[-1]}"
    if occasion:
        return f"{occasion} in {where}"
    if len(cities) == 1 and brief.nights <= 3 and _SATURDAY in (date.weekday() for date in brief.dates[:-1]):
        return f"A {'long ' if brief.nights == 3 else ''}weekend in {where}"
    if len(cities) > 3:
        return f"{where[0].upper()}{where[1:]}, from {cities[0]} to {cities[-1]}"
    return where if len(cities) > 1 else f"{_length(brief.nights).capitalize()} in {where}"


def trip_summary(brief: Brief, stops: list[Stop], items: list[Item]) -> str:
    if len(stops) == 1:
        route = f"{_nights(brief.nights).capitalize()} in {stops[0].city}."
    elif len(stops) <= 4:
        route = f"{_nights(brief.nights).capitalize()}: {listed([f'{_number(s.nights)} in {s.city}' for s in stops])}."
    else:
        route = f"{_nights(brief.nights).capitalize()}, by way of {listed([stop.city for stop in stops])}."
    sights = [item for item in items if item.kind == "activity" and item.source != "open"]
    if not sights:
        return route
    met = {interest for sight in sights for interest in interests_met(brief, sight)}
    themes = [interest for interest in brief.interests if interest in met][:4]
    focus = f"lean towards {listed(themes)}, at" if themes else "keep"
    ranked = sorted(sights, key=lambda sight: _standing(brief, sight))
    best_of_each = list({sight.city: sight for sight in reversed(ranked)}.values())
    highlights = sorted({s.name: s for s in [*best_of_each, *ranked]}.values(), key=lambda s: s not in best_of_each)
    names = [sight.name for sight in sorted(highlights[:3], key=lambda sight: sight.date)]
    return f"{route} The days {focus} {_PACES[brief.pace]} pace. Highlights: {'; '.join(names)}."


def described(day: Day, plan: DayPlan) -> Day:
    sights = [item for item in plan.of_kind("activity") if item.source != "open"]
    legs = [journey for journey in plan.journeys if role_of(journey) == "leg"]
    return day.model_copy(update={"title": _title(day, plan, sights, legs), "summary": _summary(day, plan, sights, legs)})


def _title(day: Day, plan: DayPlan, sights: list[Item], legs: list[Item]) -> str:
    if day.date == plan.brief.end_date:
        return f"Farewell to {day.city}"
    if legs and legs[-1].end_date and legs[-1].date == day.date:
        return f"Overnight to {legs[-1].to_city}"
    if day.date == plan.brief.start_date or (legs and legs[-1].date < day.date):
        return f"Welcome to {day.city}"
    if legs:
        return f"{_BY.get(mode_kind(legs[-1].mode), 'On')} to {legs[-1].to_city}"
    by_day = [sight for sight in sights if sight.part_of_day != "evening"] or sights
    if not by_day:
        return f"A day in {day.city}"
    lead, *others = sorted(by_day, key=lambda sight: _standing(plan.brief, sight))
    if others and lead.area and all(other.area == lead.area for other in others) and (themes := _themes(by_day)):
        return f"{lead.area}: {themes}"
    seconds = (o.area if o.area and o.area != lead.area else o.name for o in others)
    second = next((words for words in seconds if fold(words) not in fold(lead.name)), "")
    title = f"{lead.name}{', then' if ' and ' in f'{lead.name} {second}' else ' and'} {second}"
    if ", then" in title and by_day[0] is not lead:
        title = lead.name
    return title if second and len(title) <= _LONGEST_TITLE else lead.name


def _summary(day: Day, plan: DayPlan, sights: list[Item], legs: list[Item]) -> str:
    def names(part: str) -> str:
        found = [sight.name for sight in sights if (sight.part_of_day or "afternoon") == part]
        return ", then ".join(found) if any(" and " in name for name in found) else listed(found) if found else ""

    parts = [f"{found} in the {part}" for part in ("morning", "afternoon", "evening") if (found := names(part))]
    visits = f"{'; '.join(parts)}." if parts else ""
    if day.date == plan.brief.end_date:
        onward = f"the journey to {legs[-1].to_city}" if legs else "you leave"
        return f"{visits[:-1]}, before {onward}." if visits else f"Time to pack and check out before {onward}."
    if legs and not same_town(legs[0].city, day.city):
        opening = "Arrive" if legs[0].date < day.date or day.date == plan.brief.start_date else "Travel"
        return f"{opening} from {legs[0].city} and settle in. {visits}".strip()
    if day.date == plan.brief.start_date:
        return f"Arrive and settle in. {visits}".strip()
    return visits


def _standing(brief: Brief, sight: Item) -> tuple[bool, float, int]:
    must_do = any(is_must_do(wish, sight) for wish in brief.must_do)
    return not must_do, -(sight.rating or 0), -(sight.duration_minutes or 0)


def _themes(sights: list[Item]) -> str:
    counts = Counter(trait for trait in _THEMES for sight in sights if trait in traits_of(sight))
    themes = [_THEMES[trait] for trait, _ in counts.most_common(2)]
    return ", ".join(themes).replace(" and ", ", ", 1).replace(f", {themes[-1]}", f" and {themes[-1]}") if len(themes) > 1 and " and " not in themes[1] else "".join(themes[:1])


def _countries(stops: list[Stop]) -> str:
    codes = list(dict.fromkeys(stop.country for stop in stops))
    names = [f"{'the ' if code in _WITH_THE else ''}{country_name(code)}" for code in codes]
    return listed(names) if all(codes) and len(codes) <= 3 else ""


def _number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def _nights(count: int) -> str:
    return f"{_number(count)} night{'s' if count > 1 else ''}"


def _length(nights: int) -> str:
    return {7: "a week", 14: "two weeks", 21: "three weeks"}.get(nights) or _nights(nights)
