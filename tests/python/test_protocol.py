"""The codec against the golden messages."""

import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from handcue import Event, protocol
from handcue.errors import ProtocolError

GOLDEN = Path(__file__).parents[2] / "proto" / "golden"


def golden(name):
    return (GOLDEN / f"{name}.msgpack").read_bytes()


@pytest.mark.parametrize("path", sorted(GOLDEN.glob("*.json")), ids=lambda path: path.stem)
def test_a_golden_message_holds_what_its_json_says_and_is_specified(path):
    message = protocol.unpack(golden(path.stem))
    listed = message | {"jpeg": list(message["jpeg"])} if "jpeg" in message else message
    assert (
        json.dumps(listed, default=lambda data: np.frombuffer(data, "<f4").tolist())
        == path.read_text().strip()
    )
    specification = (GOLDEN.parent / "README.md").read_text(encoding="utf-8")
    assert all(f"`{word}`" in specification for word in [message["type"], *message])


def test_a_frame_decodes_and_encodes_to_the_same_bytes():
    frame = protocol.frame_of(protocol.unpack(golden("frame")))
    assert (frame.time, frame.left_system, frame.right_system) == (12.5, True, False)
    assert frame.right[1].tolist() == [3 / 256, 4 / 256, 5 / 256] == (-frame.left[1]).tolist()
    assert protocol.pack(protocol.frame_message(frame, ack=300)) == golden("frame")


def test_events_decode_and_encode_to_the_same_bytes():
    events = protocol.events_of(protocol.unpack(golden("events")))
    assert events[2] == Event(
        "grab", "pinch", "updated", "left", 4.25, 4, None, None, 0.875, (0.125, 1.25, -0.375)
    )
    assert protocol.pack(protocol.events_message(events, ack=300)) == golden("events")


@given(st.integers(0, 720), st.binary(max_size=4), st.integers(0, 4))
def test_a_damaged_frame_is_a_frame_or_a_protocol_error(at, patch, cut):
    data = golden("frame")
    try:
        frame = protocol.frame_of(protocol.unpack(data[:at] + patch + data[at + cut :]))
    except ProtocolError as error:
        assert error.code == "malformed"
    else:
        assert all(hand is None or hand.shape == (26, 3) for hand in (frame.left, frame.right))
