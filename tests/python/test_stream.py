"""The shipped model behind `Stream`, driven by the simulated hand. These check behaviour, not accuracy."""

from dataclasses import replace

import numpy as np
import pytest

from handcue import Engine, Frame, HandCueError
from handcue.geometry import rotations
from handcue.simulation import chain, perform, rest, together


def commands(events):
    return [(event.name, event.hand) for event in events if event.phase == "performed"]


def moved(frames, yaw=lambda _: 0.0, shift=lambda _: (0, 0, 0), glance=lambda _: 0.0):
    """The whole user turned by `yaw` degrees and carried by `shift`, the head turned by `glance` more."""
    result = []
    for frame in frames:
        turn = rotations([0, np.radians(yaw(frame.time)), 0])
        offset = np.array(shift(frame.time), np.float32)
        half = np.radians(yaw(frame.time) + glance(frame.time)) / 2
        head = np.array([*frame.head[:3] @ turn + offset, 0, np.sin(half), 0, np.cos(half)], np.float32)
        result.append(replace(frame, right=frame.right @ turn + offset, head=head))
    return result


def hidden(frames, start, end):
    return [replace(frame, right=None) if start <= frame.time < end else frame for frame in frames]


@pytest.fixture(scope="module")
def long_pose():
    """A thumbs-up, held from about 1 s to 7 s."""
    take = perform("thumbs_up")
    middle = len(take) // 2
    frames = take[:middle] + [take[middle]] * 72 * 5 + take[middle:]
    return [replace(frame, time=at / 72) for at, frame in enumerate(frames)]


def test_a_gesture_starts_is_performed_once_and_ends(engine, long_pose):
    events = list(engine.recognize(long_pose))
    assert [(event.name, event.phase) for event in events] == [
        ("thumbs_up", "started"),
        ("thumbs_up", "performed"),
        ("thumbs_up", "ended"),
    ]
    _, performed, ended = events
    assert ended.start < performed.time < 2 < 6 < ended.end <= ended.time
    assert {event.time for event in events} <= {frame.time for frame in long_pose}


def test_each_hand_has_its_own_gesture(engine):
    frames = together(perform("swipe_left", "left"), perform("two"))
    assert sorted(commands(engine.recognize(frames))) == [("swipe_left", "left"), ("two", "right")]


def test_the_same_gesture_three_times_fires_three_times(engine):
    frames = chain(*[perform("swipe_right")] * 3)
    assert commands(engine.recognize(frames)) == [("swipe_right", "right")] * 3


@pytest.mark.parametrize(
    "wearer",
    [
        {"yaw": lambda _: 90},
        {"yaw": lambda _: 180, "shift": lambda _: (40, 0, -25)},
        {"yaw": lambda time: 45 * time},
        {"shift": lambda time: (0, 0.02 * np.sin(11 * time), -1.2 * time)},
        {"shift": lambda time: (0.8 * time, 0, 0)},
        {"glance": lambda time: 60 * np.sin(1.5 * time)},
    ],
    ids=["turned", "far away", "turning", "walking", "sidestepping", "glancing"],
)
def test_the_wearers_own_movement_is_no_gesture_and_hides_none(engine, wearer):
    frames = moved(chain(rest(2), perform("swipe_left"), perform("four"), rest(1)), **wearer)
    assert commands(engine.recognize(frames)) == [("swipe_left", "right"), ("four", "right")]


@pytest.mark.parametrize(
    "how", [{"rate": 20}, {"rate": 120}, {"size": 0.7}, {"size": 1.25}, {"speed": 0.7}, {"speed": 1.6}]
)
def test_rate_size_and_pace_change_nothing(engine, how):
    frames = chain(*(perform(name, **how) for name in ("swipe_right", "two", "wave")))
    assert [name for name, _ in commands(engine.recognize(frames))] == ["swipe_right", "two", "wave"]


def test_uneven_steps_short_gaps_and_a_late_clock_change_nothing(engine):
    rng = np.random.default_rng(0)
    frames = [frame for frame in perform("swipe_left", rate=120) if rng.random() < 0.5]
    frames = [replace(frame, right=None) if frame.time % 0.5 < 0.08 else frame for frame in frames]
    frames = [replace(frame, time=frame.time + 1.8e9) for frame in frames]
    assert commands(engine.recognize(frames)) == [("swipe_left", "right")]


@pytest.mark.parametrize("gap", [0.0, 0.08, 0.15, 0.25, 0.6])
@pytest.mark.parametrize("jump", [(-0.4, 0, 0), (0.4, 0, 0), (0, 0.3, 0.2)])
def test_a_hand_that_reappears_elsewhere_made_no_gesture(engine, gap, jump):
    frames = [replace(f, right=f.right + np.float32(jump)) if f.time > 2 else f for f in rest(4)]
    assert commands(engine.recognize(hidden(frames, 2 - gap, 2))) == []


@pytest.mark.parametrize("gap", [0.1, 0.3, 1.0])
def test_a_pose_held_through_lost_tracking_fires_once(engine, long_pose, gap):
    assert commands(engine.recognize(hidden(long_pose, 3, 3 + gap))) == [("thumbs_up", "right")]


def test_recentring_fires_nothing_and_gestures_work_after_it(engine, long_pose):
    frames = chain(long_pose, perform("swipe_left"))
    after = moved(frames[216:], yaw=lambda _: 120, shift=lambda _: (0.3, 0, 0.1))
    after[0].recentered = True
    assert [name for name, _ in commands(engine.recognize(frames[:216] + after))] == [
        "thumbs_up",
        "swipe_left",
    ]


@pytest.mark.parametrize("name", ["menu", "pinch"])
@pytest.mark.parametrize("share", [0.5, 1.0])
def test_nothing_comes_of_the_system_gesture_or_of_what_lingers_after_it(engine, name, share):
    take = perform(name)
    frames = [replace(frame, right_system=at < share * len(take)) for at, frame in enumerate(take)]
    assert list(engine.recognize(frames)) == []


def test_the_other_hand_works_during_a_system_gesture(engine):
    frames = [replace(frame, left_system=True) for frame in together(perform("menu", "left"), perform("two"))]
    assert commands(engine.recognize(frames)) == [("two", "right")]


def test_a_disabled_gesture_is_silent_and_is_not_taken_for_another(engine):
    frames = chain(perform("three"), perform("two"))
    assert {event.name for event in engine.recognize(frames, only=["two", "four"])} == {"two"}


def test_higher_sensitivity_fires_sooner(engine, long_pose):
    times = [
        next(
            event.time
            for event in engine.recognize(long_pose, sensitivity=level)
            if event.phase == "performed"
        )
        for level in (0, 0.5, 1)
    ]
    assert times[0] > times[1] > times[2]


def test_the_end_of_a_stream_settles_a_held_pose_and_the_next_starts_afresh(engine, long_pose):
    stream = engine.stream()
    for _ in range(2):
        assert commands(event for frame in long_pose[:250] for event in stream.feed(frame))
        assert [event.phase for event in stream.finish()] == ["ended"]


def test_a_clock_that_restarts_begins_a_new_stream_and_a_repeated_frame_is_ignored(engine):
    doubled = [frame for frame in perform("two") for _ in range(2)]
    assert commands(engine.recognize(doubled + doubled)) == [("two", "right")] * 2


@pytest.mark.parametrize("value", [np.nan, np.inf, 0.0, 3e38])
def test_garbage_joints_count_as_untracked(engine, value):
    frames = chain(rest(1), perform("two"))
    for frame in frames[20:60]:
        frame.right, frame.head = np.full((26, 3), value, np.float32), np.full(7, value, np.float32)
    assert commands(engine.recognize(frames)) == [("two", "right")]


def test_the_caller_may_reuse_its_array(engine):
    take, buffer = perform("swipe_left"), np.empty((26, 3))

    def reusing():
        for frame in take:
            buffer[:] = frame.right
            yield Frame(frame.time, right=buffer)

    assert commands(engine.recognize(reusing())) == [("swipe_left", "right")]


def test_batched_streams_give_the_events_that_each_gives_alone(engine):
    takes = [perform("wave", rate=30), perform("pinch", "left", rate=90), rest(1), perform("ok", rate=20)]
    for take, batched in zip(takes, engine.recognize_together(takes), strict=True):
        assert [event[:5] for event in batched] == [event[:5] for event in engine.recognize(take)]


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda engine: engine.stream(only=["swipe"]), "No gesture is called 'swipe'"),
        (lambda engine: engine.stream(sensitivity=2), "from 0 to 1"),
        (lambda engine: engine.stream().feed(Frame(float("nan"))), "capture time"),
        (lambda engine: engine.stream().feed(Frame(0, right=np.zeros((21, 3)))), r"shape \(26, 3\)"),
        (lambda _: Engine("nowhere.onnx"), "Cannot read the model nowhere.onnx"),
        (lambda _: Engine(__file__), "not an ONNX file"),
    ],
)
def test_a_mistake_names_its_cause(engine, mistake, message):
    with pytest.raises(HandCueError, match=message):
        mistake(engine)
