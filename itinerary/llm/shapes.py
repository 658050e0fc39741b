"""What goes to a model and what comes back, whichever the provider."""

import json
from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]

CHARACTERS_A_TOKEN = 4


def compact(value: object) -> str:
    """JSON with no spare characters, since each one is paid for."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


@dataclass(frozen=True)
class Prompt:
    system: str  # The same for every call of a kind, so that providers can cache it.
    user: str
    schema: Json
    name: str  # Of the schema.
    max_tokens: int  # Thinking included.
    searches: int = 0

    @property
    def estimated_tokens(self) -> int:
        return (len(self.system) + len(self.user) + len(compact(self.schema))) // CHARACTERS_A_TOKEN


@dataclass
class Usage:
    input_tokens: int = 0  # All of them, whether or not they touched the cache.
    cached_tokens: int = 0  # Read from the cache.
    output_tokens: int = 0  # Thinking included.
    searches: int = 0
    cache_write_tokens: int = 0


@dataclass(frozen=True)
class Reply:
    text: str
    urls: frozenset[str] = frozenset()  # The pages that searches really returned.


@dataclass
class CallRecord:
    """Filled as the stream goes, so it also describes a call that failed or was cancelled.

    Where a stream ends before the provider has counted, usage is estimated from the characters sent and received.
    """

    request_id: str = ""
    first_token_seconds: float | None = None
    usage: Usage = field(default_factory=Usage)
