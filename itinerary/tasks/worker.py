"""The RQ worker. `python -m itinerary.tasks.worker QUEUE...` runs one."""

import logging
import os
import signal
import sys
from contextlib import suppress
from typing import cast

from redis import Redis, RedisError
from redis.client import Pipeline
from rq import Queue, Worker, worker_registration
from rq.job import Job

from itinerary.config import UserError
from itinerary.jobs import logs
from itinerary.store import jobs
from itinerary.tasks.rq_task import worker_runtime
from itinerary.tasks.wiring import preload

_LISTED_SECONDS = 90


class StageWorker(Worker):
    # RQ's defaults take minutes to notice that Redis has come back, or has been emptied.
    dequeue_timeout = 4
    max_connection_wait_time = 4.0

    def heartbeat(self, timeout: int | None = None, pipeline: Pipeline | None = None) -> None:
        # RQ lists a worker only at its birth, so an emptied Redis would report no workers from then on.
        if pipeline is None and not self.connection.sismember(self.redis_workers_keys, self.key):
            self.connection.hset(self.key, mapping=self.serialize())
            worker_registration.register(self)
        super().heartbeat(timeout or _LISTED_SECONDS, pipeline)

    def execute_job(self, job: Job, queue: Queue) -> None:
        # Loopback wins most claims, and one read costs far less than a fork.
        ticket = jobs.Ticket(*job.args)
        row = worker_runtime().db.read(jobs.get, ticket.job_id)
        if row and row.status == "queued" and row.ticket == ticket:
            super().execute_job(job, queue)
        else:
            self.connection.lrem(queue.intermediate_queue_key, 1, job.id)
            job.delete(remove_from_queue=False)

    def handle_warm_shutdown_request(self) -> None:
        # A stage may take minutes; told to stop, it hands its claim back instead.
        if self.horse_pid:
            with suppress(ProcessLookupError):
                os.kill(self.horse_pid, signal.SIGTERM)


def prepare(*queues: jobs.Queue) -> tuple[str, list[str]]:
    """The Redis address and the queues' names. Also loads what stages need, so that each fork starts warm."""
    backstop = worker_runtime().backstop
    if not backstop.url:
        raise UserError("Set REDIS_URL to run RQ workers.")
    preload()
    return backstop.url, [backstop.queue_name(queue) for queue in queues]


if __name__ == "__main__":
    logs.configure()
    url, names = prepare(*cast(list[jobs.Queue], sys.argv[1:]))
    try:
        StageWorker(names, connection=Redis.from_url(url), serializer="json").work(logging_level="WARNING")
    except RedisError as error:
        logging.getLogger("itinerary.tasks.worker").error("Redis is not available: %s", error)
        sys.exit(1)
