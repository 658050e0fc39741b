"""Prometheus metrics. All come from the database and Redis, so every process gives the same answer."""

from collections.abc import Mapping, Sequence
from typing import Any, get_args

from prometheus_client import CollectorRegistry, Gauge, generate_latest

from itinerary.ops.health import Health
from itinerary.store.jobs import Queue, Status


def exposition(now: Health) -> bytes:
    registry, spend = CollectorRegistry(), now.spend_today

    def single(name: str, meaning: str, value: float | None) -> None:
        if value is not None:
            Gauge(f"itinerary_{name}", meaning, registry=registry).set(value)

    def labelled(name: str, meaning: str, labels: Sequence[str], values: Mapping[Any, float]) -> None:
        gauge = Gauge(f"itinerary_{name}", meaning, labels, registry=registry)
        for key, value in values.items():
            gauge.labels(*key).set(value)

    states = [(queue, status) for queue in get_args(Queue) for status in get_args(Status)]
    labelled("jobs", "Jobs by queue and status.", ["queue", "status"], {s: now.job_counts.get(s, 0) for s in states})
    labelled("rq_depth", "Messages waiting in RQ.", ["queue"], {(name,): q.depth for name, q in now.rq.items()})
    labelled("rq_workers", "Live RQ workers.", ["queue"], {(name,): q.workers for name, q in now.rq.items()})
    won = {(winner,): count for winner, count in now.hops_won.items()}
    labelled("hops_last_day", "Build stages in the last 24 hours, by who won the claim.", ["won_by"], won)
    tokens = {("input",): spend.input_tokens, ("output",): spend.output_tokens}
    labelled("tokens_last_day", "Model tokens in the last 24 hours.", ["direction"], tokens)
    single("calls_last_day", "Model calls in the last 24 hours.", spend.calls)
    single("searches_last_day", "Web searches in the last 24 hours.", spend.searches)
    single("spend_dollars_last_day", "Model cost in the last 24 hours.", spend.microdollars / 1e6)
    single("busy_workers", "Processes that hold a claim.", now.busy_workers)
    single("seconds_since_sweep", "Age of the last sweep.", now.seconds_since_sweep)
    single("redis_up", "Whether Redis answers.", bool(now.rq) if now.redis_in_use else None)
    single("provider_refusing", "Whether the provider last refused for good.", bool(now.provider_notice))
    return generate_latest(registry)
