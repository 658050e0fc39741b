"""What the simulator can be told to get wrong."""

import random
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase

from tests.simulator.planting import PLANTERS

# Answered with an HTTP error, before any stream.
REJECTIONS = ("rate_limit", "server_error", "overloaded", "bad_key", "no_credit", "unknown_model")
# Stop the stream half way. A cut drops the connection; an early end closes it politely, with no terminal event.
BREAKS = ("overload_mid_stream", "cut", "early_end", "silence")
SPOILERS = ("invalid_json", "truncated", "refusal", "pause_turn")
# What `--fault-rate` draws from: all that a retry mends, but for silence, which takes minutes by default.
RANDOM_KINDS = ("rate_limit", "server_error", "overload_mid_stream", "cut", "early_end", "invalid_json", "truncated")


@dataclass
class Fault:
    kind: str
    piece: str = "*"  # A piece's key, or a pattern such as "days-*".
    times: int | None = 1  # None is for ever.
    skip: int = 0  # Matching requests to let through first.
    containing: str = ""  # Text that the request must hold, to tell builds apart.
    retry_after: float = 1

    def __post_init__(self):
        if self.kind not in (*REJECTIONS, *BREAKS, *SPOILERS, *PLANTERS):
            raise ValueError(f"There is no fault called {self.kind}")

    def fits(self, ask):
        if self.kind in PLANTERS and not PLANTERS[self.kind].fits(ask.data):
            return False
        if self.kind == "pause_turn" and not (ask.protocol == "anthropic" and ask.searches):
            return False
        return self.times != 0 and fnmatchcase(ask.key, self.piece) and self.containing in ask.user


class Script:
    def __init__(self, rate, seed, kinds):
        self._faults = []
        self._rate = rate
        self._random = random.Random(seed)
        self._kinds = kinds

    def add(self, faults):
        self._faults += [Fault(fault) if isinstance(fault, str) else replace(fault) for fault in faults]

    def clear(self):
        self._faults = []

    def next_for(self, ask):
        for fault in self._faults:
            if not fault.fits(ask):
                continue
            if fault.skip:
                fault.skip -= 1
                continue
            if fault.times:
                fault.times -= 1
            return fault
        if self._random.random() < self._rate:
            drawn = Fault(self._random.choice(self._kinds))
            return drawn if drawn.fits(ask) else None
        return None
