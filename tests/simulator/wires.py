"""The three protocols, as the vendors' SDKs describe them. Each wire spells one turn as server-sent events."""

import itertools
import math
import time

from itinerary.llm.shapes import compact
from tests.simulator.turn import Ask

_MESSAGES = {
    "rate_limit": "Too many requests a minute.",
    "server_error": "Something went wrong on our side.",
    "overloaded": "Overloaded",
    "bad_key": "The key is not valid.",
    "no_credit": "Your credit balance is too low.",
    "unknown_model": "There is no such model.",
    "bad_request": "The request is not valid.",
}


def _event(name, **fields):
    return f"event: {name}\ndata: {compact({'type': name, **fields})}\n\n"


def _text_of(content):
    return content if isinstance(content, str) else "".join(part.get("text", "") for part in content)


def _said_by(role, messages):
    return "".join(_text_of(message["content"]) for message in messages if message["role"] == role)


class Anthropic:
    request_id_header = "request-id"
    min_cached_tokens = 512
    schema_bounds = frozenset()
    ping = _event("ping")
    errors = {  # noqa: RUF012
        "rate_limit": (429, "rate_limit_error"),
        "server_error": (500, "api_error"),
        "overloaded": (529, "overloaded_error"),
        "bad_key": (401, "authentication_error"),
        "no_credit": (400, "invalid_request_error"),
        "unknown_model": (404, "not_found_error"),
        "bad_request": (400, "invalid_request_error"),
    }

    def __init__(self, turn):
        self.turn = turn
        self.index = -1

    @staticmethod
    def read(body):
        system = body.get("system", "")
        return Ask(
            "anthropic",
            body["model"],
            _text_of(system),
            _said_by("user", body["messages"]),
            body.get("output_config", {}).get("format", {}).get("schema", {}),
            body["max_tokens"],
            sum(tool.get("max_uses", 5) for tool in body.get("tools", [])),
            cacheable=isinstance(system, list) and any("cache_control" in block for block in system),
            resumed=body["messages"][-1]["role"] == "assistant",
        )

    @classmethod
    def rejection(cls, kind, message=""):
        status, name = cls.errors[kind]
        return status, {"type": "error", "error": {"type": name, "message": message or _MESSAGES[kind]}}

    def opening(self):
        message = {"id": f"msg_{self.turn.id}", "type": "message", "role": "assistant", "model": self.turn.model}
        message |= {"content": [], "stop_reason": None, "stop_sequence": None, "usage": self._usage(1)}
        thinking = {"type": "thinking", "thinking": "", "signature": ""}
        signature = {"type": "signature_delta", "signature": "c2lnbmVk"}
        return _event("message_start", message=message) + self.ping + self._block(thinking, signature)

    def search(self, search):
        use = {"type": "server_tool_use", "id": f"srvtoolu_{self.index}", "name": "web_search", "input": {}}
        query = compact({"query": search.query})
        halves = ({"type": "input_json_delta", "partial_json": half} for half in (query[:12], query[12:]))
        pages = [
            {"type": "web_search_result", "url": url, "title": search.query, "encrypted_content": "cGFnZQ=="}
            for url in search.urls
        ]
        return (
            self._block({"type": "text", "text": ""}, {"type": "text_delta", "text": "Checking."})
            + self._block(use, *halves)
            + self._block({"type": "web_search_tool_result", "tool_use_id": use["id"], "content": pages})
        )

    def text_start(self):
        self.index += 1
        return _event("content_block_start", index=self.index, content_block={"type": "text", "text": ""})

    def delta(self, quoted):
        return (
            'event: content_block_delta\ndata: {"type":"content_block_delta",'
            f'"index":{self.index},"delta":{{"type":"text_delta","text":{quoted}}}}}\n\n'
        )

    def closing(self):
        turn = self.turn
        reason = {"end": "end_turn", "length": "max_tokens", "refusal": "refusal", "pause": "pause_turn"}[turn.stop]
        usage = self._usage(turn.output_tokens)
        usage["server_tool_use"] = {"web_search_requests": len(turn.searches), "web_fetch_requests": 0}
        return (
            (_event("content_block_stop", index=self.index) if turn.text else "")
            + _event("message_delta", delta={"stop_reason": reason, "stop_sequence": None}, usage=usage)
            + _event("message_stop")
        )

    def overload(self):
        return _event("error", error=self.rejection("overloaded")[1]["error"])

    def _block(self, block, *deltas):
        self.index += 1
        return (
            _event("content_block_start", index=self.index, content_block=block)
            + "".join(_event("content_block_delta", index=self.index, delta=delta) for delta in deltas)
            + _event("content_block_stop", index=self.index)
        )

    def _usage(self, output_tokens):
        turn = self.turn
        return {
            "input_tokens": turn.input_tokens - turn.cached_tokens - turn.cache_write_tokens,
            "cache_read_input_tokens": turn.cached_tokens,
            "cache_creation_input_tokens": turn.cache_write_tokens,
            "output_tokens": output_tokens,
        }


class _OpenAIStyle:
    request_id_header = "x-request-id"
    min_cached_tokens = 1024
    schema_bounds = frozenset()
    ping = ": keep-alive\n\n"
    errors = {  # noqa: RUF012
        "rate_limit": (429, "requests", "rate_limit_exceeded"),
        "server_error": (500, "server_error", None),
        "overloaded": (503, "server_error", None),
        "bad_key": (401, "invalid_request_error", "invalid_api_key"),
        "no_credit": (429, "insufficient_quota", "credit_balance_exhausted"),
        "unknown_model": (404, "invalid_request_error", "model_not_found"),
        "bad_request": (400, "invalid_request_error", None),
    }

    def __init__(self, turn):
        self.turn = turn
        self.created = int(time.time())

    @classmethod
    def rejection(cls, kind, message=""):
        status, name, code = cls.errors[kind]
        return status, {"error": {"message": message or _MESSAGES[kind], "type": name, "param": None, "code": code}}


class OpenAI(_OpenAIStyle):
    def __init__(self, turn):
        super().__init__(turn)
        self.output = []
        self.numbers = itertools.count()
        self.part = "refusal" if turn.stop == "refusal" else "output_text"

    @staticmethod
    def read(body):
        said = body["input"]
        return Ask(
            "openai",
            body["model"],
            body.get("instructions", ""),
            said if isinstance(said, str) else _said_by("user", said),
            body.get("text", {}).get("format", {}).get("schema", {}),
            body.get("max_output_tokens", math.inf),
            body.get("max_tool_calls", 5) if body.get("tools") else 0,
        )

    def opening(self):
        return "".join(self._say(name, response=self._response("in_progress")) for name in ("created", "in_progress"))

    def search(self, search):
        sources = [{"type": "url", "url": url} for url in search.urls]
        call = {"type": "web_search_call", "id": f"ws_{len(self.output)}", "status": "in_progress"}
        call["action"] = {"type": "search", "query": search.query}
        added = self._say("output_item.added", output_index=len(self.output), item=call)
        return added + self._done(call | {"status": "completed", "action": call["action"] | {"sources": sources}})

    def text_start(self):
        added = self._say("output_item.added", output_index=len(self.output), item=self._message("in_progress", []))
        return added + self._say("content_part.added", **self._place(), part=self._content(""))

    def delta(self, quoted):
        return (
            f'event: response.{self.part}.delta\ndata: {{"type":"response.{self.part}.delta",'
            f'"sequence_number":{next(self.numbers)},"item_id":"msg_{self.turn.id}","output_index":{len(self.output)},'
            f'"content_index":0,"logprobs":[],"delta":{quoted}}}\n\n'
        )

    def closing(self):
        turn = self.turn
        status = "incomplete" if turn.stop == "length" else "completed"
        whole = {"refusal": turn.text} if turn.stop == "refusal" else {"text": turn.text, "logprobs": []}
        events = (
            self._say(f"{self.part}.done", **self._place(), **whole)
            + self._say("content_part.done", **self._place(), part=self._content(turn.text))
            + self._done(self._message(status, [self._content(turn.text)]))
        )
        response = self._response(status)
        response["incomplete_details"] = {"reason": "max_output_tokens"} if turn.stop == "length" else None
        response["usage"] = {
            "input_tokens": turn.input_tokens,
            "input_tokens_details": {
                "cached_tokens": turn.cached_tokens,
                "cache_write_tokens": turn.cache_write_tokens,
            },
            "output_tokens": turn.output_tokens,
            "output_tokens_details": {"reasoning_tokens": 0},
            "total_tokens": turn.input_tokens + turn.output_tokens,
        }
        return events + self._say(status, response=response)

    def overload(self):
        error = {"code": "server_error", "message": _MESSAGES["overloaded"]}
        return self._say("failed", response=self._response("failed") | {"error": error})

    def _say(self, name, **fields):
        return _event(f"response.{name}", sequence_number=next(self.numbers), **fields)

    def _done(self, item):
        self.output.append(item)
        return self._say("output_item.done", output_index=len(self.output) - 1, item=item)

    def _place(self):
        return {"item_id": f"msg_{self.turn.id}", "output_index": len(self.output), "content_index": 0}

    def _content(self, text):
        if self.part == "refusal":
            return {"type": "refusal", "refusal": text}
        return {"type": "output_text", "text": text, "annotations": []}

    def _message(self, status, content):
        identity = {"type": "message", "id": f"msg_{self.turn.id}", "role": "assistant"}
        return identity | {"status": status, "content": content}

    def _response(self, status):
        identity = {"id": f"resp_{self.turn.id}", "object": "response", "created_at": self.created}
        tools = {"tools": [], "tool_choice": "auto", "parallel_tool_calls": True}
        return identity | tools | {"model": self.turn.model, "status": status, "output": self.output}


class Compatible(_OpenAIStyle):
    request_id_header = None  # llama.cpp sends none.
    schema_bounds = frozenset({"maxLength", "maxItems"})

    def __init__(self, turn):
        super().__init__(turn)
        identity = {"id": turn.id, "object": "chat.completion.chunk", "created": self.created}
        self.start = "data: " + compact(identity | {"model": turn.model})[:-1]
        self.part = "refusal" if turn.stop == "refusal" else "content"

    @staticmethod
    def read(body):
        return Ask(
            "compatible",
            body["model"],
            _said_by("system", body["messages"]),
            _said_by("user", body["messages"]),
            body.get("response_format", {}).get("json_schema", {}).get("schema", {}),
            body.get("max_completion_tokens") or body.get("max_tokens") or math.inf,
        )

    def opening(self):
        return self._choice('{"role":"assistant","content":""}')

    def text_start(self):
        return ""

    def delta(self, quoted):
        return self._choice(f'{{"{self.part}":{quoted}}}')

    def closing(self):
        turn = self.turn
        usage = {
            "prompt_tokens": turn.input_tokens,
            "prompt_tokens_details": {"cached_tokens": turn.cached_tokens},
            "completion_tokens": turn.output_tokens,
            "total_tokens": turn.input_tokens + turn.output_tokens,
        }
        finish = self._choice("{}", '"length"' if turn.stop == "length" else '"stop"')
        return f'{finish}{self.start},"choices":[],"usage":{compact(usage)}}}\n\ndata: [DONE]\n\n'

    def overload(self):
        return f"data: {compact(self.rejection('overloaded')[1])}\n\n"

    def _choice(self, delta, finish="null"):
        return f'{self.start},"choices":[{{"index":0,"delta":{delta},"finish_reason":{finish}}}]}}\n\n'


WIRES = {"/v1/messages": Anthropic, "/v1/responses": OpenAI, "/v1/chat/completions": Compatible}
