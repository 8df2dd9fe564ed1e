import asyncio

import pytest
from hypothesis import HealthCheck, settings

from tests.simulation import Clock, SimulatedLoop

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_asyncio_loop_factories(config, item):
    if item.get_closest_marker("real_time"):
        return {"real": asyncio.new_event_loop}
    return {"simulated": SimulatedLoop}


@pytest.fixture
def clock():
    return Clock()
