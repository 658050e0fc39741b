"""Sending dispatches off the caller's thread."""

import logging
import os
import threading
import time
from collections.abc import Callable
from queue import Queue

from itinerary.store.jobs import Job

log = logging.getLogger(__name__)

_STALE_SECONDS = 2


class Outbox:
    """Delivery is best effort: the row is committed, so the sweeper makes up for anything dropped here."""

    def __init__(self, name: str, deliver: Callable[[Job], None], lanes: int = 1) -> None:
        self._name = name
        self._lanes = lanes
        self._deliver = deliver
        self._failing = False
        self._forget_threads()
        os.register_at_fork(after_in_child=self._forget_threads)

    def send(self, job: Job) -> None:
        self._waiting.put((job, time.monotonic()))
        if self._unopened_lanes.acquire(blocking=False):
            threading.Thread(target=self._deliver_all, name=self._name, daemon=True).start()

    def flush(self) -> None:
        self._waiting.join()

    def _forget_threads(self) -> None:
        self._waiting: Queue[tuple[Job, float]] = Queue()
        self._unopened_lanes = threading.Semaphore(self._lanes)

    def _deliver_all(self) -> None:
        while True:
            job, sent_at = self._waiting.get()
            try:
                # Behind a hung peer the line would otherwise grow without end.
                if time.monotonic() - sent_at < _STALE_SECONDS:
                    self._deliver(job)
                    self._failing = False
            except Exception as error:
                if not self._failing:
                    log.warning("%s dispatch failed: %s", self._name, type(error).__name__, extra={"job": job.id})
                self._failing = True
            finally:
                self._waiting.task_done()
