"""`handcue serve` beside other processes, seen from outside."""

import math
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median
from threading import Thread
from time import perf_counter

import zmq

from handcue import protocol
from handcue.bench.workloads import Result, alternate, as_headset
from handcue.client import Client
from handcue.engine import Engine
from handcue.errors import LinkError
from handcue.labelled import Recording

SERVE = ["-m", "handcue", "serve", "--port", "0"]
_ECHO = """
import sys, zmq
socket = zmq.Context().socket(zmq.ROUTER)
print("tcp://127.0.0.1:%d" % socket.bind_to_random_port("tcp://127.0.0.1"), file=sys.stderr, flush=True)
while True:
    socket.send_multipart(socket.recv_multipart())
"""
_PAPER = "from handcue.bench.eager import EagerPaper\npaper = EagerPaper()" + _ECHO


@contextmanager
def running(arguments: list[str]) -> Iterator[tuple[int, int]]:
    """A Python process, once it has printed its address: its id and port."""
    with subprocess.Popen([sys.executable, *arguments], stderr=subprocess.PIPE, text=True) as process:
        try:
            assert process.stderr
            line = ""
            for line in process.stderr:
                if found := re.search(r"tcp://127\.0\.0\.1:(\d+)", line):
                    Thread(target=process.stderr.read, daemon=True).start()  # or a full pipe would stop it
                    yield process.pid, int(found[1])
                    return
            raise LinkError(f"A process to be timed did not start: {line.strip()}")
        finally:
            process.terminate()


def round_trip(recordings: list[Recording]) -> Result:
    """Median time from sending a two-hand frame's bytes to the reply's, on frames that step the model."""
    rate, streams = Engine().model.card.rate, as_headset(recordings)[:3]
    script = []  # each message's bytes, and whether it is timed
    for frames, _ in streams:
        steps = [math.floor(frame.time * rate) for frame in frames]
        for frame, before, now in zip(frames, [steps[0], *steps], steps, strict=False):
            script.append((protocol.pack(protocol.frame_message(frame, ack=1)), now > before))
        script.append((protocol.pack({"type": "finish", "ack": 1}), False))

    def play(port: int) -> float:
        with zmq.Context() as context, context.socket(zmq.DEALER) as socket:
            socket.linger, socket.rcvtimeo = 0, 10_000
            socket.connect(f"tcp://127.0.0.1:{port}")
            times = []
            for data, timed in [
                (protocol.pack({"type": "hello", "protocol": protocol.VERSION}), False),
                *script,
            ]:
                began = perf_counter()
                socket.send(data)
                while socket.recv() == heartbeat:
                    pass
                if timed:
                    times.append(perf_counter() - began)
        return median(times) * 1e6

    heartbeat = protocol.pack({"type": "heartbeat"})
    with running(SERVE) as (_, engine), running(["-c", _ECHO]) as (_, echo):
        return *alternate(lambda: play(engine), lambda: play(echo), 5), "us"


def memory(recordings: list[Recording]) -> Result:
    """Resident memory after serving a stream, against a process that has only loaded the paper's model."""
    import psutil

    def resident(pid: int) -> float:
        process = psutil.Process(pid)  # on Windows a virtual environment's python is a launcher, with a child
        return sum(each.memory_info().rss for each in [process, *process.children()]) / 1e6

    with running(SERVE) as (engine, port), Client(port) as client:
        list(client.play(as_headset(recordings)[0][0], paced=False))
        ours = resident(engine)
    with running(["-c", _PAPER]) as (paper, _):
        return ours, resident(paper), "MB"


def start(_: list[Recording]) -> Result:
    """From launching the process to its listening, against loading the paper's model in torch."""

    def ready(arguments: list[str]) -> float:
        began = perf_counter()
        with running(arguments):
            return perf_counter() - began

    return *alternate(lambda: ready(SERVE), lambda: ready(["-c", _PAPER])), "s"
