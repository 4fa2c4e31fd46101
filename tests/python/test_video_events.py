"""From scores to events, and from a camera's clock to the model's steps."""

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from handcue.pictures import Picture
from handcue.video.decoder import VideoDecoder
from handcue.video.gaze import Gaze
from handcue.video.stream import VideoStream

GESTURES = ("right", "square")
# A letter is a row of scores: lower case while the gesture is under way, upper case once it is complete.
ROWS = {
    ".": [0.02, 0.02, 0.96, 0.0],
    "r": [0.9, 0.05, 0.05, 0.0],
    "R": [0.9, 0.05, 0.05, 0.95],
    "s": [0.05, 0.9, 0.05, 0.0],
    "S": [0.05, 0.9, 0.05, 0.95],
    "!": [0.98, 0.01, 0.01, 0.99],
    "?": [0.45, 0.05, 0.5, 0.95],
}


def decode(script, enabled=GESTURES, sensitivity=0.5):
    decoder = VideoDecoder(GESTURES)
    decoder.configure(frozenset(enabled), sensitivity)
    events = [event for time, letter in enumerate(script) for event in decoder.step(time, ROWS[letter])]
    return events + decoder.settle(len(script))


def performed(*arguments, **options):
    return [event.name for event in decode(*arguments, **options) if event.phase == "performed"]


def test_a_gesture_is_guessed_early_and_fires_once_it_is_complete():
    events = decode("..rrRRRR..")
    assert [(event.phase, event.time) for event in events] == [("started", 2), ("performed", 5), ("ended", 8)]
    assert {(event.name, event.hand, event.start) for event in events} == {("right", None, 1)}
    assert events[-1].end == 4


@pytest.mark.parametrize(
    ("script", "fired"),
    [
        (".rrRrssSS.", ["square"]),  # a pause at a corner
        (".rRRRSSS.", ["right"]),  # second thoughts
        (".rRR.rRR.", ["right", "right"]),
        (".rRRssSS", ["right", "square"]),
        (".r!.", ["right"]),
        (".rrrr.", []),
    ],
)
def test_each_completed_movement_fires_once(script, fired):
    assert performed(script) == fired


def test_a_disabled_gesture_is_silent_and_is_not_taken_for_another():
    assert decode(".ssSSRR.", enabled=["right"]) == []


def test_sensitivity_decides_a_doubtful_gesture():
    assert (performed(".???."), performed(".???.", sensitivity=0.9)) == ([], ["right"])


@given(st.text(list(ROWS), max_size=30), st.floats(0, 1))
def test_any_scores_give_whole_lives(script, sensitivity):
    events = decode(script, sensitivity=sensitivity)
    lives = " ".join(event.phase for event in events)
    assert not lives.replace("started performed ended", "").replace("started cancelled", "").strip()
    assert all(event.start <= (event.end or event.time) <= event.time for event in events)


class Reader:
    """Stands in for the network: reads a letter off a picture's left edge, and a repeated `r` is complete."""

    size = (8, 6)

    def __init__(self):
        self.seen = ""

    def step(self, pixels):
        self.seen += chr(pixels[0, 0, 0])
        return ROWS["R" if self.seen.endswith("rr") else self.seen[-1]]

    def reset(self):
        self.seen += "|"


def picture(time, letter=".", mirrored=False):
    pixels = np.full((30, 50, 3), ord("."), np.uint8)
    pixels[:, :25] = ord(letter)
    return Picture(time, pixels[:, ::-1] if mirrored else pixels, mirrored=mirrored)


def fed(pictures):
    stream = VideoStream(Reader(), GESTURES, 5.0)
    return stream, [event for each in pictures for event in stream.feed(each)]


@pytest.mark.parametrize("rate", [2, 5, 12, 72])
def test_the_model_steps_at_its_own_rate_whatever_the_cameras(rate):
    times = 1000 + np.sort([0, 4, *np.random.default_rng(1).uniform(0, 4, 6 * rate)])
    assert len(fed(map(picture, times))[0].stepper.seen) == len(fed([picture(0)])[0].stepper.seen) + 20


def test_a_mirrored_picture_is_turned_back():
    assert fed([picture(0, "s", mirrored=True)])[0].stepper.seen[-1] == "s"


@pytest.mark.parametrize(("lost", "phases"), [(False, ["performed", "ended"]), (True, ["cancelled"])])
def test_the_end_of_a_recording_completes_a_gesture_and_a_lost_camera_does_not(lost, phases):
    stream, _ = fed([picture(0), picture(0.2, "r")])
    assert [(event.phase, event.time) for event in stream.finish(lost=lost)] == [
        (each, 0.2) for each in phases
    ]
    assert stream.finish() == []


@pytest.mark.parametrize("time", [1e9, -60])
def test_a_jump_of_the_clock_starts_afresh(time):
    stream, events = fed([picture(0), picture(0.2, "r"), picture(time)])
    assert [event.phase for event in events] == ["started", "cancelled"]
    assert stream.stepper.seen == "...r|..."


def test_a_late_or_timeless_picture_is_ignored():
    stream, _ = fed([picture(0), picture(0.4), picture(0.3, "r"), picture(float("nan"), "r")])
    assert stream.finish() == []


@pytest.mark.parametrize(("degrees_a_second", "fired"), [(5, ["square"]), (40, [])])
def test_a_stroke_made_by_turning_the_head_does_not_fire(degrees_a_second, fired):
    pictures = [picture(step / 5, letter) for step, letter in enumerate("...ssSSS")]
    for each in pictures:
        half = np.radians(degrees_a_second * each.time) / 2
        each.pose = np.array([0, 1.6, 0, 0, np.sin(half), 0, np.cos(half)], np.float32)
    assert [event.name for event in fed(pictures)[1] if event.phase == "performed"] == fired


def test_a_gesture_after_the_head_has_turned_fires():
    decoder = VideoDecoder(GESTURES)
    steps = zip(".rrRR...ssSS", [0, 0.1, 0.3, *[0.5] * 9], strict=True)
    events = [
        event for time, (letter, x) in enumerate(steps) for event in decoder.step(time, ROWS[letter], [x])
    ]
    assert [event.phase for event in events] == ["started", "cancelled", "started", "performed"]


@pytest.mark.parametrize("pan", [0, 8])
def test_without_a_pose_the_background_shows_the_turn_and_a_moving_hand_does_not(pan):
    room, gaze = (
        cv2.resize(np.random.default_rng(0).integers(256, size=(24, 40, 3), dtype=np.uint8), (400, 240)),
        Gaze(),
    )
    for step in range(6):
        view = room[:, pan * step : pan * step + 320].copy()
        place = gaze.follow(Picture(step, cv2.circle(view, (60 + 20 * step, 150), 50, (170, 200, 250), -1)))
    assert np.linalg.norm(place) == pytest.approx(5 * pan / 320, abs=0.01)
