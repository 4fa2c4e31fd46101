"""Grabs and rotations, made by the simulated hand."""

from dataclasses import replace

import numpy as np
import pytest

from handcue import JOINTS
from handcue.geometry import rotations
from handcue.simulation import grab, perform, two_handed

THUMB, INDEX = JOINTS.index("thumb_tip"), JOINTS.index("index_tip")


def of(events, kind):
    return [event for event in events if event.kind == kind]


def edges(events):
    return [event.phase for event in events if event.phase != "updated"]


def midway(frames):
    return frames[len(frames) // 2].time


@pytest.mark.parametrize("side", ["left", "right"])
@pytest.mark.parametrize("grip", ["pinch", "fist"])
def test_a_grab_carries_its_anchor_and_opening_the_fingers_does_not_move_it(engine, grip, side):
    events = of(engine.recognize(grab(grip, side, move=(0.1, 0.05, -0.1))), "grab")
    assert edges(events) == ["started", "ended"]
    assert {(event.name, event.hand) for event in events} == {(grip, side)}
    assert np.subtract(events[-1].position, events[0].position) == pytest.approx((0.1, 0.05, -0.1), abs=0.012)
    assert events[-1].position == pytest.approx(events[-10].position, abs=0.004)
    assert events[-1].strength < 0.6 < 0.95 < events[len(events) // 2].strength <= 1


@pytest.mark.parametrize("name", ["thumbs_up", "two", "circle", "wave"])
def test_other_hand_shapes_grab_nothing(engine, name):
    assert of(engine.recognize(perform(name)), "grab") == []


def test_ok_is_also_a_pinch(engine):
    assert {event.name for event in of(engine.recognize(perform("ok")), "grab")} == {"pinch"}


def test_a_trembling_pinch_and_one_wild_frame_make_one_grab(engine):
    frames, rng = grab(hold=2), np.random.default_rng(1)
    for frame in frames:
        frame.right[[THUMB, INDEX]] += rng.normal(0, 0.003, (2, 3))
    frames[len(frames) // 2].right[THUMB] += 0.08
    assert edges(of(engine.recognize(frames), "grab")) == ["started", "ended"]


@pytest.mark.parametrize(
    ("gap", "phases"), [(0.25, ["started", "ended"]), (0.5, ["started", "cancelled", "started", "ended"])]
)
def test_a_short_gap_keeps_the_hold_and_a_long_one_cancels_it(engine, gap, phases):
    frames = grab(hold=2)
    frames = [replace(f, right=None) if 0 < f.time - midway(frames) < gap else f for f in frames]
    assert edges(of(engine.recognize(frames), "grab")) == phases


def test_the_end_of_the_stream_cancels_a_grab_and_its_rotation(engine):
    frames = grab(twist=120, hold=2)
    events = list(engine.recognize(frames[: len(frames) // 2]))
    assert edges(of(events, "grab")) == edges(of(events, "rotate")) == ["started", "cancelled"]


@pytest.mark.parametrize("side", ["left", "right"])
@pytest.mark.parametrize("twist", [-60, 90, 400])
@pytest.mark.parametrize("heading", [0, 150])
def test_twist_is_signed_and_unwrapped_at_any_heading(engine, side, twist, heading):
    turn, half = rotations([0, np.radians(heading), 0]), np.radians(heading) / 2
    head = np.array([0, 1.6, 0, 0, np.sin(half), 0, np.cos(half)], np.float32)
    frames = [
        replace(f, head=head, **{side: f.hand(side) @ turn}) for f in grab(side=side, twist=twist, hold=2)
    ]
    events = of(engine.recognize(frames), "rotate")
    assert edges(events) == ["started", "ended"]
    assert (events[-1].hand, events[-1].scale) == (side, 1)
    assert events[-1].angle == pytest.approx(twist, abs=4)


def test_a_pinch_that_only_moves_and_a_fist_that_twists_do_not_rotate(engine):
    assert of(engine.recognize(grab(move=(0.2, 0, 0))), "rotate") == []
    assert of(engine.recognize(grab("fist", twist=60)), "rotate") == []


@pytest.mark.parametrize(("angle", "scale"), [(40, 1.5), (-200, 0.6)])
def test_two_hands_give_an_angle_and_a_scale(engine, angle, scale):
    events = of(engine.recognize(two_handed(angle, scale, hold=2)), "rotate")
    assert edges(events) == ["started", "ended"]
    assert (events[0].hand, events[0].angle, events[0].scale) == ("both", 0, 1)
    assert events[-1].angle == pytest.approx(angle, abs=3)
    assert events[-1].scale == pytest.approx(scale, abs=0.04)


def test_recentring_neither_drops_nor_turns_what_is_held(engine):
    frames = grab(twist=90, hold=2)
    middle, turn = len(frames) // 2, rotations([0, np.pi / 2, 0])
    head = np.array([0, 1.6, 0, 0, 0.5**0.5, 0, 0.5**0.5], np.float32)
    frames[middle:] = [replace(frame, right=frame.right @ turn, head=head) for frame in frames[middle:]]
    frames[middle] = replace(frames[middle], right=None, recentered=True)
    events = list(engine.recognize(frames))
    assert edges(of(events, "grab")) == ["started", "ended"]
    assert of(events, "rotate")[-1].angle == pytest.approx(90, abs=5)
