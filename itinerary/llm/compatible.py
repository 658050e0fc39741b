"""The Chat Completions protocol, as Ollama, llama.cpp, vLLM and hosted routers speak it. It has no web search."""

import json
from typing import Any

from itinerary.llm import errors
from itinerary.llm.exchange import THIS_MACHINE, Exchange
from itinerary.llm.shapes import Json, Reply

_OPENAI_HOSTS = ("api.openai.com", ".openai.azure.com")
_LONGEST_TEXT = 600
_MOST_WORDS_LISTED = 12


def _bounded(node: Any) -> Any:
    """A small model may fill one text or list until its cap. Local servers can stop that; hosts may refuse bounds."""
    if node == {"type": "string"}:
        return node | {"maxLength": _LONGEST_TEXT}
    if not isinstance(node, dict):
        return node
    bounds = {"maxItems": _MOST_WORDS_LISTED} if node.get("items") == {"type": "string"} else {}
    return {word: _bounded(inner) for word, inner in node.items()} | bounds


class ChatCompletions(Exchange):
    path = "/chat/completions"
    _stop_reason = ""

    def body(self) -> Json:
        prompt, host = self.prompt, self.target.host
        schema = _bounded(prompt.schema) if host in THIS_MACHINE else prompt.schema
        # Only what every server takes, because some reject a field that they do not know.
        body: Json = {
            "model": self.target.model,
            "stream": True,
            "stream_options": {"include_usage": True},
            "max_completion_tokens" if host.endswith(_OPENAI_HOSTS) else "max_tokens": prompt.max_tokens,
            "messages": [{"role": "system", "content": prompt.system}, {"role": "user", "content": prompt.user}],
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": prompt.name, "schema": schema, "strict": True},
            },
        }
        if host == "openrouter.ai":
            body["provider"] = {"require_parameters": True}  # Or it may route to a host that ignores the schema.
        return body

    def take(self, data: str) -> bool:
        if data.startswith("[DONE]"):
            self.ended = True
            return True
        chunk = json.loads(data)
        if isinstance(chunk, list) or chunk.get("error"):
            raise errors.from_event(chunk)
        self.answer_id = chunk.get("id") or self.answer_id
        if counts := chunk.get("usage"):
            self.usage.input_tokens = counts.get("prompt_tokens") or 0
            self.usage.output_tokens = counts.get("completion_tokens") or 0
            cache = counts.get("prompt_tokens_details") or {}
            self.usage.cached_tokens = cache.get("cached_tokens") or 0
            self.usage.cache_write_tokens = cache.get("cache_write_tokens") or 0
            self.counted = True
        if not chunk.get("choices"):
            return False
        choice = chunk["choices"][0]
        delta = choice.get("delta") or {}
        self._stop_reason = self._stop_reason or ("refusal" if delta.get("refusal") else choice.get("finish_reason"))
        if text := delta.get("content"):
            self.write(text)
            return True
        thinking = delta.get("reasoning_content") or delta.get("reasoning") or ""
        self.characters += len(thinking)
        return bool(thinking or choice.get("finish_reason"))

    def finish(self) -> Reply:
        if not self._stop_reason or self._stop_reason in ("error", "abort"):
            raise errors.Transient("The model server closed the stream before the answer was finished.")
        if self._stop_reason not in ("stop", "eos"):
            raise errors.from_stop(self._stop_reason)
        return self.reply()
