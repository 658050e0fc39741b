import asyncio
import json
import socket
import time
from dataclasses import replace

import pytest

from itinerary.config import Settings
from itinerary.llm.client import ModelClient
from itinerary.llm.errors import BadOutput, Permanent, Transient
from itinerary.llm.shapes import CallRecord
from tests.simulator import Fault, filler, running

PROVIDERS = ("anthropic", "openai", "compatible")
each_provider = pytest.mark.parametrize("provider", PROVIDERS)


def ask(model, provider, prompt=None, record=None, **settings):
    async def call():
        async with ModelClient(Settings(**model.settings(provider) | settings), provider, "a-model") as client:
            return await client.ask(prompt or filler(200), record or CallRecord())

    return asyncio.run(call())


def ended(request):
    deadline = time.monotonic() + 2
    while request.ended is None and time.monotonic() < deadline:
        time.sleep(0.005)
    return request.outcome


@each_provider
def test_an_answer_arrives_whole_with_its_id_and_usage(model, provider):
    record = CallRecord()
    reply = ask(model, provider, filler(500), record)
    (request,) = model.requests
    assert len(reply.text) == 2000
    assert record.request_id == request.id
    assert record.first_token_seconds > 0
    assert (record.usage.input_tokens, record.usage.output_tokens) == (request.input_tokens, 500)


@each_provider
@pytest.mark.parametrize(
    ("fault", "kind"),
    [
        ("server_error", Transient),
        ("overloaded", Transient),
        ("overload_mid_stream", Transient),
        ("cut", Transient),
        ("early_end", Transient),
        ("truncated", BadOutput),
        ("refusal", BadOutput),
        ("bad_key", Permanent),
        ("no_credit", Permanent),
        ("unknown_model", Permanent),
    ],
)
def test_each_failure_has_its_class_and_is_tried_once(model, provider, fault, kind):
    model.script(fault)
    with pytest.raises(kind) as raised:
        ask(model, provider)
    assert len(model.requests) == 1
    assert getattr(raised.value, "truncated", False) == (fault == "truncated")
    assert not getattr(raised.value, "rate_limited", False)


@each_provider
def test_a_rate_limit_says_how_long_to_wait(model, provider):
    model.script(Fault("rate_limit", retry_after=7))
    with pytest.raises(Transient) as raised:
        ask(model, provider)
    assert (raised.value.retry_after, raised.value.rate_limited) == (7, True)


@each_provider
def test_the_token_cap_truncates_and_what_was_spent_is_recorded(model, provider):
    record = CallRecord()
    with pytest.raises(BadOutput) as raised:
        ask(model, provider, replace(filler(500), max_tokens=120), record)
    assert raised.value.truncated
    assert record.usage.output_tokens == 120


@each_provider
def test_a_cut_stream_still_counts_what_it_received(model, provider):
    model.script("cut")
    record = CallRecord()
    with pytest.raises(Transient):
        ask(model, provider, filler(400), record)
    assert record.usage.output_tokens == 200
    assert record.usage.input_tokens > 0


@each_provider
def test_pings_do_not_keep_a_silent_stream_alive(model, provider):
    model.script("silence")
    with pytest.raises(Transient, match=r"no progress for 0\.3 seconds"):
        ask(model, provider, silence_seconds=0.3)
    assert ended(model.requests[0]) == "hung_up"


def test_a_slow_stream_that_makes_progress_has_no_time_limit():
    with running(tokens_per_second=100, first_token_seconds=0) as model:
        assert len(ask(model, "anthropic", filler(200), silence_seconds=1).text) == 800


def test_cancelling_closes_the_stream():
    async def cancel_half_way(model):
        async with ModelClient(Settings(**model.settings()), "anthropic", "a-model") as client:
            record = CallRecord()
            call = asyncio.create_task(client.ask(filler(6000), record))
            while record.first_token_seconds is None:
                await asyncio.sleep(0.01)
            call.cancel()
            await asyncio.wait([call])
            return record, await asyncio.to_thread(ended, model.requests[0])

    with running(tokens_per_second=60, first_token_seconds=0) as model:
        record, outcome = asyncio.run(cancel_half_way(model))
    assert outcome == "hung_up"
    assert 0 < record.usage.output_tokens < 6000


def test_more_calls_than_the_default_pool_holds_run_at_once(model):
    async def open_streams():
        async with ModelClient(Settings(**model.settings()), "anthropic", "a-model") as client, asyncio.timeout(20):
            calls = [asyncio.create_task(client.ask(filler(10), CallRecord())) for _ in range(110)]
            while len(model.requests) < len(calls):
                await asyncio.sleep(0.02)
            outcomes = {request.outcome for request in model.requests}
            for call in calls:
                call.cancel()
            await asyncio.wait(calls)
            return outcomes

    model.script(Fault("silence", times=None))
    assert asyncio.run(open_streams()) == {"open"}


@pytest.mark.parametrize("provider", ["anthropic", "openai"])
def test_searches_are_capped_and_counted_and_their_pages_returned(model, provider):
    record = CallRecord()
    reply = ask(model, provider, replace(filler(50), searches=1), record)
    assert record.usage.searches == 1
    assert reply.urls == {"https://guide.example.com/"}
    assert len(reply.text) == 200, "what the model says before a search is not part of the answer"


def test_a_paused_turn_goes_on_with_the_models_own_blocks(model):
    model.script("pause_turn")
    record = CallRecord()
    reply = ask(model, "anthropic", replace(filler(50), searches=3), record)
    paused, resumed = model.requests
    thinking, _, use, result, *_ = resumed.body["messages"][1]["content"]
    assert thinking == {"type": "thinking", "thinking": "", "signature": "c2lnbmVk"}
    assert use["input"] == {"query": "filler opening hours and prices"}
    assert result["tool_use_id"] == use["id"]
    assert resumed.body["tools"][0]["max_uses"] == 1
    assert (len(reply.text), reply.urls) == (200, {"https://guide.example.com/"})
    assert record.usage.searches == 2
    assert record.usage.input_tokens == paused.input_tokens + resumed.input_tokens
    assert record.usage.output_tokens == paused.output_tokens + resumed.output_tokens


def test_a_turn_that_pauses_for_ever_is_given_up(model):
    model.script(Fault("pause_turn", times=None))
    with pytest.raises(BadOutput):
        ask(model, "anthropic", replace(filler(50), searches=1))
    assert len(model.requests) == 5


@each_provider
def test_a_long_system_prompt_is_read_from_the_cache_the_second_time(model, provider):
    prompt = replace(filler(10), system="Plan well. " * 400)
    first, second = CallRecord(), CallRecord()
    ask(model, provider, prompt, first)
    ask(model, provider, prompt, second)
    assert (first.usage.cached_tokens, second.usage.cached_tokens) == (0, 1100)
    assert first.usage.input_tokens == second.usage.input_tokens > 1100


def test_openai_is_told_to_keep_nothing(model):
    ask(model, "openai")
    assert model.requests[0].body["store"] is False


@pytest.mark.parametrize("provider", ["anthropic", "openai"])
def test_effort_is_low_unless_the_setting_leaves_it_to_the_model(model, provider):
    ask(model, provider)
    ask(model, provider, effort="default")
    assert ['"effort": "low"' in json.dumps(request.body) for request in model.requests] == [True, False]


def test_an_address_that_is_no_model_server_is_a_permanent_failure(model):
    with pytest.raises(Permanent, match="ITINERARY_BASE_URL"):
        ask(model, "compatible", base_url=model.url.removesuffix("/v1"))


def test_a_server_that_is_down_is_worth_trying_again(model):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(Transient, match="could not be reached"):
            ask(model, "compatible", base_url=f"http://127.0.0.1:{closed.getsockname()[1]}/v1")


def test_a_key_with_a_stray_character_is_refused_without_showing_it(model):
    with pytest.raises(Permanent) as raised:
        ask(model, "openai", openai_api_key="secret\u2019key")
    assert "secret" not in str(raised.value)
    assert not model.requests


def test_a_key_that_the_provider_echoes_is_never_shown(model):
    # The simulator's own error text stands in for an echo.
    model.script("server_error", "overload_mid_stream")
    for key in ("went wrong", "Overloaded"):
        with pytest.raises(Transient, match=r"\[key\]") as raised:
            ask(model, "openai", openai_api_key=key)
        assert key not in str(raised.value)
