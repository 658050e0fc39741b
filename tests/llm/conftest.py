import pytest

from tests.simulator import running


@pytest.fixture
def model():
    with running() as simulator:
        yield simulator
