"""Sends mutated messages to a real engine on loopback. Each must be answered or ignored, and harm no one.

python tools/fuzz.py [COUNT] [SEED]
"""

import math
import random
import struct
import sys
from pathlib import Path
from threading import Thread
from typing import Any

import msgpack
import zmq

from handcue import Client, Engine, Server, protocol, simulation

ROOT = Path(__file__).parents[1]
ODD = [
    None,
    True,
    -1,
    0,
    2**63,
    1e-300,
    1e11,
    math.inf,
    math.nan,
    "",
    "\0",
    "é" * 99,
    b"",
    [],
    [[]],
    [{}],
    {},
]
BURST = 50


def mutated(value: Any, rng: random.Random) -> Any:
    """With one part replaced, removed or damaged."""
    if isinstance(value, dict | list) and value and rng.random() < 0.9:
        copy = value.copy()
        key = rng.choice(list(copy)) if isinstance(copy, dict) else rng.randrange(len(copy))
        copy[key] = mutated(copy[key], rng)
        if rng.random() < 0.1:
            del copy[key]
        return copy
    if isinstance(value, bytes) and len(value) >= 4 and rng.random() < 0.8:
        at, number = rng.randrange(len(value) // 4) * 4, rng.choice([0, 1e-30, 9e5, 3e38, math.inf, math.nan])
        patch = rng.choice([struct.pack("<f", number), rng.randbytes(4), rng.randbytes(rng.randrange(9))])
        return value[:at] + patch + value[at + 4 :]
    if isinstance(value, str) and value and rng.random() < 0.8:
        at = rng.randrange(rng.choice([len(value), min(len(value), 250)]))
        return (
            value[:at]
            + rng.choice(["", "9", "-", "e99", "null", '"', "[", "NaN"])
            + value[at + rng.randrange(3) :]
        )
    return rng.choice(ODD)


def survived(count: int, seed: int) -> int:
    rng, frames = (
        random.Random(seed),
        simulation.chain(simulation.perform("two"), simulation.two_handed(20, 1.3)),
    )
    golden = [
        msgpack.unpackb(path.read_bytes()) for path in sorted((ROOT / "proto/golden").glob("*.msgpack"))
    ]
    take = [protocol.frame_message(frame) for frame in frames[60:150:4]]
    text = (ROOT / "samples/gestures/tick.gesture.json").read_text(encoding="utf-8")
    slow = [{"type": "teach", "name": "a", "takes": [take]}, {"type": "define", "file": text}]
    quick = [message for message in golden if message["type"] not in ("bye", "hello")]
    with Server(Engine(), port=0) as server, zmq.Context() as context, context.socket(zmq.DEALER) as socket:
        serving = Thread(target=server.run)
        serving.start()
        try:
            socket.linger, socket.rcvtimeo = 0, 30_000
            socket.connect(server.address)
            for sent in range(count):
                if sent % (40 * BURST) == 0:
                    socket.send(protocol.pack({"type": "hello", "protocol": 1}))
                frame = protocol.frame_message(frames[sent % len(frames)])
                message = rng.choices([frame, rng.choice(quick), rng.choice(slow)], [950, 48, 2])[0]
                whole = rng.random() < 0.3
                data = mutated(msgpack.packb(message), rng) if whole else msgpack.packb(mutated(message, rng))
                socket.send(data if isinstance(data, bytes) else b"")
                if sent % BURST == BURST - 1:  # wait until the engine has dealt with them all
                    socket.send(protocol.pack({"type": "forget", "ack": -7}))
                    while msgpack.unpackb(socket.recv()).get("ack") != -7:
                        assert serving.is_alive()
            with Client(server.port) as bystander:
                events = bystander.play(simulation.perform("two"), paced=False)
                assert [event.name for event in events if event.phase == "performed"] == ["two"]
        finally:
            server.stop()
            serving.join()
    return sent + 1


if __name__ == "__main__":
    count, seed = map(int, sys.argv[1:] + ["100000", "0"][len(sys.argv) - 1 :])
    print(f"{survived(count, seed):,} mutated messages survived")
