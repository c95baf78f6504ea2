import ipaddress
import sys

import pytest
from hypothesis import HealthCheck, settings

from tests.harness import Shell
from tests.standin import StandIn

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


def loopback_only(event, args):
    if event == "socket.connect" and isinstance(args[1], tuple):
        host = args[1][0]
        if host != "localhost" and not ipaddress.ip_address(host).is_loopback:
            raise RuntimeError(f"tests may not connect to {host}")


sys.addaudithook(loopback_only)


@pytest.fixture
def sh(tmp_path):
    """Runs commands as a user would, in `tmp_path`, with an environment of our own."""
    return Shell(tmp_path)


@pytest.fixture
def standin():
    """A provider on loopback. Set `standin.script` to change its answers."""
    with StandIn() as server:
        yield server
