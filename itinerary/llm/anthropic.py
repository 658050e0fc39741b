"""Anthropic's Messages protocol."""

import json
from collections import defaultdict
from dataclasses import replace
from typing import ClassVar

from itinerary.llm import errors
from itinerary.llm.exchange import Exchange, Target
from itinerary.llm.shapes import Json, Prompt, Reply, Usage

_MAX_PAUSES = 4
_DELTA_FIELDS = {
    "text_delta": "text",
    "thinking_delta": "thinking",
    "signature_delta": "signature",
    "input_json_delta": "partial_json",
}


class Messages(Exchange):
    path = "/messages"
    headers: ClassVar[dict[str, str]] = {"anthropic-version": "2026-10-21"}

    def __init__(self, target: Target, prompt: Prompt, usage: Usage) -> None:
        super().__init__(target, prompt, usage)
        self._paused_blocks: list[Json] = []
        self._pauses = 0
        self._begin_turn()

    def _begin_turn(self) -> None:
        self._blocks: dict[int, Json] = {}
        self._deltas: defaultdict[tuple[int, str], list[str]] = defaultdict(list)
        self._counts: Json = {}
        self._earlier = replace(self.usage)
        self._stop_reason = ""
        self.ended = self.counted = False

    def body(self) -> Json:
        prompt = self.prompt
        messages: list[Json] = [{"role": "user", "content": prompt.user}]
        if self._paused_blocks:
            messages.append({"role": "assistant", "content": self._paused_blocks})
        body: Json = {
            "model": self.target.model,
            "stream": True,
            "max_tokens": prompt.max_tokens,
            "system": [{"type": "text", "text": prompt.system, "cache_control": {"type": "ephemeral"}}],
            "messages": messages,
            "output_config": {"format": {"type": "json_schema", "schema": prompt.schema}},
        }
        if self.target.effort:
            body["output_config"]["effort"] = self.target.effort
        if prompt.searches:
            # The cap holds for one request. A paused turn needs the tool, and the tool needs at least one use.
            uses = max(prompt.searches - self.usage.searches, 1)
            body["tools"] = [{"type": "web_search_20250305", "name": "web_search", "max_uses": uses}]
        return body

    def take(self, data: str) -> bool:
        event = json.loads(data)
        match event["type"]:
            case "content_block_delta":
                delta = event["delta"]
                if field := _DELTA_FIELDS.get(delta["type"]):
                    self._deltas[event["index"], field].append(delta[field])
                    self.characters += 0 if field == "signature" else len(delta[field])
                elif delta["type"] == "citations_delta":
                    block = self._blocks[event["index"]]
                    block["citations"] = [*(block.get("citations") or []), delta["citation"]]
            case "content_block_start":
                self._open(event["index"], event["content_block"])
            case "message_start":
                self._count(event["message"].get("usage") or {})
            case "message_delta":
                self._stop_reason = event["delta"].get("stop_reason") or self._stop_reason
                self._count(event.get("usage") or {})
                self.counted = True
            case "message_stop":
                self.ended = True
            case "error":
                raise errors.from_event(event)
            case "ping":
                return False
        return True

    def finish(self) -> Reply | None:
        if self._stop_reason == "pause_turn" and self._pauses < _MAX_PAUSES:
            self._paused_blocks += self._whole_blocks()
            self._pauses += 1
            self._begin_turn()
            return None
        if self._stop_reason != "end_turn":
            raise errors.from_stop(self._stop_reason)
        for block in self._paused_blocks + self._whole_blocks():
            if block["type"] == "text":
                self.text.append(block["text"])
            elif block["type"] == "web_search_tool_result":
                self.text.clear()  # What came before a search was the model saying that it would look.
        return self.reply()

    def _open(self, index: int, block: Json) -> None:
        self._blocks[index] = block
        # A failed search holds an error object in place of the list, and is not billed.
        if block["type"] == "web_search_tool_result" and isinstance(block["content"], list):
            self.urls.update(result["url"] for result in block["content"])
            self.usage.searches += 1

    def _whole_blocks(self) -> list[Json]:
        for (index, field), parts in self._deltas.items():
            block, whole = self._blocks[index], "".join(parts)
            if field == "partial_json":
                block["input"] = json.loads(whole or "{}")
            else:
                block[field] = (block.get(field) or "") + whole
        return list(self._blocks.values())

    def _count(self, reported: Json) -> None:
        """Counts are cumulative within a turn, and a later report may leave some out."""
        self._counts |= {name: count for name, count in reported.items() if count is not None}
        counts, usage, earlier = self._counts, self.usage, self._earlier
        read, written = counts.get("cache_read_input_tokens", 0), counts.get("cache_creation_input_tokens", 0)
        usage.input_tokens = earlier.input_tokens + counts.get("input_tokens", 0) + read + written
        usage.cached_tokens = earlier.cached_tokens + read
        usage.cache_write_tokens = earlier.cache_write_tokens + written
        usage.output_tokens = earlier.output_tokens + counts.get("output_tokens", 0)
        if "server_tool_use" in counts:
            usage.searches = earlier.searches + counts["server_tool_use"].get("web_search_requests", 0)
