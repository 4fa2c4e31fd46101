"""Measure the Unity core on Mono against the real engine: python tests/unity/benchmark_unity.py"""

import socket
import statistics
import tempfile
from pathlib import Path

from unity_support import TAKES, TINY_NURSERY, EngineProcess, Harness, LiveClient, build, values

from handcue import simulation, write_recording

RESTARTS = 10


def restart_seconds(mono):
    """From each restarted engine listening to its first event for a hand that has been closed all along."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "held.csv")
        write_recording(path, simulation.grab(hold=60)[200:-200])
        with EngineProcess() as engine:
            port = engine.port
        with LiveClient(mono, port, path) as client:
            for _ in range(RESTARTS):
                with EngineProcess(port) as engine:
                    client.until("connection", "connected")
                    client.until("event")
                    yield client.heard_at - engine.heard_at


def print_stops(when, cycles):
    stops = values("stopMilliseconds", cycles)
    print(f"Stopping, {when}: median {statistics.median(stops):.1f} ms, longest {max(stops):.1f} ms")


def main():
    build()
    mono = Harness("mono")
    with EngineProcess() as engine:
        for pace, frames, pause in (("at 72 Hz", 1000, 14), ("1 ms apart", 5000, 1)):
            (timed,) = mono.run("measure", engine.port, TAKES, frames, pause)
            median, p99 = timed["medianMicroseconds"], timed["p99Microseconds"]
            print(f"Main thread per two-hand frame, {pace}: median {median:.1f} us, p99 {p99:.1f} us")
        (counted,) = mono.run("measure", engine.port, TAKES, 20000, 1, env=TINY_NURSERY)
        print(
            f"Over {counted['frames']} frames: {counted['mainThreadBytes']} bytes on the main thread, and "
            f"{counted['collections']} collections of a 32 KiB nursery "
            f"(one object per frame causes {counted['controlCollections']})"
        )
        print_stops("connected", mono.run("cycle", engine.port, 100))
    with socket.create_server(("127.0.0.1", 0), backlog=128) as silent:
        print_stops("while connecting", mono.run("cycle", silent.getsockname()[1], 100, "idle"))
    restarts = list(restart_seconds(mono))
    median, longest = statistics.median(restarts), max(restarts)
    print(f"Streaming again after a restart: median {median:.2f} s, longest {longest:.2f} s")


if __name__ == "__main__":
    main()
