"""Writes proto/golden/. Run it only when the protocol gains a message or a key."""

import json
from pathlib import Path

import numpy as np

from handcue import Event, Frame, protocol
from handcue.client import Lesson
from handcue.errors import ProtocolError
from handcue.teaching.gesture import Sequence
from handcue.teaching.text import to_text

FOLDER = Path(__file__).parents[1] / "proto" / "golden"


def examples() -> dict[str, protocol.Message]:
    """Every number is exact in float32, so that both languages can compare for equality."""
    right = np.arange(78, dtype=np.float32).reshape(26, 3) / 256
    head = np.array([0.25, 1.5, -0.5, 0.5, 0.5, -0.5, 0.5], np.float32)
    events = [
        Event("gesture", "swipe_left", "performed", "right", 3.5, 3.0, confidence=0.96875),
        Event("gesture", "swipe_left", "ended", "right", 4.25, 3.0, 3.875, confidence=0.96875),
        Event("grab", "pinch", "updated", "left", 4.25, 4.0, strength=0.875, position=(0.125, 1.25, -0.375)),
        Event("rotate", "pinch", "updated", "both", 4.25, 4.125, angle=-190.5, scale=1.5),
    ]
    mismatch = ProtocolError("version", "The client speaks protocol 2 and this engine speaks protocol 1.")
    take = [protocol.frame_message(frame) for frame in (Frame(1.5, None, right, head), Frame(1.75))]
    file = to_text(Sequence("salute", ("fist", "swipe_left")))
    lesson = Lesson("salute", file, "'salute' is a right-handed pose, from one take.", ["It resembles 'ok'."])
    return {
        "hello": protocol.settings_message("hello", ["ok", "swipe_left"], 0.5)
        | {"protocol": 1, "client": "example"},
        "configure": protocol.settings_message("configure", None, 0.75),
        "frame": protocol.frame_message(Frame(12.5, -right, right, head, left_system=True), ack=300),
        "frame_untracked": protocol.frame_message(Frame(1798761600.125)),
        "recenter": {"type": "recenter"},
        "finish": {"type": "finish", "ack": 301},
        "heartbeat": {"type": "heartbeat"},
        "bye": {"type": "bye"},
        "welcome": {
            "type": "welcome",
            "protocol": 1,
            "engine": "0.1.0",
            "gestures": ["ok", "swipe_left"],
            "features": [],
        },
        "events": protocol.events_message(events, ack=300),
        "events_dropped": protocol.events_message([], ack=299, dropped=True),
        "error": protocol.error_message(mismatch),
        "teach": {"type": "teach", "name": "salute", "takes": [take], "ack": 302},
        "define": {"type": "define", "file": file, "ack": 303},
        "forget": {"type": "forget", "name": "salute", "ack": 304},
        "wrong": {"type": "wrong", "name": "salute", "ack": 305},
        "verdict": {"type": "verdict", **lesson._asdict(), "ack": 302},
        "offer": {"type": "offer", "gestures": ["ok", "salute"], "ack": 303},
        "image": {
            "type": "image",
            "time": 12.5,
            "jpeg": b"\xff\xd8\xff\xd9",  # only a JPEG's first and last marker
            "pose": head.tobytes(),
            "lens": np.array([500, 500.5, 320, 240], np.float32).tobytes(),
            "mirrored": True,
            "ack": 306,
        },
    }


if __name__ == "__main__":
    for name, message in examples().items():
        (FOLDER / f"{name}.msgpack").write_bytes(protocol.pack(message))
        readable = message | {"jpeg": list(message["jpeg"])} if "jpeg" in message else message
        text = json.dumps(readable, default=lambda packed: np.frombuffer(packed, "<f4").tolist())
        (FOLDER / f"{name}.json").write_text(text + "\n", encoding="utf-8")
