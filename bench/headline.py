"""Submit to workbook, against the two usual designs replayed through the same simulator."""

import asyncio
import time
from dataclasses import dataclass

from bench.picture import draw_timelines
from bench.rig import Rig, example, row, timed
from itinerary.llm.client import ModelClient
from itinerary.llm.shapes import CallRecord
from tests.services import ROOT
from tests.simulator import filler

_IN, _OUT, _CACHE_READ, _CACHE_WRITE = 2e-6, 10e-6, 0.1, 1.25
_EXAMPLES = ("family-portugal", "japan-three-weeks")
_RUNS = 3  # The median is reported.


@dataclass
class Run:
    seconds: float
    calls: list  # (start, end) of each, in seconds from the run's start.
    workbook_seconds: float = 0


def measure():
    with Rig() as rig:
        runs = {name: [_build(rig, example(name)) for _ in range(_RUNS)] for name in _EXAMPLES}
        ours = {name: sorted(each, key=lambda built: built[0].seconds)[_RUNS // 2] for name, each in runs.items()}
        baselines = asyncio.run(_replay_all(rig.runtime.settings, [requests for _, requests in ours.values()]))
    for (run, requests), (one, four), nights in zip(ours.values(), baselines, (10, 21), strict=True):
        tokens = sum(request["output_tokens"] for request in requests)
        row(
            f"{nights} nights, submit to workbook", f"{run.seconds:.1f} s; {len(requests)} calls, {tokens:,} tokens out"
        )
        row(f"{nights} nights, one call", f"{one.seconds:.1f} s; ours is {one.seconds / run.seconds:.1f}x faster")
        row(
            f"{nights} nights, four sections", f"{four.seconds:.1f} s; ours is {four.seconds / run.seconds:.2f}x faster"
        )
        own = run.seconds - _longest_chain(requests)
        row(f"{nights} nights, our own time", f"{own:.2f} s, of which the workbook takes {run.workbook_seconds:.2f} s")
        row(f"{nights} nights, model cost", _cost(requests))
    first, its_requests = runs["family-portugal"][0]
    row("First build after a start, our own time", f"{first.seconds - _longest_chain(its_requests):.2f} s")
    designs = {"One call": baselines[0][0], "Four sections": baselines[0][1], "Itinerary": ours["family-portugal"][0]}
    (ROOT / "docs" / "timeline.svg").write_text(draw_timelines(designs))


def _build(rig, brief):
    trip_id, started = rig.draft(brief), time.time()
    rig.submit(trip_id)
    built_seconds = rig.finished(trip_id).finished_at - started
    workbook_seconds = timed(rig.get, f"/trips/{trip_id}/download/itinerary.xlsx")
    requests = [request for request in rig.model.requests() if request["started"] > started]
    calls = [(each["started"] - started, each["ended"] - started) for each in requests]
    return Run(built_seconds + workbook_seconds, calls, workbook_seconds), requests


def _longest_chain(requests):
    """The most time that calls took one after another."""
    chains = []
    for request in sorted(requests, key=lambda each: each["started"]):
        before = max((length for ended, length in chains if ended <= request["started"]), default=0)
        chains.append((request["ended"], before + request["ended"] - request["started"]))
    return max(length for _, length in chains)


def _cost(requests):
    prompt, output, read, written = (
        sum(request[count] for request in requests)
        for count in ("prompt_tokens", "output_tokens", "cached_tokens", "cache_write_tokens")
    )
    # The one call is charged for the skeleton's prompt alone, less than it would really need.
    one_call = requests[0]["prompt_tokens"] * _IN + output * _OUT
    plain = prompt * _IN + output * _OUT
    cached = plain + (read * (_CACHE_READ - 1) + written * (_CACHE_WRITE - 1)) * _IN
    return f"${plain:.3f}, {plain / one_call:.2f}x one call; with prompt caching {cached / one_call:.2f}x"


async def _replay_all(settings, builds):
    async with ModelClient(settings, settings.planner, settings.model_name) as client:
        return await asyncio.gather(*(_baselines(client, requests) for requests in builds))


async def _baselines(client, requests):
    skeleton, total = requests[0]["output_tokens"], sum(request["output_tokens"] for request in requests)
    return await asyncio.gather(
        _replay(client, [[total]]), _replay(client, [[skeleton], [(total - skeleton) // 4] * 4])
    )


async def _replay(client, stages):
    started, calls = time.time(), []

    async def stream(tokens):
        began = time.time()
        await client.ask(filler(tokens), CallRecord())
        calls.append((began - started, time.time() - started))

    for stage in stages:
        await asyncio.gather(*map(stream, stage))
    return Run(time.time() - started, calls)
