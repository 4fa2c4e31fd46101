"""Paths and processes that the Unity package's tests and benchmark share."""

import json
import os
import queue
import re
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from pathlib import Path

from handcue.wifi.gateway import gateway

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "unity_package"
TAKES = PACKAGE / "Runtime/Assets/SimulatedTakes.bytes"
HARNESS = ROOT / "tests/csharp/artifacts/bin/Harness/release/HandCue.Harness.dll"
EXAMPLES = ROOT / "tests/csharp/artifacts/Examples.cs"
PATIENCE_SECONDS = 60

# So small that a single object per frame, on any thread, soon causes a collection.
TINY_NURSERY = {"MONO_GC_PARAMS": "nursery-size=32k"}


def extract_examples():
    pages = "".join(page.read_text("utf-8") for page in sorted(ROOT.glob("docs/unity*.md")))
    lines = "".join(re.findall(r"^```csharp\n(.*?)^```", pages, re.MULTILINE | re.DOTALL)).splitlines(True)
    usings = sorted({line for line in lines if line.startswith("using ")})
    source = "".join(usings + [line for line in lines if line not in usings])
    # An unchanged file spares a build.
    if not EXAMPLES.exists() or EXAMPLES.read_text("utf-8") != source:
        EXAMPLES.parent.mkdir(exist_ok=True)
        EXAMPLES.write_text(source, "utf-8")


def build():
    """Compile all the C#, the docs' examples included, with warnings as errors."""
    extract_examples()
    options = [
        "--configuration",
        "Release",
        "--disable-build-servers",
        "-maxCpuCount:1",
        "--verbosity",
        "quiet",
    ]
    result = subprocess.run(
        ["dotnet", "build", ROOT / "tests/csharp/HandCue.sln", *options], capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout + result.stderr


class Harness:
    """tests/csharp/Harness on one runtime, `dotnet` or `mono`."""

    def __init__(self, runtime):
        self.runtime = runtime

    def command(self, *arguments):
        return [self.runtime, str(HARNESS), *map(str, arguments)]

    def run(self, *arguments, lines=(), env=None):
        """Run a command to its end, with `lines` as its input, and return what it printed."""
        result = subprocess.run(
            self.command(*arguments),
            input="".join(f"{line}\n" for line in lines),
            capture_output=True,
            encoding="utf-8",
            timeout=5 * PATIENCE_SECONDS,
            env=os.environ | (env or {}),
        )
        assert result.returncode == 0, result.stderr
        return [json.loads(line) for line in result.stdout.splitlines()]


class Watched:
    """A running process, one of whose outputs can be waited for line by line."""

    def __init__(self, command, output, env=None):
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            text=True,
            env=os.environ | (env or {}),
            **{output: subprocess.PIPE},
        )
        self._lines = queue.Queue()
        self._reader = threading.Thread(target=self._read, args=[getattr(self.process, output)], daemon=True)
        self._reader.start()

    def _read(self, pipe):
        with pipe:
            for line in pipe:
                self._lines.put((time.perf_counter(), line))
        self._lines.put((time.perf_counter(), None))

    def lines(self):
        """The next lines, until patience runs out. `heard_at` is when the latest was printed."""
        deadline = time.perf_counter() + PATIENCE_SECONDS
        while True:
            self.heard_at, line = self._lines.get(timeout=max(deadline - time.perf_counter(), 0))
            assert line is not None, f"{self.process.args} ended with {self.process.wait()}"
            yield line

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdin.close()
        self._reader.join()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()


class EngineProcess(Watched):
    """`handcue serve`, once it listens."""

    def __init__(self, port=0, *options):
        super().__init__([sys.executable, "-m", "handcue", "serve", "--port", str(port), *options], "stderr")
        found = (re.search(r"Listening on tcp://127\.0\.0\.1:(\d+)", line) for line in self.lines())
        self.port = int(next(filter(None, found))[1])


@contextmanager
def paired_gateway(credentials, engine_port, name="headset"):
    """Runs a gateway on loopback, and gives a pairing file for it."""
    path = credentials.folder / f"{name}.json"
    credentials.pair(name, "127.0.0.1", 1, path)  # The first pairing makes the certificate.
    with gateway(credentials, "127.0.0.1", 0, engine_port) as port:
        credentials.pair(name, "127.0.0.1", port, path)
        yield path


class LiveClient(Watched):
    """The C# client, playing a recording over and over in real time."""

    def __init__(self, harness, engine, recording, *contents):
        super().__init__(harness.command("live", engine, recording, *contents), "stdout")

    def until(self, key, value=None):
        """All that it prints up to the next line with that key, and with that value if one is given."""
        printed = []
        for line in self.lines():
            printed.append(json.loads(line))
            if key in printed[-1] and value in (None, printed[-1][key]):
                return printed


def values(key, printed):
    return [line[key] for line in printed if key in line]


def in_unity(position):
    return [position[0], position[1], -position[2]]


def point(position):
    """An argument for the harness."""
    return ",".join(map(str, position))
