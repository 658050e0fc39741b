"""OpenAI's Responses protocol."""

import json

from itinerary.llm import errors
from itinerary.llm.exchange import Exchange
from itinerary.llm.shapes import Json, Reply


class Responses(Exchange):
    path = "/responses"
    _stop_reason = ""

    def body(self) -> Json:
        prompt = self.prompt
        body: Json = {
            "model": self.target.model,
            "stream": True,
            "store": False,
            "max_output_tokens": prompt.max_tokens,
            "instructions": prompt.system,
            "input": prompt.user,
            "prompt_cache_key": f"itinerary-{prompt.name}",
            "text": {"format": {"type": "json_schema", "name": prompt.name, "schema": prompt.schema, "strict": True}},
        }
        if self.target.effort:
            body["reasoning"] = {"effort": self.target.effort}
        if prompt.searches:
            # An empty location stops the search from assuming a user in the United States.
            tool = {"type": "web_search", "search_context_size": "low", "user_location": {"type": "approximate"}}
            body |= {"tools": [tool], "max_tool_calls": prompt.searches, "include": ["web_search_call.action.sources"]}
        return body

    def take(self, data: str) -> bool:
        event = json.loads(data)
        match event.get("type", "error"):
            case "response.output_text.delta":
                self.write(event["delta"])
            case "response.refusal.delta":
                self._stop_reason = "refusal"
            case "response.output_item.added" if event["item"]["type"] == "message":
                self.text.clear()  # Earlier messages were commentary; the last is the answer.
            case "response.output_item.done" if event["item"]["type"] == "web_search_call":
                self._note_search(event["item"])
            case "response.completed":
                self._end(event["response"])
            case "response.incomplete":
                self._end(event["response"])
                self._stop_reason = (event["response"].get("incomplete_details") or {}).get("reason") or "incomplete"
            case "response.failed":
                self._end(event["response"])
                raise errors.from_event(event["response"])
            case "error":
                raise errors.from_event(event)
            case "keepalive" | "ping" | "response.in_progress" | "response.queued":
                return False
        return True

    def finish(self) -> Reply:
        if self._stop_reason:
            raise errors.from_stop(self._stop_reason)
        return self.reply()

    def _note_search(self, call: Json) -> None:
        action = call.get("action") or {}
        self.usage.searches += action.get("type", "search") == "search"
        if call.get("status") != "failed":
            pages = [action, *(action.get("sources") or [])]
            self.urls.update(page["url"] for page in pages if page.get("url"))

    def _end(self, response: Json) -> None:
        self.ended = True
        if counts := response.get("usage"):
            cache = counts.get("input_tokens_details") or {}
            self.usage.input_tokens = counts["input_tokens"]
            self.usage.output_tokens = counts["output_tokens"]
            self.usage.cached_tokens = cache.get("cached_tokens") or 0
            self.usage.cache_write_tokens = cache.get("cache_write_tokens") or 0
            self.counted = True
