import json
import time
from dataclasses import replace
from email.utils import formatdate

import pytest
from openai.types import CompletionUsage

from itinerary.llm.compatible import ChatCompletions
from itinerary.llm.errors import BadOutput, Permanent, Transient, from_event, from_response
from itinerary.llm.exchange import Target
from itinerary.llm.shapes import Usage
from tests.simulator import filler


@pytest.mark.parametrize(
    ("status", "error"),
    [
        (402, {"message": "Insufficient credits"}),
        (400, {"type": "invalid_request_error", "message": "You have reached your specified API usage limits."}),
        (429, {"type": "rate_limit_error", "details": {"error_code": "enforced_spend_limit_reached"}}),
        (429, {"type": "rate_limit_error", "details": {"error_code": "contract_spend_limit_reached"}}),
        (429, {"type": "insufficient_quota"}),
        (429, {"code": "billing_not_active"}),
        (429, {"code": "project_spend_limit_exceeded"}),
    ],
)
def test_a_billing_stop_is_never_retried(status, error):
    failure = from_response(status, {"x-should-retry": "true"}, json.dumps({"error": error}))
    assert isinstance(failure, Permanent)
    assert "out of credit" in str(failure)


@pytest.mark.parametrize(
    ("status", "headers", "kind"),
    [
        (408, {}, Transient),
        (409, {}, Transient),
        (502, {}, Transient),
        (400, {}, Permanent),
        (403, {}, Permanent),
        (301, {}, Permanent),
        (500, {"x-should-retry": "false"}, Permanent),
        (400, {"x-should-retry": "true"}, Transient),
    ],
)
@pytest.mark.parametrize("body", ["<html>Bad gateway</html>", "", "null", "[]", '{"error": "no"}'])
def test_the_status_and_the_providers_advice_decide_whatever_the_body(status, headers, kind, body):
    assert type(from_response(status, headers, body)) is kind


def test_an_error_wrapped_in_a_list_is_quoted():
    assert "Unknown field" in str(from_response(400, {}, '[{"error": {"code": 400, "message": "Unknown field"}}]'))


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        ({"retry-after": "2.5"}, 2.5),
        ({"retry-after": "9", "retry-after-ms": "250"}, 0.25),
        ({"retry-after": "-4"}, 0),
        ({"retry-after": "inf"}, None),
        ({"retry-after": "soon"}, None),
        ({}, None),
    ],
)
def test_retry_after_is_read_in_each_form(headers, seconds):
    assert from_response(429, headers, "").retry_after == seconds


def test_retry_after_may_be_a_date():
    headers = {"retry-after": formatdate(time.time() + 60, usegmt=True)}
    assert from_response(429, headers, "").retry_after == pytest.approx(60, abs=5)


@pytest.mark.parametrize(
    ("event", "kind"),
    [
        ({"type": "error", "error": {"type": "overloaded_error"}}, Transient),
        ({"type": "error", "error": {"type": "invalid_request_error"}}, Permanent),
        ({"type": "error", "error": {"type": "billing_error"}}, Permanent),
        ({"type": "error", "code": "rate_limit_exceeded", "message": "Slow down"}, Transient),
        ({"error": {"code": 402, "message": "No credit"}}, Permanent),
        ({"error": {"code": "invalid_prompt"}}, BadOutput),
        ({"error": "the runner stopped"}, Transient),
    ],
)
def test_an_error_inside_a_stream_is_classed_by_its_type(event, kind):
    assert type(from_event(event)) is kind


@pytest.mark.parametrize(
    ("host", "fields"),
    [
        ("localhost", {"max_tokens"}),
        ("api.openai.com", {"max_completion_tokens"}),
        ("openrouter.ai", {"max_tokens", "provider"}),
    ],
)
def test_each_compatible_host_gets_only_the_fields_that_it_knows(host, fields):
    body = ChatCompletions(Target("a-model", "low", host), filler(5), Usage()).body()
    assert body.keys() - {"model", "stream", "stream_options", "messages", "response_format"} == fields


def test_only_a_local_server_gets_bounds_on_texts_and_lists():
    schema = {"type": "object", "properties": {"tags": {"type": "array", "items": {"type": "string"}}}}

    def sent_to(host):
        body = ChatCompletions(Target("a-model", None, host), replace(filler(5), schema=schema), Usage()).body()
        return body["response_format"]["json_schema"]["schema"]

    tags = sent_to("127.0.0.1")["properties"]["tags"]
    assert (tags["maxItems"], tags["items"]["maxLength"]) == (12, 600)
    assert sent_to("openrouter.ai")["properties"]["tags"] == {"type": "array", "items": {"type": "string"}}


def test_a_compatible_servers_cache_reads_and_writes_are_counted():
    cache = {"cached_tokens": 300, "cache_write_tokens": 500}
    counts = CompletionUsage(prompt_tokens=900, completion_tokens=40, total_tokens=940, prompt_tokens_details=cache)
    exchange = ChatCompletions(Target("a-model", None, "localhost"), filler(5), Usage())
    exchange.take(json.dumps({"choices": [], "usage": counts.model_dump()}))
    assert exchange.usage == Usage(input_tokens=900, cached_tokens=300, cache_write_tokens=500, output_tokens=40)
