"""The function that an RQ job calls."""

import signal
import threading
from concurrent.futures import wait
from functools import cache

from itinerary.jobs.runtime import Runtime
from itinerary.store.jobs import Ticket
from itinerary.tasks.wiring import open_runtime


@cache
def worker_runtime() -> Runtime:
    return open_runtime(create=False)


def run_stage(job_id: str, stage: str, dispatch: int) -> None:
    runtime = worker_runtime()
    terminated = threading.Event()
    usual = signal.signal(signal.SIGTERM, lambda *_: terminated.set())
    try:
        if finished := runtime.runner.start(Ticket(job_id, stage, dispatch), "rq"):
            while not finished.done() and not terminated.is_set():
                wait([finished], 0.2)
    finally:
        if terminated.is_set():
            runtime.runner.stop()
        runtime.flush()  # A work horse leaves by os._exit, which waits for no thread.
        signal.signal(signal.SIGTERM, usual)
