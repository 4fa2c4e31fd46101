import os
import shutil
import socket

import pytest
import zmq
from unity_router import Router
from unity_support import PATIENCE_SECONDS, EngineProcess, Harness, build

from handcue import simulation, write_recording


@pytest.fixture(scope="session")
def require():
    def check(program):
        if not shutil.which(program):
            reason = f"needs {program} on the PATH; docs/unity-testing.md says how to get it"
            pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)

    return check


@pytest.fixture(scope="session")
def dotnet(require):
    require("dotnet")
    build()
    return Harness("dotnet")


@pytest.fixture(scope="session")
def mono(require, dotnet):
    require("mono")
    return Harness("mono")


@pytest.fixture(scope="session", params=["dotnet", "mono"])
def harness(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def compiled(dotnet):
    """The compiled package's constants and classes."""
    return dotnet.run("describe")[0]


@pytest.fixture(scope="session")
def engine_port(dotnet):
    with EngineProcess() as engine:
        yield engine.port


@pytest.fixture
def router():
    with zmq.Context() as context:
        router = Router(context)
        with router.socket:
            yield router


@pytest.fixture
def recorded(tmp_path):
    """Saves simulated takes as one recording."""

    def save(*takes):
        write_recording(tmp_path / "take.csv", simulation.chain(*takes))
        return tmp_path / "take.csv"

    return save


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0), backlog=128) as server:
        server.settimeout(PATIENCE_SECONDS)
        yield server


@pytest.fixture
def resting(recorded):
    return recorded(simulation.rest(0.5))
