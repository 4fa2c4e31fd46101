"""The C# MessagePack code against the golden messages and against Python's."""

import json
import random
from base64 import b64decode, b64encode
from itertools import chain

import msgpack
import numpy as np
import pytest
from unity_support import ROOT, in_unity

from handcue import Frame, write_recording

GOLDEN = {path.stem: path for path in sorted((ROOT / "proto/golden").glob("*.msgpack"))}
CONTENT = {name: json.loads(path.with_suffix(".json").read_text("utf-8")) for name, path in GOLDEN.items()}
ANSWERS = ("welcome", "events", "error", "verdict", "offer")
FROM_ENGINE = [name for name in GOLDEN if CONTENT[name]["type"] in ANSWERS]


def decode(harness, *messages):
    packed = (each if isinstance(each, bytes) else msgpack.packb(each) for each in messages)
    return harness.run("decode", lines=[b64encode(each).decode() for each in packed])


def encode(harness, kind, **settings):
    texts = {
        key: ",".join(map(str, value)) if isinstance(value, list) else value
        for key, value in settings.items()
    }
    (printed,) = harness.run("encode", kind, *(f"{key}={text}" for key, text in texts.items()))
    return content_of(b64decode(printed))


def with_floats(keys):
    packed = (key for key, value in keys.items() if isinstance(value, bytes) and key != "jpeg")
    return keys | {key: np.frombuffer(keys[key], "<f4").tolist() for key in packed}


def content_of(packed):
    """A message without its nil keys, nor the `type` that a take's frames need not have."""
    message = without_nil(msgpack.unpackb(packed, object_hook=with_floats))
    for frame in chain.from_iterable(message.get("takes", [])):
        frame.pop("type", None)
    return message


def frame_of(keys):
    arrays = {key: np.float32(keys[key]) for key in ("left", "right", "head") if keys.get(key)}
    shaped = {key: array if key == "head" else array.reshape(-1, 3) for key, array in arrays.items()}
    flags = {key: bool(keys.get(key)) for key in ("left_system", "right_system")}
    return Frame(keys["time"], **shaped, **flags)


def without_nil(message):
    return {key: value for key, value in message.items() if value is not None}


@pytest.mark.parametrize("name", FROM_ENGINE)
def test_golden_messages_from_the_engine_decode(harness, name):
    expected = dict(CONTENT[name])
    (decoded,) = decode(harness, GOLDEN[name].read_bytes())
    for wanted, event in zip(expected.pop("events", []), decoded["events"], strict=True):
        event["position"] = in_unity(event["position"])
        assert {key: event[key] for key in wanted} == wanted
    assert without_nil(decoded["message"]) == {"dropped": False} | expected


@pytest.mark.parametrize("name", [name for name in GOLDEN if name not in FROM_ENGINE])
def test_golden_messages_to_the_engine_encode(harness, name, tmp_path):
    settings = without_nil(CONTENT[name])
    kind = settings.pop("type")
    if kind in ("frame", "teach"):
        (take,) = settings.pop("takes", [[CONTENT[name]]])
        settings["recording"] = tmp_path / "take.csv"
        write_recording(settings["recording"], map(frame_of, take))
    elif kind == "image":
        settings["pose"] = list(np.multiply(settings["pose"], [1, 1, -1, -1, -1, 1, 1]))  # on Unity's axes
    assert encode(harness, kind, **settings) == content_of(GOLDEN[name].read_bytes())


def test_long_and_foreign_names_encode(harness):
    names = ["größer", "手" * 100, *map(str, range(20))]
    assert encode(harness, "configure", gestures=names)["gestures"] == names


def test_unknown_keys_of_every_type_are_skipped(harness):
    unknown = [
        None,
        True,
        1.5,
        -(2**40),
        2**63,
        "x" * 40,
        "x" * 300,
        "x" * 70000,
        b"x",
        b"x" * 300,
        b"x" * 70000,
    ]
    unknown += [msgpack.ExtType(1, b"x" * size) for size in (1, 2, 3, 4, 8, 16, 300, 70000)]
    unknown += [[0] * 20, [0] * 70000, {str(key): [{}] for key in range(20)}]
    decoded = decode(harness, *({"later": value, "type": "events", "ack": 7} for value in unknown))
    assert [each["message"]["ack"] for each in decoded] == [7] * len(unknown)


def test_any_kind_of_number_will_do(harness):
    event = CONTENT["events"]["events"][-1]
    angles = [0, -5, 200, -100, 40000, -30000, 2**31, -(2**31), 2**40, -(2**40), 0.5]
    message = {"type": "events", "events": [event | {"angle": angle} for angle in angles]}
    for decoded in decode(harness, message, msgpack.packb(message, use_single_float=True)):
        assert [each["angle"] for each in decoded["events"]] == angles


def test_unknown_types_and_events_are_ignored(harness):
    event = CONTENT["events"]["events"][0]
    events = [event | {"kind": "gaze"}, event | {"phase": "paused"}, event | {"hand": None}]
    later, known = decode(harness, {"message": 3, "type": "later"}, {"type": "events", "events": events})
    assert later["message"]["type"] == "later"
    assert [each["hand"] for each in known["events"]] == ["unknown"]


def test_damaged_messages_are_refused_and_never_crash(harness):
    whole = GOLDEN["events"].read_bytes()
    nan = {"type": "events", "events": [CONTENT["events"]["events"][-1] | {"angle": float("nan")}]}
    huge_list, deep = (
        b"\x82\xa4type\xa7welcome\xa8gestures\xdd\x7f\xff\xff\xff",
        b"\x81\xa1x" + b"\x91" * 500000,
    )
    refused = decode(harness, [], {}, nan, huge_list, deep, *(whole[:cut] for cut in range(len(whole))))
    assert all("refused" in each for each in refused)

    rng = random.Random(0)
    noisy = [bytes(rng.randrange(256) if rng.random() < 0.01 else byte for byte in whole) for _ in range(500)]
    assert len(decode(harness, *noisy)) == len(noisy)
