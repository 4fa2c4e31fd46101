"""Pictures from the C# client: real JPEG frames to the real engine, and the pacing against a stand-in."""

import json

import msgpack
import pytest
from unity_support import Watched, values


@pytest.fixture
def jpeg(tmp_path):
    """The size of a 640 by 480 picture. The stand-in does not decode it."""
    (tmp_path / "picture.jpg").write_bytes(bytes(range(256)) * 200)
    return tmp_path / "picture.jpg"


def flood(harness, router, jpeg, features, *, answered):
    """The pictures that arrive while 100 frames do, each frame followed by the offer of a picture."""
    pictures = []
    with Watched(harness.command("flood", router.port, jpeg, 100), "stdout") as client:
        router.welcome(*features)
        while (message := msgpack.unpackb(router.socket.recv_multipart()[1]))["type"] != "bye":
            if message["type"] == "image":
                pictures.append(message)
            if message["type"] == "frame" or (message["type"] == "image" and answered):
                router.send({"type": "events", "events": [], "ack": message["ack"]})
        return pictures, json.loads(next(client.lines()))


def test_no_picture_goes_to_an_engine_that_takes_none(mono, router, jpeg):
    pictures, result = flood(mono, router, jpeg, [], answered=True)
    assert (pictures, result["sent"]) == ([], 0)


def test_pictures_arrive_whole_and_in_order_while_the_engine_keeps_up(harness, router, jpeg):
    pictures, _ = flood(harness, router, jpeg, ["image"], answered=True)
    assert len(pictures) > 10
    assert set(values("jpeg", pictures)) == {jpeg.read_bytes()}
    assert values("time", pictures) == sorted(set(values("time", pictures)))


def test_unanswered_pictures_do_not_pile_up_in_front_of_joints(mono, router, jpeg):
    _, result = flood(mono, router, jpeg, ["image"], answered=False)
    assert 2 <= result["sent"] <= 2 + result["seconds"]
