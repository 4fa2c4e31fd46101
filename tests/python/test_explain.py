import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from handcue import Engine, Event, Frame, Gates, Limits, simulation, write_recording
from handcue.explaining.canvas import COLOURS
from handcue.explaining.investigator import Investigator
from handcue.explaining.misses import Miss
from handcue.explaining.probe import Probe
from handcue.explaining.timeline import Timeline
from handcue.eye import Sight
from handcue.simulation import chain, perform, rest
from handcue.stream import Batch
from handcue.teaching.fit import Fit
from handcue.teaching.gesture import as_take
from handcue.vocabulary import BUILT_IN


def reasons(engine, frames, **settings):
    return {(miss.name, miss.reason) for miss in Timeline.of(engine.stream(**settings), frames).misses}


def during(frames, start, end, **changes):
    return [replace(frame, **changes) if start < frame.time < end else frame for frame in frames]


def until_its_guess(engine, name):
    """A performance, and when the engine first guessed it."""
    frames = perform(name)
    return frames, next(event.time for event in engine.recognize(frames) if event.name == name)


def with_rule(engine, **changes):
    return Engine(rule=replace(engine.model.card.rule, **changes))


def takes(name):
    return [perform(name, seed=seed) for seed in range(3)]


def test_a_probe_changes_no_event_and_misses_none(engine):
    frames = chain(
        perform("wave", side="left"), during(perform("circle"), 1.5, 2, right=None), simulation.grab()
    )
    events = list(engine.recognize(frames))
    assert events
    assert Timeline.of(engine.stream(), frames).events == events


def test_a_gesture_that_fired_is_no_near_miss(engine):
    for name in BUILT_IN:
        timeline = Timeline.of(engine.stream(), perform(name, rate=30))
        fired = {event.name for event in timeline.performed}
        assert name in fired
        assert not fired & {miss.name for miss in timeline.misses}


def test_a_disabled_gesture_says_so(engine):
    assert ("wave", "disabled") in reasons(engine, perform("wave"), only=["circle"])


def test_a_left_hands_miss_has_the_users_direction(engine):
    misses = Timeline.of(engine.stream(only=[]), perform("swipe_left", side="left")).misses
    assert ("swipe_left", "left", "disabled") in {(miss.name, miss.hand, miss.reason) for miss in misses}


@pytest.mark.parametrize(
    ("changes", "reason"), [({"right": None}, "tracking_lost"), ({"right_system": True}, "system_gesture")]
)
def test_an_interrupted_gesture_names_the_interruption(engine, changes, reason):
    frames, guessed = until_its_guess(engine, "two")
    assert ("two", reason) in reasons(engine, during(frames, guessed, 99, **changes))


def test_a_recentring_is_named(engine):
    frames, guessed = until_its_guess(engine, "two")
    cut = [frame for frame in frames if frame.time <= guessed]
    moved = during(chain(cut, rest(2)), guessed, guessed + 0.02, recentered=True)
    assert ("two", "recentered") in reasons(engine, moved)


def test_frames_that_never_came_count_as_lost_tracking(engine):
    [miss] = Timeline.of(engine.stream(), [frame for frame in rest(3) if not 1 < frame.time < 2]).misses
    assert (miss.name, miss.reason) == (None, "tracking_lost")
    assert (miss.start, miss.end) == pytest.approx((1, 2), abs=0.02)


def test_a_recording_that_stops_too_soon_is_named(engine):
    frames, guessed = until_its_guess(engine, "two")
    assert ("two", "cut_off") in reasons(engine, [frame for frame in frames if frame.time <= guessed])


def test_a_low_confidence_is_given_against_its_threshold(engine):
    timeline = Timeline.of(with_rule(engine, threshold=0.9999).stream(sensitivity=0.4), perform("two"))
    [miss] = [miss for miss in timeline.misses if miss.name == "two"]
    assert miss.reason == "low_confidence"
    assert miss.peak == max(
        each.scores["two"].confidence for each in timeline.readings if "two" in each.scores
    )
    assert f"of {miss.threshold:.2f}" in miss.text


def test_the_threshold_follows_the_sensitivity(engine):
    strict, usual, keen = (
        Timeline.of(engine.stream(sensitivity=each), rest(0.2)).readings[0].threshold for each in (0, 0.5, 1)
    )
    assert strict > usual > keen
    assert usual == pytest.approx(engine.model.card.rule.threshold)


def test_a_pose_held_too_briefly_says_so(engine):
    assert ("two", "too_brief") in reasons(
        with_rule(engine, pose_evidence=50), chain(perform("two"), rest(1))
    )


def test_a_sleeping_detector_is_named():
    timeline = Timeline.of(Engine(gates=Gates(2, 2, 0, float("inf"))).stream(), perform("circle"))
    assert {miss.reason for miss in timeline.misses} == {"detector_slept"}
    assert "slept throughout" in timeline.summary()[0]


def test_a_movement_like_no_gesture_is_named():
    def carried(frame):
        return replace(frame, right=frame.right + np.float32([0, 0, -0.4 * np.clip(frame.time - 1, 0, 1)]))

    awake = Engine(gates=Gates(-1, -1, 0, float("inf")))
    assert reasons(awake, map(carried, rest(3))) == {(None, "unrecognised")}


def test_a_taught_gesture_is_named_as_the_winner():
    engine = Engine()
    engine.teach("loop", takes("circle"))
    timeline = Timeline.of(engine.stream(), perform("circle", seed=5))
    assert [event.name for event in timeline.performed] == ["loop"]
    assert ("circle", "Another gesture won: loop.") in {(miss.name, miss.text) for miss in timeline.misses}


def test_a_taught_gesture_has_reasons_of_its_own():
    engine, attempt = Engine(), perform("circle", seed=5)
    verdict = engine.teach("loop", takes("circle"))
    assert ("loop", "disabled") in reasons(engine, attempt, only=[])
    engine.library.add(Fit(verdict.gesture.refuting([as_take(attempt, "attempt")])))
    assert ("loop", "counter_example") in reasons(engine, attempt, only=["loop"])
    engine.teach("loop", takes("circle"), limits=Limits(seconds=(10, 20)))
    assert ("loop", "limits") in reasons(engine, attempt, only=["loop"])


def test_an_unfinished_sequence_lists_its_steps():
    engine = Engine()
    engine.teach_sequence("combo", ["two", "wave"], within=1)
    [miss] = [miss for miss in Timeline.of(engine.stream(), perform("two")).misses if miss.name == "combo"]
    assert "two, wave must come within 1 s" in miss.text


def test_a_video_models_events_are_explained(engine):
    stream, found = engine.stream(only=["circle"]), []
    investigator = Investigator(lambda: stream.repertoire)
    stream.probe = Probe(stream, lambda seen: found.extend([seen, *investigator.take(seen)]))
    told = ("wave", "started"), ("wave", "performed"), ("circle", "started"), ("circle", "cancelled")
    batch = Batch(engine.model)
    batch.add(stream, Sight(None, [Event("gesture", *each, None, 2.0, 1.0) for each in told]))
    batch.run()
    misses = [(each.name, each.reason) for each in found if isinstance(each, Miss)]
    assert misses == [("wave", "disabled"), ("circle", "unfinished")]


def test_the_command_prints_and_draws_the_reasons(handcue, tmp_path):
    file, out = tmp_path / "séance.csv", tmp_path / "why.png"
    write_recording(file, chain(perform("thumbs_up"), perform("wave", side="left")))
    result = handcue("explain", file, "--out", out, "--only", "thumbs_up")
    assert result.returncode == 0, result.stderr
    assert "thumbs_up    Fired" in result.stdout
    assert "wave         Did not fire. It is not enabled." in result.stdout
    pixels = np.asarray(Image.open(out))
    for colour in ("left", "right", "recognizer", "miss"):
        assert (pixels == list(bytes.fromhex(COLOURS[colour][1:]))).all(2).sum() > 50

    lines = handcue("explain", file, "--json", "--only", "thumbs_up", "--start", 3.5).stdout.splitlines()
    assert {(each["kind"], each["name"]) for each in map(json.loads, lines)} == {("miss", "wave")}


def test_a_recording_with_no_hand_is_explained(handcue, tmp_path):
    write_recording(tmp_path / "empty.csv", [Frame(1.7e9)])
    result = handcue("explain", tmp_path / "empty.csv", "--out", tmp_path / "why.png")
    assert "No hand was tracked." in result.stdout
    assert Image.open(tmp_path / "why.png").format == "PNG"


def test_a_video_is_explained(handcue, data, tmp_path):
    result = handcue("explain", data / "webcam_signs" / "yes.mkv", "--out", tmp_path / "why.png")
    assert "hand was tracked for" in result.stdout, result.stderr


def test_the_readmes_animation_can_be_made_again(tmp_path):
    out = tmp_path / "demo.gif"
    subprocess.run([sys.executable, Path(__file__).parents[2] / "tools" / "animate.py", out], check=True)
    with Image.open(out) as animation:
        assert animation.n_frames > 100
    assert out.stat().st_size < 600_000


@pytest.mark.parametrize(("option", "value"), [("--out", "why.txt"), ("--start", 99)])
def test_a_mistaken_option_is_named(handcue, tmp_path, option, value):
    write_recording(tmp_path / "a.csv", rest(0.5))
    result = handcue("explain", tmp_path / "a.csv", option, value)
    assert (result.returncode, result.stdout) == (2, "")
    assert option in result.stderr
