"""One request and its answer, apart from how a protocol spells them."""

import json
import math
from dataclasses import dataclass, field
from functools import cached_property

from itinerary.llm.shapes import CHARACTERS_A_TOKEN, compact

SEARCH_RESULT_TOKENS = 2500


def tokens_in(text):
    return math.ceil(len(text) / CHARACTERS_A_TOKEN)


@dataclass
class Ask:
    protocol: str
    model: str
    system: str
    user: str
    schema: dict
    max_tokens: float
    searches: int = 0
    cacheable: bool = True
    resumed: bool = False  # It continues a paused turn, whose searches are done.

    @cached_property
    def data(self):
        """The planner's prompts are JSON objects; anything else is small talk."""
        try:
            data = json.loads(self.user)
        except ValueError:
            return {}
        return data if isinstance(data, dict) else {}

    @property
    def key(self):
        return self.data.get("piece", "")

    @cached_property
    def prefix(self):
        """What a provider can cache. The schema comes before the messages, so it is part of it."""
        return (compact(self.schema) if self.schema else "") + self.system


@dataclass
class Search:
    query: str
    urls: list


@dataclass
class Turn:
    id: str
    model: str
    text: str
    stop: str = "end"  # Or length, refusal, pause.
    searches: list = field(default_factory=list)
    input_tokens: int = 0  # All of them, cached or not.
    cached_tokens: int = 0
    cache_write_tokens: int = 0

    @property
    def query_tokens(self):
        return sum(tokens_in(search.query) for search in self.searches)

    @property
    def output_tokens(self):
        return tokens_in(self.text) + self.query_tokens
