import os

import pytest
from hypothesis import settings as hypothesis_settings

from itinerary.config import Settings, setting_name
from itinerary.store.opening import open_database

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _no_outside_settings():
    """Neither a developer's keys nor their `.env` file may reach a test."""
    for field in Settings.model_fields:
        os.environ.pop(setting_name(field), None)
    Settings.model_config["env_file"] = None


@pytest.fixture
def settings(tmp_path):
    return Settings(data_dir=tmp_path / "data")


@pytest.fixture
def db(settings):
    database = open_database(settings)
    yield database
    database.close()
