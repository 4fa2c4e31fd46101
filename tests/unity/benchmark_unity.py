"""Measure the Unity core on Mono against the real engine: python tests/unity/benchmark_unity.py"""

import os
import socket
import statistics
import tempfile
from pathlib import Path

from unity_support import (
    TAKES,
    TINY_NURSERY,
    EngineProcess,
    Harness,
    LiveClient,
    build,
    paired_gateway,
    values,
)

from handcue import simulation, write_recording
from handcue.wifi.credentials import Credentials

RESTARTS = 10

# For Mono with the Boehm collector, which Unity also uses. Its log would mix with the harness's output.
NEVER_COLLECT = {"GC_DONT_GC": "1", "MONO_LOG_DEST": os.devnull}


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


def print_link_costs(link, engine):
    """What a frame at 72 Hz costs each thread. Mono's TLS does its waiting on the thread pool."""
    (timed,) = Harness("mono").run("measure", engine, TAKES, 1000, 14)
    median, p99 = timed["medianMicroseconds"], timed["p99Microseconds"]
    print(f"{link}: main thread median {median:.1f} us, p99 {p99:.1f} us, {timed['mainThreadBytes']} bytes")
    busy = timed["busyMicroseconds"]
    print("  Processor time per frame:", ", ".join(f"{name} {busy[name]:.0f} us" for name in sorted(busy)))
    (counted,) = Harness("mono-boehm").run("measure", engine, TAKES, 500, 14, env=NEVER_COLLECT)
    print(f"  Allocated per frame, on all threads: {counted['heapBytes'] / counted['frames']:.0f} bytes")


def print_tls(mono, engine_port):
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.create_server(("127.0.0.1", 0), backlog=128) as silent,
    ):
        credentials = Credentials(folder)
        with paired_gateway(credentials, engine_port) as pairing:
            print_link_costs("TLS", pairing)
            print_stops("connected by TLS", mono.run("cycle", pairing, 100))
            print_stops("in a handshake with the gateway", mono.run("cycle", pairing, 100, "idle"))
        credentials.pair("silent", "127.0.0.1", silent.getsockname()[1], pairing)
        print_stops("in a handshake with a silent peer", mono.run("cycle", pairing, 100, "idle"))


def main():
    build()
    mono = Harness("mono")
    with EngineProcess() as engine:
        print_link_costs("Plain", engine.port)
        print_tls(mono, engine.port)
        (timed,) = mono.run("measure", engine.port, TAKES, 5000, 1)
        median, p99 = timed["medianMicroseconds"], timed["p99Microseconds"]
        print(f"Plain, frames 1 ms apart: main thread median {median:.1f} us, p99 {p99:.1f} us")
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
