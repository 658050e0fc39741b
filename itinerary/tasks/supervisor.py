"""Keeping child processes alive. An RQ worker exits if Redis is away when it starts or while it runs a job.

`python -m itinerary.tasks.supervisor REDIS_SERVER FOLDER` runs the private backstop of `serve`. It ends when its
standard input closes, so it cannot outlive a server that was killed.
"""

import os
import shutil
import signal
import subprocess
import sys
import threading
from pathlib import Path

_RESTART_SECONDS = 2
_STOP_SECONDS = 10


def worker_command(*queues: str) -> list[str]:
    # -P: a folder named like one of our modules in the working folder must not shadow it.
    return [sys.executable, "-P", "-m", "itinerary.tasks.worker", *queues]


def socket_in(folder: Path) -> Path:
    return folder / "redis.sock"


def keep_running(commands: list[list[str]], stop: threading.Event) -> None:
    """Returns after `stop`, SIGTERM or SIGINT, once the children have ended in reverse order."""
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stop.set())
    children = [_start(command) for command in commands]
    while not stop.wait(_RESTART_SECONDS):
        children = [child if child.poll() is None else _start(commands[index]) for index, child in enumerate(children)]
    for child in reversed(children):
        child.terminate()
        try:
            child.wait(_STOP_SECONDS)
        except subprocess.TimeoutExpired:
            child.kill()


def _start(command: list[str]) -> subprocess.Popen[bytes]:
    # In its own session, so that Ctrl-C reaches only us and the children stop in order.
    return subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, start_new_session=True)


def _run_private_backstop(redis_server: str, folder: Path) -> None:
    redis = [redis_server, "--port", "0", "--unixsocket", str(socket_in(folder)), "--dir", str(folder), "--save", ""]
    stop = threading.Event()

    def stop_with_the_server() -> None:
        os.read(0, 1)
        stop.set()

    threading.Thread(target=stop_with_the_server, daemon=True).start()
    keep_running([redis, worker_command("builds", "bulk")], stop)
    shutil.rmtree(folder)


if __name__ == "__main__":
    _run_private_backstop(sys.argv[1], Path(sys.argv[2]))
