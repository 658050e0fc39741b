"""Many builds at once."""

import re
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from bench.hops import between_stages
from bench.rig import Rig, example, memory_mb, row, spread, timed
from itinerary.store import jobs
from tests.programs import need
from tests.services import eventually, free_port

_RQ_SAMPLE = 5


@contextmanager
def peak_memory(*processes):
    """Yields a list of readings in MB, which fills until the block ends."""
    readings, stop = [], threading.Event()

    def read():
        while not stop.wait(2):
            readings.append(memory_mb(pid for process in processes for pid in process.family()))

    threading.Thread(target=read, daemon=True).start()
    try:
        yield readings
    finally:
        stop.set()


def _follow(rig, trip_id, polls):
    """Submits, then polls every second as the progress page does."""
    started, seen = time.time(), ""
    rig.submit(trip_id)
    while True:
        time.sleep(1)
        answer = rig.web.get(f"/trips/{trip_id}/progress/poll", params={"seen": seen}, headers={"HX-Request": "true"})
        polls.append(answer.raise_for_status().elapsed.total_seconds())
        if "HX-Redirect" in answer.headers:
            return rig.finished(trip_id).finished_at - started
        if answer.status_code == 200:
            seen = re.search(r"seen=([\w.]+)", answer.text)[1]


def measure_fifty():
    brief, polls = example("family-portugal"), []
    with Rig() as rig:
        lone = _follow(rig, rig.draft(brief), [])
        trip_ids = [rig.draft(brief) for _ in range(50)]
        with peak_memory(rig.server, rig.workers) as memory, ThreadPoolExecutor(50) as pool:
            slowest = max(pool.map(lambda trip_id: _follow(rig, trip_id, polls), trip_ids))
        hops = between_stages(rig, trip_ids)
        errors = sum(log.count('"level": "error"') for log in (rig.server.output, rig.workers.output))
    a_worker = _memory_of_a_busy_rq_worker(brief)
    row("50 builds at once, slowest", f"{slowest:.1f} s, {slowest / lone:.2f}x a lone build; {errors} errors")
    row("50 builds at once, polls", spread(polls, 0.5, 0.99))
    row("50 builds at once, hop", spread(hops, 0.5))
    share = max(memory) / (50 * a_worker)
    row("50 builds at once, memory", f"{max(memory):.0f} MB, {share:.0%} of 50 busy RQ workers at {a_worker:.0f} MB")


def _memory_of_a_busy_rq_worker(brief):
    with Rig(workers=_RQ_SAMPLE, loopback_url=f"http://127.0.0.1:{free_port()}") as rig:
        for _ in range(_RQ_SAMPLE):
            rig.submit(rig.draft(brief))
        eventually(lambda: len(rig.model.requests()) > 2 * _RQ_SAMPLE, 120)
        time.sleep(3)
        # Less the supervisor; the idle bulk worker counts as one more, which favours the baseline.
        return memory_mb(rig.workers.family()[1:]) / (_RQ_SAMPLE + 1)


def measure_five_hundred():
    with Rig() as rig:
        trip_ids, pages = [rig.draft(example("family-portugal")) for _ in range(500)], []
        with peak_memory(rig.server, rig.workers) as memory, ThreadPoolExecutor(50) as pool:
            started = time.time()
            list(pool.map(rig.submit, trip_ids))
            while any(rig.db.read(jobs.recent, "build", status=status, limit=1) for status in ("queued", "running")):
                pages += [timed(rig.get, path) for path in ("/", "/trips/new")]
                time.sleep(0.5)
        seconds = max(rig.finished(trip_id).finished_at for trip_id in trip_ids) - started
    row("500 builds at once", f"all done in {seconds:.0f} s; {max(memory):.0f} MB; pages {spread(pages, 0.5, 0.99)}")


def measure_polls():
    with Rig(["--first-token-seconds", 120]) as rig:
        rig.submit(trip_id := rig.draft(example("weekend-paris")))
        eventually(rig.model.requests)
        path = f"/trips/{trip_id}/progress/poll?seen={rig.db.read(jobs.stamp, trip_id)[1]}"
        cookie = "; ".join(f"{name}={value}" for name, value in rig.web.cookies.items())
        command = [need("wrk"), "-t1", "-c16", "-d10s", "-H", f"Cookie: {cookie}", rig.server.url + path]
        output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        assert rig.get(path).status_code == 204
        assert "Non-2xx" not in output, output
    rate = float(re.search(r"Requests/sec:\s+([\d.]+)", output)[1])
    row("Unchanged progress poll", f"{rate:,.0f} a second")
