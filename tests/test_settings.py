import re

import pytest

from itinerary.config import Settings, UserError, load_settings, setting_name
from tests.services import ROOT


def test_docs_list_every_setting_with_its_default():
    page = (ROOT / "docs" / "settings.md").read_text()
    documented = dict(re.findall(r"^\| `([A-Z_]+)` \| (.+?) \|", page, re.MULTILINE))
    assert set(documented) == set(map(setting_name, Settings.model_fields))
    for field, about in Settings.model_fields.items():
        if about.default is not None and field != "data_dir":
            assert documented[setting_name(field)] == f"`{about.default}`"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("ITINERARY_PROVIDER", "gemini"),
        ("ITINERARY_SILENCE_SECONDS", "nan"),
        ("ITINERARY_SWEEP_SECONDS", "1e300"),
        ("ITINERARY_MAX_BUILDS", "9" * 30),
        ("ITINERARY_DATA_DIR", "~no-such-user/data"),
        ("ITINERARY_PUBLIC_URL", "trips.example.com"),
        ("ITINERARY_SECRET_KEY", "hunter2"),
        ("REDIS_URL", "localhost:6379"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:port"),
        ("DATABASE_URL", "mysql://user:hunter2@127.0.0.1/trips"),
        ("DATABASE_URL", "postgresql://user:hunter2@127.0.0.1:port/trips"),
    ],
)
def test_bad_setting_is_named_but_not_echoed(monkeypatch, name, value):
    monkeypatch.setenv("ITINERARY_SECRET_KEY", "a key that the hosts share")
    monkeypatch.setenv(name, value)
    with pytest.raises(UserError, match=name) as raised:
        load_settings()
    assert "hunter2" not in str(raised.value)


def test_an_env_file_in_another_encoding_is_named(monkeypatch, tmp_path):
    monkeypatch.setitem(Settings.model_config, "env_file", tmp_path / ".env")
    (tmp_path / ".env").write_text("ITINERARY_MODEL=small", "utf-16")
    with pytest.raises(UserError, match="not in UTF-8"):
        load_settings()


def test_provider_follows_the_key_and_is_read_in_any_case():
    assert Settings().planner == "catalog"
    assert Settings(openai_api_key="key").planner == "openai"
    assert Settings(provider=" Catalog ", anthropic_api_key="key").planner == "catalog"


def test_one_providers_key_never_goes_to_anothers_address():
    settings = Settings(provider="compatible", base_url="http://127.0.0.1:11434/v1", openai_api_key="key")
    assert settings.address_for("openai") != settings.base_url
