"""Taught gestures, through the Python API. The simulated hand checks behaviour, not accuracy."""

import re
from dataclasses import replace

import numpy as np
import pytest
from test_stream import commands, hidden, moved

from handcue import Engine, Frame, HandCueError, Limits, read_recording
from handcue.simulation import chain, perform, rest, together, two_handed


def takes(name, **how):
    return [perform(name, seed=seed, **how) for seed in (1, 2, 3)]


def backward(take):
    return [replace(frame, time=take[-1].time - frame.time) for frame in reversed(take)]


def left_hand_on_the_same_path(take):
    """The hand is mirrored where it stands, and its path is not."""

    def flipped(joints):
        return (joints - joints[1]) * np.float32([-1, 1, 1]) + joints[1]

    return [replace(frame, left=flipped(frame.right), right=None) for frame in take]


def taught(**gestures):
    engine = Engine()
    for name, each in gestures.items():
        engine.teach(name, each)
    return engine


def fired(engine, frames):
    return commands(engine.recognize(frames, only=engine.library.repertoire.taught))


@pytest.fixture(scope="module")
def three():
    return taught(peace=takes("two"), vee=takes("draw_v"), loop=takes("circle"))


def test_the_engine_works_out_what_it_was_shown():
    engine = Engine()
    verdicts = [
        engine.teach("a", takes("two")),
        engine.teach("b", takes("draw_v", side="left")),
        engine.teach("c", [together(rest(6, ["left"]), take) for take in takes("circle")]),
        engine.teach("d", [two_handed(scale=2, seed=seed) for seed in (1, 2, 3)]),
    ]
    assert [(each.kind, each.hands) for each in verdicts] == [
        ("pose", "right"),
        ("motion", "left"),
        ("motion", "right"),
        ("motion", "two"),
    ]
    assert fired(engine, two_handed(scale=2, seed=9)) == [("d", "both")]


@pytest.mark.parametrize(
    "how", [{}, {"side": "left"}, {"speed": 0.6}, {"speed": 1.6}, {"size": 0.75}, {"rate": 20}], ids=str
)
def test_it_works_for_any_hand_and_pace(three, how):
    frames = chain(*(perform(name, **how) for name in ("two", "draw_v", "circle")))
    assert fired(three, frames) == [(name, how.get("side", "right")) for name in ("peace", "vee", "loop")]


def test_it_works_at_any_heading_unless_its_limits_say_otherwise():
    engine, turned = Engine(), moved(perform("draw_v"), yaw=lambda _: 120)
    engine.teach("vee", takes("draw_v"))
    assert fired(engine, turned) == [("vee", "right")]
    engine.teach("vee", takes("draw_v"), limits=Limits(heading=(-45, 45), other_hand="off"))
    assert fired(engine, turned) == fired(engine, perform("draw_v", "left")) == []
    assert fired(engine, perform("draw_v")) == [("vee", "right")]


def test_direction_counts_for_both_hands():
    clockwise = takes("circle")
    assert fired(taught(loop=clockwise), backward(perform("circle"))) == []
    engine = taught(there=clockwise, back=[backward(take) for take in clockwise])
    left = left_hand_on_the_same_path(perform("circle"))
    frames = chain(perform("circle"), backward(perform("circle")), left, backward(left))
    assert [name for name, _ in fired(engine, frames)] == ["there", "back", "there", "back"]
    assert ("there", "left") not in fired(
        engine, perform("circle", "left")
    )  # a mirror image goes the other way


def test_a_name_with_a_side_in_it_means_the_users_side():
    engine = taught(flick_left=[[f for f in take if 1.5 < f.time < 2.5] for take in takes("swipe_left")])
    assert fired(engine, perform("swipe_left", "left")) == [("flick_left", "left")]
    assert fired(engine, [f for f in perform("swipe_right", "left") if 1.5 < f.time < 2.5]) == []


def test_events_come_in_the_contracts_order_beside_the_built_in_ones(three):
    frames = chain(*map(perform, ("two", "thumbs_up", "circle", "wave", "draw_v", "two")))
    events = [event for event in three.recognize(frames) if event.kind == "gesture"]
    assert [name for name, _ in commands(events)] == ["peace", "thumbs_up", "loop", "wave", "vee", "peace"]
    for name in {event.name for event in events}:
        assert re.fullmatch("(sc|spe)+", "".join(event.phase[0] for event in events if event.name == name))
    assert all(event.start <= (event.end or event.start) <= event.time for event in events)


def test_each_repetition_fires(three):
    frames = chain(*(perform(name, speed=1.5) for name in ("draw_v", "draw_v", "two", "two", "draw_v")))
    assert [name for name, _ in fired(three, frames)] == ["vee", "vee", "peace", "peace", "vee"]


@pytest.mark.parametrize("origin", [1.8e9, -5e4, 163.0])
def test_the_clock_may_have_any_origin(three, origin):
    frames = [replace(frame, time=frame.time + origin) for frame in chain(perform("draw_v"), perform("two"))]
    assert commands(three.recognize(frames)) == [("vee", "right"), ("peace", "right")]


def test_a_held_pose_does_not_fire_again_when_the_gestures_change():
    engine, take = taught(peace=takes("two")), perform("two", speed=0.4)
    stream, half = engine.stream(), len(take) // 2
    events = [event for frame in take[:half] for event in stream.feed(frame)]
    engine.teach_sequence("other", ["fist", "ok"])
    assert commands(events) == commands([*events, *stream.play(take[half:])]) == [("peace", "right")]


def test_counter_examples_that_fire_outlast_those_that_do_not():
    engine, harmless = Engine(), [rest(1)] * 25
    engine.teach("peace", takes("two"), limits=Limits(tolerance=1.4), against=[perform("three"), *harmless])
    assert fired(engine, perform("three", seed=4)) == []


def test_a_sequence_cannot_overwrite_takes(three):
    with pytest.raises(HandCueError, match="is a taught gesture"):
        three.teach_sequence("peace", ["fist", "ok"])


def test_the_verdict_says_when_a_gesture_is_not_on_offer():
    assert "--only" in Engine(only=["wave"]).teach("peace", takes("two")).warnings[-1]


def test_a_taught_gesture_replaces_a_built_in_one_of_its_name():
    engine = taught(wave=takes("two"))
    assert commands(engine.recognize(chain(perform("wave"), perform("two")))) == [("wave", "right")]


def test_a_gesture_that_opens_another_does_not_fire_with_it():
    def opening(take):
        part = [frame for frame in take if frame.time < 1.75]
        return part + [replace(part[-1], time=part[-1].time + at / 72) for at in range(1, 20)]

    engine = taught(cross=takes("draw_x"), slash=[opening(take) for take in takes("draw_x")])
    assert fired(engine, perform("draw_x")) == [("cross", "right")]
    assert fired(engine, opening(perform("draw_x"))) == [("slash", "right")]


def test_rest_other_gestures_and_lost_tracking_fire_nothing(three):
    others = chain(rest(5), *map(perform, ("swipe_left", "thumbs_up", "pinch", "wave", "four")))
    assert fired(three, others) == fired(three, hidden(perform("circle"), 1.6, 2.4)) == []
    assert fired(three, [replace(frame, right_system=True) for frame in perform("two")]) == []


def test_a_counter_example_silences_a_look_alike():
    engine = Engine()
    limits, alike = Limits(tolerance=1.4), perform("three")
    engine.teach("peace", takes("two"), limits=limits)
    assert fired(engine, alike) == [("peace", "right")]
    engine.teach("peace", takes("two"), against=[chain(rest(20), perform("three", seed=5), rest(3))])
    assert fired(engine, chain(alike, perform("two"))) == [("peace", "right")]
    assert fired(engine, alike) == []


def test_that_was_wrong_keeps_the_last_seconds():
    engine = Engine()
    engine.teach("peace", takes("two"), limits=Limits(tolerance=1.4))
    stream = engine.stream()
    with pytest.raises(HandCueError, match="last 10 seconds"):
        engine.wrong(stream)
    assert ("peace", "right") in commands(stream.play(perform("three")))
    assert len(engine.wrong(stream).gesture.counter_examples) == 1
    assert (fired(engine, perform("three", seed=7)), fired(engine, perform("two"))) == (
        [],
        [("peace", "right")],
    )


def test_the_verdict_names_the_odd_take_the_look_alike_and_the_idle_rate(three):
    odd = Engine().teach("mixed", [perform("draw_v"), perform("wave"), perform("draw_v", seed=4)])
    assert (odd.agree, odd.odd_take) == (False, 2)

    engine = taught(vee=takes("draw_v"), peace=takes("two"))
    idle = chain(rest(20), perform("draw_v"), rest(10))
    assert engine.teach("tick", [perform("draw_v", seed=8)]).confused_with[0] == "vee"
    verdict = Engine().teach("tick", takes("draw_v"), idle=[idle])
    assert (verdict.agree, verdict.confused_with) == (True, ["draw_v"])
    assert verdict.idle_per_hour == pytest.approx(3600 / idle[-1].time, rel=0.01)


@pytest.mark.parametrize(
    ("name", "given", "message"),
    [
        ("a", lambda: [perform("two"), perform("two")[:10]], "Take 2 is too short"),
        ("a", lambda: [[Frame(at / 30) for at in range(90)]], "Take 1 is not tracked"),
        ("a", lambda: [rest(20)], "over 15 seconds"),
        ("a", lambda: [], "1 to 10 takes"),
        ("a,b", lambda: takes("two"), "cannot be a name"),
    ],
)
def test_what_cannot_be_taught_is_refused_and_changes_nothing(tmp_path, name, given, message):
    engine = Engine(gestures=tmp_path)
    with pytest.raises(HandCueError, match=message):
        engine.teach(name, given())
    assert list(tmp_path.iterdir()) == [] and name not in engine.gestures


def test_a_sequence_needs_its_steps_in_order_and_in_time():
    engine = taught(peace=takes("two"))
    engine.teach_sequence("combo", ["peace", "swipe_left"], within=5)

    def combos(*parts):
        return [
            event.phase
            for event in engine.recognize(chain(*parts), only=["combo"])
            if event.kind == "gesture"
        ]

    assert combos(perform("two"), perform("swipe_left")) == ["started", "performed", "ended"]
    assert combos(perform("two"), rest(5), perform("swipe_left")) == ["started", "cancelled"]
    assert combos(perform("swipe_left"), perform("two")) == ["started", "cancelled"]
    with pytest.raises(HandCueError, match="'nothing'"):
        engine.teach_sequence("broken", ["fist", "nothing"])


def test_real_quest_takes_teach_eleven_gestures_at_once(data):
    folders = [folder for folder in (data / "quest_clips").iterdir() if len(list(folder.iterdir())) >= 10]
    clips = {folder.name: sorted(folder.iterdir()) for folder in folders}
    engine = taught(**{name: paths[5:8] for name, paths in clips.items()})
    right = [
        fired(engine, read_recording(path)) == [(name, "right")] for name in clips for path in clips[name][8:]
    ]
    assert len(clips) == 11 and np.mean(right) >= 0.9
