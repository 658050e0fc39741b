"""The simulated provider: what it answers, how fast, and what it remembers of each request."""

import asyncio
import itertools
import json
import time
from dataclasses import dataclass
from json.encoder import encode_basestring

from itinerary.llm.shapes import CHARACTERS_A_TOKEN, compact
from tests.simulator.faults import BREAKS, RANDOM_KINDS, REJECTIONS, Script
from tests.simulator.planting import PLANTERS
from tests.simulator.turn import SEARCH_RESULT_TOKENS, Search, Turn, tokens_in
from tests.simulator.writer import answer, cited_pages

_EVENTS_A_SECOND = 10
_UNPACED_CHARACTERS = 400
_CACHE_SECONDS = 300
_PING_SECONDS = 0.05
_UNPORTABLE = {"oneOf", "minimum", "maximum", "minLength", "maxLength", "maxItems", "default"}


@dataclass
class Request:
    id: str
    key: str  # The piece that was asked for.
    protocol: str
    body: dict
    started: float  # Times are time.time(), so that other processes can compare them.
    ended: float | None = None
    outcome: str = "open"  # Then completed, hung_up (the client left) or failed (by a fault of ours).
    fault: str = ""
    input_tokens: int = 0  # All of them, with what searches returned.
    prompt_tokens: int = 0  # System, user and schema alone.
    cached_tokens: int = 0
    cache_write_tokens: int = 0
    output_tokens: int = 0  # Those sent so far.
    searches: int = 0


class Provider:
    def __init__(self, tokens_per_second=60, first_token_seconds=None, fault_rate=0, seed=0, fault_kinds=RANDOM_KINDS):
        self.tokens_per_second = tokens_per_second
        self.first_token_seconds = bool(tokens_per_second) if first_token_seconds is None else first_token_seconds
        self.faults = Script(fault_rate, seed, fault_kinds)
        self.requests = []
        self._numbers = itertools.count(1)
        self._cached_until = {}

    async def serve(self, wire_class, body, connection):
        ask = wire_class.read(body)
        request = Request(f"req_{next(self._numbers):06}", ask.key, ask.protocol, body, time.time())
        self.requests.append(request)
        try:
            request.outcome = await self._respond(wire_class, ask, request, connection)
        except asyncio.CancelledError:
            request.outcome = "hung_up"
            raise
        finally:
            request.ended = time.time()

    async def _respond(self, wire_class, ask, request, connection):
        headers = {wire_class.request_id_header: request.id} if wire_class.request_id_header else {}
        if problem := _unportable(ask.schema, _UNPORTABLE - wire_class.schema_bounds):
            connection.send_json(*wire_class.rejection("bad_request", problem), headers)
            return "failed"
        fault = self.faults.next_for(ask)
        request.fault = kind = fault.kind if fault else ""
        if kind in REJECTIONS:
            wait = {"retry-after": f"{fault.retry_after:g}"} if kind == "rate_limit" else {}
            connection.send_json(*wire_class.rejection(kind), headers | wait)
            return "failed"

        # Writing the answer happens within the wait for the first token, as it does for a real model.
        due = asyncio.get_running_loop().time() + self.first_token_seconds
        turn = _turn_for(ask, request.id, kind)
        self._count_input(wire_class, ask, turn, request)
        wire = wire_class(turn)
        connection.start_stream(headers)
        connection.send(wire.opening())
        await _until(due)
        self._cached_until[ask.model, ask.prefix] = time.monotonic() + _CACHE_SECONDS
        for search in turn.searches:
            connection.send(wire.search(search))
            request.searches += 1
            due += self.first_token_seconds  # The model reads the results in a call of its own.
            await _until(due)
        if turn.text:
            connection.send(wire.text_start())
            text = turn.text[: len(turn.text) // 2] if kind in BREAKS else turn.text
            await self._pour(text, wire, request, connection, due)
        if kind in BREAKS:
            await _break(kind, wire, connection)
            return "failed"
        request.output_tokens = turn.output_tokens
        connection.end_stream(wire.closing())
        return "completed"

    async def _pour(self, text, wire, request, connection, start):
        """Paced by the clock, not by the count of events, so that a busy machine does not slow the model."""
        rate = self.tokens_per_second * CHARACTERS_A_TOKEN
        size = max(round(rate / _EVENTS_A_SECOND), 1) if rate else _UNPACED_CHARACTERS
        for offset in range(0, len(text), size):
            sent = min(offset + size, len(text))
            if rate:
                await _until(start + sent / rate)
            connection.send(wire.delta(encode_basestring(text[offset:sent])))
            request.output_tokens = sent // CHARACTERS_A_TOKEN

    def _count_input(self, wire_class, ask, turn, request):
        prefix_tokens = tokens_in(ask.prefix)
        request.prompt_tokens = prefix_tokens + tokens_in(ask.user)
        # After a search the model reads the prompt again, with the results.
        searched = len(turn.searches) * (request.prompt_tokens + SEARCH_RESULT_TOKENS)
        turn.input_tokens = request.input_tokens = request.prompt_tokens + searched
        if not ask.cacheable or prefix_tokens < wire_class.min_cached_tokens:
            return
        # An entry exists only once a call has begun to answer, so calls that start together all miss.
        if self._cached_until.get((ask.model, ask.prefix), 0) > time.monotonic():
            turn.cached_tokens = request.cached_tokens = prefix_tokens
        elif ask.protocol != "compatible":
            turn.cache_write_tokens = request.cache_write_tokens = prefix_tokens


def _turn_for(ask, request_id, kind):
    content = answer(ask)
    # A real model searches when it sees a need, which is seldom more than twice.
    searches = [
        Search(f"{ask.key} opening hours and prices", cited_pages(content))
        for _ in range(0 if ask.resumed else min(ask.searches, 2))
    ]
    if kind in PLANTERS:
        PLANTERS[kind].plant(content, ask.data)
    text = content if isinstance(content, str) else compact(content)
    turn = Turn(request_id, ask.model, text, searches=searches)
    if kind == "invalid_json":
        turn.text = text[:-2]
    elif kind == "truncated":
        turn.text, turn.stop = text[: len(text) // 2], "length"
    elif kind == "refusal":
        turn.text, turn.stop = "I can't help with that.", "refusal"
    elif kind == "pause_turn":
        turn.text, turn.stop = "", "pause"
    if tokens_in(turn.text) > ask.max_tokens:
        turn.text, turn.stop = turn.text[: ask.max_tokens * CHARACTERS_A_TOKEN], "length"
    return turn


async def _until(moment):
    wait = moment - asyncio.get_running_loop().time()
    if wait > 0:
        await asyncio.sleep(wait)


async def _break(kind, wire, connection):
    while kind == "silence":
        connection.send(wire.ping)
        await asyncio.sleep(_PING_SECONDS)
    if kind == "cut":
        connection.close()
    else:
        connection.end_stream(wire.overload() if kind == "overload_mid_stream" else "")


def _unportable(schema, refused):
    """Why a hosted provider would refuse the schema, if it would."""
    if unknown := refused & schema.keys():
        return f"The schema keyword {min(unknown)} is not supported."
    if "$ref" in schema and len(schema) > 1:
        return "$ref may have no keywords beside it."
    properties = schema.get("properties", {})
    if schema.get("type") == "object" and (
        schema.get("additionalProperties") is not False or set(schema.get("required", [])) != set(properties)
    ):
        return f"An object must be closed and require all of {json.dumps(list(properties))}."
    inner = [*properties.values(), *schema.get("$defs", {}).values(), *schema.get("anyOf", [])]
    inner += [schema["items"]] if "items" in schema else []
    return next(filter(None, (_unportable(each, refused) for each in inner)), "")
