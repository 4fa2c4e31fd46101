"""Loads `handcue serve` on loopback with two-hand 72 Hz streams. docs/figures.md gives the method.

python tools/load_figures.py DATA headsets COUNT...
python tools/load_figures.py DATA camera
python tools/load_figures.py DATA soak [MINUTES]
"""

import itertools
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import msgpack
import numpy as np
import psutil
import zmq

from handcue import Client, Frame, protocol, read_source
from handcue.bench.processes import SERVE, running
from handcue.bench.workloads import HEADSET_HZ, as_headset, workload

HELLO = protocol.pack({"type": "hello", "protocol": protocol.VERSION})
SECONDS, RECONNECTIONS = 20, 1000


def streams(data: Path) -> list[list[Frame]]:
    return [frames for frames, _ in as_headset(workload(data)[1])]


def replies(port: int, script: list[tuple[float, int, bytes]]) -> tuple[list[float], int]:
    """Sends each (time, headset, message) on time. Frames carry their place in the script as `ack`."""
    with zmq.Context() as context:
        sockets = [context.socket(zmq.DEALER) for _ in range(1 + max(headset for _, headset, _ in script))]
        poller = zmq.Poller()
        for socket in sockets:
            socket.linger = 0
            socket.connect(f"tcp://127.0.0.1:{port}")
            socket.send(HELLO)
            socket.recv()
            poller.register(socket, zmq.POLLIN)
        sent, taken, dropped, began = {}, [], 0, time.perf_counter()
        for at, (due, headset, message) in enumerate([*script, (script[-1][0] + 1, 0, HELLO)]):
            while True:
                wait = max(0.0, began + due - time.perf_counter())
                for socket, _ in poller.poll(int(wait * 1000)):
                    reply = msgpack.unpackb(socket.recv())
                    if "ack" in reply:
                        taken.append(time.perf_counter() - sent.pop(reply["ack"]))
                        dropped += "dropped" in reply
                if wait < 0.001:
                    break
            sent[at] = time.perf_counter()
            sockets[headset].send(message)
        for socket in sockets:
            socket.close()
    return taken, dropped


def scripted(items: list[tuple[float, int, Frame | bytes]]) -> list[tuple[float, int, bytes]]:
    items = sorted((item for item in items if item[0] < SECONDS), key=lambda item: item[0])
    return [
        (due, headset, item if isinstance(item, bytes) else protocol.pack(protocol.frame_message(item, at)))
        for at, (due, headset, item) in enumerate(items)
    ]


def headsets(data: Path, *counts: str) -> None:
    """The engine has one core to itself, its network thread included. Each headset has its own phase."""
    played, rng = streams(data), np.random.default_rng(0)
    first, *others = psutil.Process().cpu_affinity()
    for count in map(int, counts):
        script = scripted(
            [
                (frame.time + phase, headset, replace(frame, time=frame.time + clock))
                for headset, (phase, clock) in enumerate(rng.random((count, 2)) / [HEADSET_HZ, 1])
                for frame in played[headset % len(played)]
            ]
        )
        psutil.Process().cpu_affinity([first])
        with running(SERVE) as (pid, port):
            psutil.Process().cpu_affinity(others)
            before = sum(psutil.Process(pid).cpu_times()[:2])
            taken, dropped = replies(port, script)
            busy = (sum(psutil.Process(pid).cpu_times()[:2]) - before) / SECONDS
        median, high = np.percentile(taken, [50, 99]) * 1000
        print(
            f"{count} headsets: {len(taken)} of {len(script)} frames answered, {dropped} dropped; "
            f"median {median:.2f} ms, 99th percentile {high:.2f} ms; engine core {busy:.0%} busy"
        )


def camera(data: Path) -> None:
    """One headset's joints, alone and beside its own 640x480 pictures at 30 Hz, in turns."""
    from handcue.camera.filming import as_jpeg

    clips = sorted((data / "webcam_signs").glob("*.mkv"))
    seen = itertools.islice(itertools.chain.from_iterable(map(read_source, clips)), 30 * SECONDS)
    pictures = [replace(picture, time=at / 30) for at, picture in enumerate(seen)]
    images = [
        (each.time, 0, protocol.pack(protocol.image_message(each, *as_jpeg(each)))) for each in pictures
    ]
    joints = [(frame.time, 0, frame) for frame in streams(data)[0]]
    idle, busy = [], []
    with running(SERVE) as (_, port):
        with Client(port, timeout=60) as client:
            client.feed(pictures[0])
        for _ in range(3):
            idle += replies(port, scripted(joints))[0]
            busy += replies(port, scripted(joints + images))[0]
    for share in (50, 99):
        without, beside = (np.percentile(each, share) * 1e6 for each in (idle, busy))
        print(
            f"Percentile {share}: {without:.0f} us alone, {beside:.0f} with pictures, {beside / without:.2f}x"
        )


def soak(data: Path, minutes: str = "30") -> None:
    """One headset stays. Another reconnects 1,000 times, defines a gesture and leaves mid-stream."""
    played, seconds = streams(data), 60 * float(minutes)
    text = (Path(__file__).parents[1] / "samples/gestures/tick.gesture.json").read_text(encoding="utf-8")

    def endless() -> Iterator[Frame]:
        for at, frame in enumerate(itertools.cycle(itertools.chain(*played))):
            yield replace(frame, time=at / HEADSET_HZ)

    with running(SERVE) as (pid, port), Client(port, timeout=30) as staying:
        frames, began, resident = endless(), time.monotonic(), []
        for visit in range(1, RECONNECTIONS + 1):
            with Client(port, timeout=30) as visitor:
                visitor.define(text)
                for frame in frames:
                    time.sleep(max(0.0, began + frame.time - time.monotonic()))
                    staying.feed(frame)
                    visitor.feed(frame)
                    if frame.time > seconds * visit / RECONNECTIONS:
                        break
            memory = psutil.Process(
                pid
            ).memory_info()  # the system may reclaim mapped files, so leave them out
            resident.append(round((memory.rss - getattr(memory, "shared", 0)) / 1e6, 1))
    print(
        "Private MB after visits 1, 10, 100, 500 and 1000:",
        *(resident[at - 1] for at in (1, 10, 100, 500, 1000)),
    )


if __name__ == "__main__":
    {"headsets": headsets, "camera": camera, "soak": soak}[sys.argv[2]](Path(sys.argv[1]), *sys.argv[3:])
