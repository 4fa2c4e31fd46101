"""Valid input for each of the C# parsers, and a way to run the harness's mutator on it.

The long run: python tests/unity/unity_fuzz.py
"""

import json
import tempfile
from base64 import b64encode
from pathlib import Path

import msgpack
from unity_router import ready
from unity_support import ROOT, Harness, build

from handcue import simulation, write_recording
from handcue.wifi.pairing import Pairing

PARSERS = ("message", "zmtp", "recording", "gesture", "pairing")


def examples(parser):
    if parser == "message":
        golden = [path.read_bytes() for path in sorted(ROOT.glob("proto/golden/*.msgpack"))]
        answers = ("welcome", "events", "error", "verdict", "offer")
        page = msgpack.packb({"type": "welcome", "inspector": "http://127.0.0.1:5872/"})
        return [page, *(packed for packed in golden if msgpack.unpackb(packed)["type"] in answers)]
    if parser == "zmtp":
        ping, bye = b"\x04\x0a\x04PING\x00\x0aabc", b"\x00\x0a" + msgpack.packb({"type": "bye"})
        framed = (b"\x02" + len(packed).to_bytes(8) + packed for packed in examples("message"))
        return [ready(b"ROUTER") + ping + frame + ping + bye for frame in framed]
    if parser == "recording":
        with tempfile.TemporaryDirectory() as folder:
            write_recording(Path(folder, "take.csv"), simulation.rest(1)[:2])
            text = Path(folder, "take.csv").read_bytes()
        return [
            text,
            b"Take 1\r\n" + text.replace(b",", b";").replace(b".", b",").replace(b"right", b'"Right"'),
        ]
    if parser == "gesture":
        file = {
            "handcue_gesture": 1,
            "name": 'größe "1"',
            "steps": ["fist", "two"],
            "takes": [[{"a": [0.5]}]],
        }
        return [json.dumps(file).encode(), json.dumps(file, indent=1, ensure_ascii=False).encode()]
    return [Pairing(host, 5873, "ab" * 32, "cd" * 32).to_json().encode() for host in ("127.0.0.1", "::1")]


def fuzz(harness, parser, count, inputs=None, seed=1):
    """Mutates the inputs `count` times, or with a count of 0 reads them as they are."""
    lines = [b64encode(each).decode() for each in inputs or examples(parser)]
    return harness.run("fuzz", parser, seed, count, lines=lines)[0]


if __name__ == "__main__":
    build()
    for parser, count in zip(PARSERS, (1_000_000, 100_000, 10_000, 100_000, 100_000), strict=True):
        print(parser, fuzz(Harness("mono"), parser, count, seed=2), flush=True)
