"""Pictures through the stream, the socket and the commands."""

import json
import time
from dataclasses import replace

import cv2
import msgpack
import numpy as np
import psutil
import pytest
import zmq

from handcue import Client, Frame, Picture, read_source
from handcue.errors import ProtocolError
from handcue.events import Event
from handcue.eye import Sight
from handcue.simulation import chain, grab, perform, rest
from handcue.stream import Batch


def commands(events):
    return [(event.name, event.hand) for event in events if event.phase == "performed"]


def play(engine, inputs):
    stream, events = engine.stream(), []
    for each in inputs:
        batch = Batch(engine.model)
        added = batch.add(stream, each)
        batch.run()
        events += added
    return events + stream.finish()


def with_camera(take, lost=(0, 0), side="right"):
    """The headset's frames, without the hand while it is `lost`, and a late, slow, ill-placed camera's."""
    inputs = []
    for at, frame in enumerate(take):
        inputs.append(replace(frame, right=None) if lost[0] <= frame.time < lost[1] else frame)
        if at >= 6 and at % 3 == 0:
            seen = take[at - 6]
            inputs.append(Sight(Frame(seen.time, **{side: seen.right + np.float32([0.02, 0, -0.08])}), []))
    return inputs


@pytest.mark.parametrize("lost", [(0, 0), (0, 99), (0.5, 99), (1.9, 99), (0, 1.9), (1.7, 2.2)])
@pytest.mark.parametrize("name", ["swipe_left", "two"])
def test_a_gesture_fires_once_whoever_sees_the_hand(engine, name, lost):
    inputs = with_camera(chain(perform(name), rest(1)), lost)
    assert commands(play(engine, inputs)) == [(name, "right")]


def test_a_camera_that_mistakes_the_hand_doubles_nothing(engine):
    assert commands(play(engine, with_camera(perform("two"), side="left"))) == [("two", "right")]


def test_a_glimpse_of_the_other_hand_or_a_wrong_depth_doubles_nothing(engine):
    def ghost(each):
        if isinstance(each, Frame):
            return each
        wrist = each.frame.left[1]
        shift = [-0.5, 0, 0] if each.frame.time < 0.4 else (wrist - [0, 1.6, 0]) * 0.5
        return Sight(replace(each.frame, left=each.frame.left + np.float32(shift)), [])

    assert commands(play(engine, map(ghost, with_camera(perform("two"), side="left")))) == [("two", "right")]


def test_pictures_stamped_ahead_of_the_joints_hide_nothing(engine):
    inputs = with_camera(perform("thumbs_up"))
    ahead = [each if isinstance(each, Frame) else Sight(Frame(each.frame.time + 0.3), []) for each in inputs]
    assert commands(play(engine, ahead)) == [("thumbs_up", "right")]


def test_a_hold_passes_to_the_camera_and_back_without_a_jump(engine):
    events = play(engine, with_camera(grab("pinch", hold=3), lost=(2, 3.2)))
    grabs = [event for event in events if event.kind == "grab"]
    assert [event.phase for event in grabs if event.phase != "updated"] == ["started", "ended"]
    assert np.ptp([event.position for event in grabs], axis=0).max() < 0.03


def test_a_video_models_gesture_is_reported_whole_or_not_at_all(engine):
    def sights(name, at):
        phases = ("started", "performed")
        return [Sight(None, [Event("gesture", name, phase, None, at, at, None, 1.0)]) for phase in phases]

    frames = rest(1)
    inputs = [Sight(None, []), *frames, *sights("wave", frames[-1].time), *sights("star", frames[-1].time)]
    events = play(engine, inputs)  # the headset has a hand, so its own `wave` wins
    assert [(event.name, event.phase) for event in events] == [
        ("star", "started"),
        ("star", "performed"),
        ("star", "ended"),
    ]


@pytest.fixture(scope="module")
def clips(data):
    return lambda name: sorted((data / "egogestar" / "train" / name).iterdir())


@pytest.fixture(scope="module")
def taught(handcue, clips, tmp_path_factory):
    """A folder in which `stroke` is a fingertip's stroke to the right, taught from videos."""
    folder = tmp_path_factory.mktemp("gestures")
    assert handcue("teach", "stroke_right", *clips("right")[:3], "--gestures", folder).returncode == 0
    return folder


def performed(result):
    assert result.returncode == 0, result.stderr
    lines = map(json.loads, result.stdout.splitlines())
    return [event["name"] for event in lines if event["phase"] == "performed"]


def test_a_gesture_taught_from_videos_is_found_in_others(handcue, clips, taught):
    options = "--gestures", taught, "--only", "stroke_right", "--json"
    assert performed(handcue("recognize", clips("right")[3], clips("left")[0], *options)) == ["stroke_right"]


def test_a_video_is_replayed_over_the_socket(handcue, listening, clips, taught):
    with listening("serve", "--gestures", taught, "--only", "stroke_right") as (process, port):
        replayed = handcue("replay", clips("right")[3], "--port", port, "--fast", "--json")
        [worker] = psutil.Process(process.pid).children()
    assert performed(replayed) == ["stroke_right"]
    worker.wait(10)  # it leaves with the engine, even one that is killed


def test_the_demo_draws_on_a_video(handcue, clips, taught, tmp_path, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    out = tmp_path / "drawn é.mp4"
    result = handcue("demo", "--camera", clips("right")[3], "--gestures", taught, "--out", out, "--json")
    assert "stroke_right" in performed(result)
    source, drawn = list(read_source(clips("right")[3])), list(read_source(out))
    assert drawn[-1].time == pytest.approx(source[-1].time, abs=0.05)
    assert cv2.absdiff(drawn[-1].pixels, source[-1].pixels).max() > 100


def test_pictures_are_stored_by_record(handcue, listening, clips, tmp_path):
    with listening("record", tmp_path / "clip.mp4") as (process, port):
        assert handcue("replay", clips("up")[0], "--port", port, "--fast").returncode == 0
        assert process.wait(10) == 0
    source, saved = list(read_source(clips("up")[0])), list(read_source(tmp_path / "clip.mp4"))
    assert saved[-1].time == pytest.approx(source[-1].time, abs=0.05)
    assert cv2.absdiff(saved[0].pixels, source[0].pixels).mean() < 5


def test_only_the_newest_picture_waits_and_frames_overtake_them_all(server):
    jpeg = cv2.imencode(".jpg", np.zeros((48, 64, 3), np.uint8))[1].tobytes()
    with zmq.Context() as context, context.socket(zmq.DEALER) as socket:
        socket.linger, socket.rcvtimeo = 0, 60_000
        socket.connect(server.address)
        socket.send(msgpack.packb({"type": "hello", "protocol": 1}))
        assert "image" in msgpack.unpackb(socket.recv())["features"]
        for at in range(5):
            socket.send(msgpack.packb({"type": "image", "time": at / 30, "jpeg": jpeg, "ack": -at}))
        socket.send(msgpack.packb({"type": "frame", "time": 0.2, "ack": 1}))
        answers = (msgpack.unpackb(socket.recv()) for _ in range(100))
        acks = ((each["ack"], "dropped" in each) for each in answers if "ack" in each)
        dropped = [(-at, True) for at in range(4)]
        assert [next(acks) for _ in range(6)] == [*dropped, (1, False), (-4, False)]


def test_a_bad_picture_or_a_dead_camera_process_harms_nothing_else(server):
    blank = Picture(0.0, np.zeros((48, 64, 3), np.uint8))
    before = set(psutil.Process().children())
    with Client(server.port) as client:
        for key, value, cause in (
            ("jpeg", b"\xff\xd8 no", "decoded"),
            ("jpeg", "a", "needs"),
            ("lens", b"", "16"),
        ):
            with pytest.raises(ProtocolError, match=cause):
                client._ask({"type": "image", "time": 0, "jpeg": b"", key: value})
        [worker] = set(psutil.Process().children()) - before
        worker.kill()
        while worker.is_running():  # until the engine has noticed
            time.sleep(0.05)
        assert client.feed(blank) == []
        assert commands(client.play(perform("two"), paced=False)) == [("two", "right")]
