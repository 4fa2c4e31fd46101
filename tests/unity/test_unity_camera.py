"""Pictures from the C# client: real JPEG frames to the real engine, and the pacing against a stand-in."""

import json
import subprocess
import sys

import cv2
import msgpack
import numpy as np
import pytest
from unity_support import Watched, point, values

from handcue import write_recording
from handcue.camera.tracker import HandTracker
from handcue.camera.videos import read_video


@pytest.fixture
def film(engine_port, tmp_path):
    """Sends a video's frames from the C# client as JPEGs, with no joints."""

    def send(harness, video, *contents, headset=False):
        lines = []
        for number, picture in enumerate(read_video(video)):
            path = tmp_path / f"{number}.jpg"
            path.write_bytes(cv2.imencode(".jpg", picture.pixels, [cv2.IMWRITE_JPEG_QUALITY, 75])[1])
            # A headset that has lost the hands still sends frames, and its pictures are older than they are.
            lines += [picture.time + 0.08] * headset + [f"{picture.time} {path}"]
        printed = harness.run("film", engine_port, *contents, lines=lines)
        assert (values("sent", printed), values("error", printed)) == ([True] * (number + 1), [])
        return printed

    return send


def test_real_jpeg_frames_fire_a_command_with_or_without_a_headset(mono, film, data, tmp_path):
    *shown, performed = (data / f"egogestar/train/circlecc/{number:02}.mp4" for number in (1, 3, 6, 7))
    takes = [tmp_path / f"{video.stem}.csv" for video in shown]
    for take, video in zip(takes, shown, strict=True):
        write_recording(take, map(HandTracker().track, read_video(video)))
    folder = tmp_path / "gestures"
    subprocess.run(
        [sys.executable, "-m", "handcue", "teach", "loop", *takes, "--gestures", folder], check=True
    )
    for headset in (False, True):
        printed = film(mono, performed, f"gestures={folder}", "command=loop", headset=headset)
        assert values("command", printed) == ["loop"], f"{headset=}"


def test_a_hand_that_only_the_camera_sees_carries_a_ball(harness, film, data):
    start = (0, 1.5, 0.5)
    printed = film(harness, data / "webcam_signs/bird.mkv", "reach=2", f"ball={point(start)}")
    released = next(at for at, line in enumerate(printed) if line.get("ball") == "idle")
    anchors = [event["position"] for event in values("event", printed[:released]) if event["kind"] == "grab"]
    moved = np.subtract(printed[released]["position"], start)
    assert np.linalg.norm(moved) > 0.005
    assert moved == pytest.approx(np.subtract(anchors[-1], anchors[0]), abs=1e-4)


def test_pictures_that_the_engine_refuses_are_complained_of_once(mono, engine_port, jpeg):
    printed = mono.run("film", engine_port, lines=[f"{time} {jpeg}" for time in range(5)])
    (error,) = values("error", printed)
    assert "JPEG" in error and values("sent", printed) == [True] * 5


@pytest.fixture
def jpeg(tmp_path):
    """As many bytes as a 640 by 480 picture has, but no picture."""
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


def test_a_video_models_event_has_no_hand_and_fires_a_command(mono, router, jpeg):
    with Watched(mono.command("film", router.port, "command=wave"), "stdout") as client:
        client.process.stdin.write(f"1.5 {jpeg}\n")
        client.process.stdin.flush()
        router.welcome("image")
        event = {
            "kind": "gesture",
            "name": "wave",
            "phase": "performed",
            "hand": None,
            "time": 1.5,
            "start": 1,
        }
        router.send({"type": "events", "events": [event], "ack": router.expect("image")["ack"]})
        assert json.loads(next(line for line in client.lines() if '"command"' in line))["command"] == "wave"


def test_unanswered_pictures_do_not_pile_up_in_front_of_joints(mono, router, jpeg):
    _, result = flood(mono, router, jpeg, ["image"], answered=False)
    assert 2 <= result["sent"] <= 2 + result["seconds"]
