import re
import subprocess
import sys
from contextlib import contextmanager
from threading import Thread

import pytest

from handcue import Engine, Server


@pytest.fixture(scope="session")
def engine():
    return Engine()


@pytest.fixture
def server(engine):
    """A real engine on a free loopback port, served by a thread."""
    with Server(engine, port=0) as running:
        thread = Thread(target=running.run)
        thread.start()
        yield running
        running.stop()
        thread.join(5)
        assert not thread.is_alive()


@pytest.fixture(scope="session")
def handcue():
    """Runs the command as a user would."""

    def run(*arguments):
        command = [sys.executable, "-m", "handcue", *map(str, arguments)]
        return subprocess.run(command, capture_output=True, text=True, timeout=300)

    return run


@pytest.fixture(scope="session")
def listening():
    """Starts `serve` or `record` on a free port, and gives the process and the port."""

    @contextmanager
    def start(*arguments, port=0):
        command = [sys.executable, "-m", "handcue", *map(str, arguments), "--port", str(port)]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
            try:
                line = next(line for line in process.stderr if "Listening" in line)
                yield process, int(re.search(r"tcp://127\.0\.0\.1:(\d+)", line)[1])
            finally:
                process.kill()

    return start
