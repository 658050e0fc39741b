"""The vendors' own SDKs must read the simulator, strictly, when given the very requests that our client sends."""

import json
import subprocess
import sys
import time
from dataclasses import replace

import anthropic
import httpx
import openai
import pytest

from itinerary.llm.anthropic import Messages
from itinerary.llm.compatible import ChatCompletions
from itinerary.llm.exchange import Target
from itinerary.llm.openai import Responses
from itinerary.llm.shapes import Usage
from tests.simulator import Fault, filler, running

SCHEMA = {"type": "object", "properties": {}, "required": [], "additionalProperties": False}
PROMPT = replace(filler(300), schema=SCHEMA, searches=1)
STRICT = {"api_key": "simulated-key", "max_retries": 0, "_strict_response_validation": True}


def body(protocol, prompt):
    fields = protocol(Target("a-model", "low", "127.0.0.1"), prompt, Usage()).body()
    del fields["stream"]
    return fields


def by_anthropic(model, prompt=PROMPT):
    with (
        anthropic.Anthropic(base_url=model.url.removesuffix("/v1"), **STRICT) as sdk,
        sdk.messages.stream(**body(Messages, prompt)) as stream,
    ):
        return stream.get_final_message()


def by_responses(model, prompt=PROMPT):
    with openai.OpenAI(base_url=model.url, **STRICT) as sdk, sdk.responses.stream(**body(Responses, prompt)) as stream:
        return list(stream)[-1].response


def by_chat(model, prompt=PROMPT):
    with openai.OpenAI(base_url=model.url, **STRICT) as sdk:
        return list(sdk.chat.completions.create(**body(ChatCompletions, prompt), stream=True))


def test_anthropics_sdk_reads_a_message_with_a_search(model):
    message = by_anthropic(model)
    kinds = [block.type for block in message.content]
    assert kinds == ["thinking", "text", "server_tool_use", "web_search_tool_result", "text"]
    assert message.content[2].input == {"query": "filler opening hours and prices"}
    assert message.content[3].content[0].url == "https://guide.example.com/"
    assert (message.stop_reason, len(message.content[-1].text)) == ("end_turn", 1200)
    assert message.usage.output_tokens == model.requests[0].output_tokens
    assert message.usage.server_tool_use.web_search_requests == 1


def test_openais_sdk_reads_a_response_with_a_search(model):
    response = by_responses(model)
    assert (response.status, len(response.output_text)) == ("completed", 1200)
    assert response.output[0].action.sources[0].url == "https://guide.example.com/"
    assert response.usage.output_tokens == model.requests[0].output_tokens


def test_openais_sdk_reads_a_chat_completion(model):
    *chunks, last = by_chat(model)
    assert len("".join(chunk.choices[0].delta.content or "" for chunk in chunks)) == 1200
    assert chunks[-1].choices[0].finish_reason == "stop"
    assert (last.choices, last.usage.completion_tokens) == ([], 300)


def test_the_sdks_see_each_early_stop(model):
    model.script(Fault("truncated", times=3), Fault("refusal", times=3), "pause_turn")
    assert by_anthropic(model).stop_reason == "max_tokens"
    assert by_responses(model).incomplete_details.reason == "max_output_tokens"
    assert by_chat(model)[-2].choices[0].finish_reason == "length"
    assert by_anthropic(model).stop_reason == "refusal"
    assert by_responses(model).output[-1].content[0].type == "refusal"
    assert by_chat(model)[1].choices[0].delta.refusal
    assert by_anthropic(model).stop_reason == "pause_turn"


@pytest.mark.parametrize(("sdk", "read"), [(anthropic, by_anthropic), (openai, by_responses), (openai, by_chat)])
@pytest.mark.parametrize(
    ("fault", "error"),
    [
        ("rate_limit", "RateLimitError"),
        ("server_error", "InternalServerError"),
        ("bad_key", "AuthenticationError"),
        ("unknown_model", "NotFoundError"),
        ("cut", "APIConnectionError"),
    ],
)
def test_the_sdks_raise_their_own_error_for_each_fault(model, sdk, read, fault, error):
    model.script(fault)
    with pytest.raises(getattr(sdk, error)):
        read(model)


def test_the_sdks_see_an_overload_in_mid_stream(model):
    model.script(Fault("overload_mid_stream", times=3))
    with pytest.raises(anthropic.APIStatusError, match="Overloaded"):
        by_anthropic(model)
    assert by_responses(model).error.code == "server_error"
    with pytest.raises(openai.APIError, match="Overloaded"):
        by_chat(model)


def test_the_version_header_is_the_sdks():
    assert Messages.headers["anthropic-version"] == anthropic._constants.ANTHROPIC_API_VERSION


def test_a_schema_that_a_provider_would_refuse_is_refused(model):
    with pytest.raises(anthropic.BadRequestError, match="must be closed"):
        by_anthropic(model, replace(PROMPT, schema={"type": "object", "properties": {}}))


def test_tokens_come_at_the_rate_asked_for():
    with running(tokens_per_second=200, first_token_seconds=0.2) as model:
        chunks = by_chat(model, filler(100))
    (request,) = model.requests
    assert 0.7 <= request.ended - request.started < 1.5
    assert sum(bool(chunk.choices and chunk.choices[0].delta.content) for chunk in chunks) == 5


def test_random_faults_follow_the_seed():
    def faults(seed):
        with (
            running(fault_rate=0.5, seed=seed, fault_kinds=("server_error", "rate_limit")) as model,
            httpx.Client() as http,
        ):
            for _ in range(20):
                http.post(f"{model.url}/messages", json=body(Messages, filler(1)))
        return [request.fault for request in model.requests]

    assert faults(1) == faults(1) != faults(2)
    assert set(faults(1)) == {"", "server_error", "rate_limit"}


def test_another_process_scripts_and_reads_it_over_http(pytestconfig):
    command = [sys.executable, "-m", "tests.simulator", "--tokens-per-second", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=pytestconfig.rootpath) as process:
        try:
            with httpx.Client(base_url=process.stdout.readline().strip(), trust_env=False) as http:
                assert http.post("/script", json=["no_such_fault"]).status_code == 400
                http.post("/script", json=[{"kind": "bad_key", "piece": "fill*", "skip": 1}])
                statuses = [http.post("/messages", json=body(Messages, filler(5))).status_code for _ in range(3)]
                requests = http.get("/requests").json()
        finally:
            process.terminate()
    assert statuses == [200, 401, 200]
    assert [request["outcome"] for request in requests] == ["completed", "failed", "completed"]
    assert json.loads(requests[0]["body"]["messages"][0]["content"])["piece"] == requests[0]["key"] == "filler"
    assert requests[0]["started"] <= requests[0]["ended"] <= time.time()
