"""The state of the whole installation at this moment."""

from dataclasses import dataclass
from typing import get_args

from redis import RedisError
from rq import Worker

from itinerary.jobs.runtime import Runtime
from itinerary.store import installation, overview
from itinerary.store.jobs import Queue

DAY_SECONDS = 86_400
_STALE_SWEEP_SECONDS = 150  # Two runs of cron.


@dataclass(frozen=True)
class RqQueue:
    depth: int
    workers: int


@dataclass(frozen=True)
class Health:
    job_counts: dict[tuple[str, str], int]
    rq: dict[Queue, RqQueue]  # Empty when Redis is not in use, or does not answer.
    redis_in_use: bool
    busy_workers: int
    seconds_since_sweep: float | None
    hops_won: dict[str, int]
    spend_today: overview.Spend
    spend_kept: overview.Spend
    provider_notice: str | None

    @property
    def sweeping(self) -> bool:
        return is_recent_sweep(self.seconds_since_sweep)

    @property
    def loopback_share(self) -> float | None:
        """Of the hops that were raced for; a command runs its own."""
        raced = sum(count for winner, count in self.hops_won.items() if winner != "command")
        return self.hops_won.get("loopback", 0) / raced if raced else None


def is_recent_sweep(age_seconds: float | None) -> bool:
    return age_seconds is not None and age_seconds < _STALE_SWEEP_SECONDS


def rq_queues(runtime: Runtime) -> dict[Queue, RqQueue]:
    queues = {name: runtime.backstop.queue(name) for name in get_args(Queue)}
    try:
        # Worker.all leaves out the workers whose heartbeat has expired.
        return {name: RqQueue(q.count, len(Worker.all(queue=q))) for name, q in queues.items() if q is not None}
    except RedisError:
        return {}


def health(runtime: Runtime) -> Health:
    read = runtime.db.read
    return Health(
        job_counts=read(overview.job_counts),
        rq=rq_queues(runtime),
        redis_in_use=runtime.backstop.url is not None,
        busy_workers=len(read(overview.busy_workers)),
        seconds_since_sweep=read(installation.age_seconds, "swept"),
        hops_won=read(overview.build_hops_won, DAY_SECONDS),
        spend_today=read(overview.spend, DAY_SECONDS),
        spend_kept=read(overview.spend, runtime.settings.keep_days * DAY_SECONDS),
        provider_notice=read(installation.get, "provider_notice"),
    )
