"""The C# client against the real engine, over a real socket. The hands are simulated."""

import json
import signal
import subprocess
import sys
import time
from dataclasses import replace

import pytest
from unity_support import TAKES, TINY_NURSERY, EngineProcess, LiveClient, in_unity, point, values

from handcue import Engine, simulation, write_recording
from handcue.vocabulary import BUILT_IN

IN_VIEW = (0.05, -0.15, 0.45)  # Where the mouse might put a hand, from a head at the origin.


def grab_point(take):
    """Where a take first closes, as an argument for the harness."""
    return point(in_unity(next(event.position for event in Engine().recognize(take) if event.kind == "grab")))


def last_release(printed):
    states = [line for line in printed if "ball" in line]
    return states[max(at for at, line in enumerate(states) if line["ball"] == "held") + 1]


def moved(printed, place):
    return [
        now - float(then)
        for now, then in zip(last_release(printed)["position"], place.split(","), strict=True)
    ]


def test_a_recording_moves_a_ball_and_fires_a_command_with_the_events_of_recognize(
    harness, engine_port, recorded
):
    carry = simulation.grab(move=(0.1, 0.15, -0.05), twist=90)
    path, place = recorded(simulation.perform("thumbs_up"), carry), grab_point(carry)
    printed = harness.run("play", engine_port, path, f"ball={place}", "command=thumbs_up", "listen=all")

    output = subprocess.check_output(
        [sys.executable, "-m", "handcue", "recognize", path, "--json"], text=True
    )
    expected = [json.loads(line) for line in output.splitlines()]
    for wanted, event in zip(expected, values("event", printed), strict=True):
        event |= {"file": wanted["file"], "position": in_unity(event["position"])}
        for key, value in wanted.items():
            assert event[key] == pytest.approx(value, abs=1e-3), key

    assert values("command", printed) == ["thumbs_up"]
    assert values("ball", printed).count("held") == 1
    assert moved(printed, place) == pytest.approx([0.1, 0.15, 0.05], abs=0.03)
    assert last_release(printed)["up"] == pytest.approx([1, 0, 0], abs=0.1)


def test_two_hands_turn_and_scale_a_ball_as_far_as_the_engine_says(harness, engine_port, recorded):
    take = simulation.two_handed(angle=30, scale=1.5)
    left, right = (
        event.position for event in Engine().recognize(take) if event[:3] == ("grab", "pinch", "started")
    )
    middle = [(a + b) / 2 for a, b in zip(left, right, strict=True)]
    printed = harness.run("play", engine_port, recorded(take), "reach=0.2", f"ball={point(in_unity(middle))}")
    assert last_release(printed)["scale"] == pytest.approx(1.5, abs=0.08)
    assert last_release(printed)["up"] == pytest.approx([0.5, 0.866, 0], abs=0.08)


@pytest.mark.parametrize("side", ["left", "right"])
def test_a_clockwise_twist_turns_a_dial_up(mono, engine_port, recorded, side):
    take = simulation.grab(side=side, twist=45)
    printed = mono.run("play", engine_port, recorded(take), f"dial={grab_point(take)}")
    assert values("dial", printed)[-1] == pytest.approx(0.75, abs=0.03)


def test_the_engine_reports_only_the_gestures_that_commands_use(mono, engine_port, recorded):
    path = recorded(simulation.perform("two"), simulation.perform("thumbs_up"))
    printed = mono.run("play", engine_port, path, "command=thumbs_up", "command=moonwalk")
    assert {event["name"] for event in values("event", printed) if event["kind"] == "gesture"} == {
        "thumbs_up"
    }
    assert "moonwalk" in values("error", printed)[0]


def test_a_hand_that_holds_something_issues_no_command(mono, engine_port, recorded):
    take = simulation.perform("ok")
    free = mono.run("play", engine_port, recorded(take), "command=ok")
    holding = mono.run("play", engine_port, recorded(take), "command=ok", f"ball={grab_point(take)}")
    assert (values("command", free), values("command", holding)) == (["ok"], [])


def test_the_system_gesture_fires_nothing(mono, engine_port, recorded):
    take = [replace(frame, right_system=True) for frame in simulation.perform("ok")]
    assert values("event", mono.run("play", engine_port, recorded(take), "listen=all")) == []


@pytest.mark.parametrize(("lost_frames", "phase"), [(7, "ended"), (36, "cancelled")])
def test_a_short_tracking_gap_keeps_the_hold_and_a_long_one_drops_it(
    mono, engine_port, recorded, lost_frames, phase
):
    take = simulation.grab(move=(0.05, 0, 0), hold=2)
    take[150 : 150 + lost_frames] = [replace(frame, right=None) for frame in take[150 : 150 + lost_frames]]
    printed = mono.run("play", engine_port, recorded(take), f"ball={grab_point(take)}")
    grabs = [
        event["phase"] for event in values("event", printed) if event["kind"] == "grab" and event["isFinal"]
    ]
    assert grabs[0] == phase
    assert values("ball", printed).count("held") == len(grabs)


@pytest.mark.parametrize("side", ["left", "right"])
def test_the_simulator_performs_every_gesture_that_the_engine_recognizes_in_its_own_take(
    mono, engine_port, side
):
    steps = [f"{side} at {point(IN_VIEW)}", *(f"{side} perform {name}" for name in BUILT_IN)]
    performed = {}
    for line in mono.run("simulate", engine_port, TAKES, "listen=all", lines=steps):
        if "step" in line:
            names = performed[line["step"].split()[-1]] = []
        elif line.get("event", {}).get("phase") == "performed":
            names.append(line["event"]["name"])

    originals = Engine().recognize_together([simulation.perform(name, side) for name in BUILT_IN])
    recognized = [
        name
        for name, events in zip(BUILT_IN, originals, strict=True)
        if any((event.name, event.phase) == (name, "performed") for event in events)
    ]
    assert len(recognized) > len(BUILT_IN) / 2
    assert [name for name in recognized if name not in performed[name]] == []


@pytest.mark.parametrize("shape", ["pinch", "fist"])
def test_the_simulator_carries_and_twists_a_ball(mono, engine_port, shape):
    steps = [f"at {point(IN_VIEW)}", f"shape {shape}", "at 0.25,-0.15,0.45", "twist 90", "shape none"]
    lines = [f"right {step}" for step in steps]
    printed = mono.run("simulate", engine_port, TAKES, f"ball={point(IN_VIEW)}", lines=lines)
    assert {event["name"] for event in values("event", printed)} == {shape}
    assert moved(printed, point(IN_VIEW)) == pytest.approx([0.2, 0, 0], abs=0.005)
    assert last_release(printed)["up"] == pytest.approx([1, 0, 0], abs=0.02)


def test_killing_the_engine_mid_grab_lets_go_and_a_restart_takes_hold_again(harness, recorded):
    take = simulation.grab(move=(0.05, 0, 0), hold=8)
    with (
        EngineProcess() as first,
        LiveClient(harness, first.port, recorded(take), f"ball={grab_point(take)}") as client,
    ):
        client.until("ball", "held")
        first.kill()
        lost = client.until("connection", "unreachable")
        assert values("event", lost)[-1]["phase"] == "cancelled"
        assert values("releaseVelocity", lost)[-1] == [0, 0, 0]
        assert values("ball", lost)[-1] != "held"
        assert "No engine answers" in lost[-1]["status"]

        with EngineProcess(first.port):
            assert values("connection", client.until("ball", "held")) == ["connected"]


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="needs SIGSTOP")
def test_an_app_that_is_frozen_mid_grab_as_android_does_lets_go_and_carries_on(mono, engine_port, recorded):
    take = simulation.grab(hold=8)
    with LiveClient(mono, engine_port, recorded(take), f"ball={grab_point(take)}") as client:
        client.until("ball", "held")
        client.process.send_signal(signal.SIGSTOP)
        time.sleep(4)  # Longer than either side waits for the other.
        client.process.send_signal(signal.SIGCONT)
        assert "cancelled" in [event["phase"] for event in values("event", client.until("ball", "held"))]


def test_the_engines_objection_to_a_frame_rate_is_shown_once(mono, engine_port, tmp_path):
    (frame, *_), path = simulation.rest(0.1), tmp_path / "fast.csv"
    write_recording(path, (replace(frame, time=step / 2000, right=None) for step in range(1100)))
    (error,) = values("error", mono.run("play", engine_port, path))
    assert "Over 1000 frames" in error


def test_a_hundred_starts_and_stops_leak_nothing(harness, engine_port):
    cycles = harness.run("cycle", engine_port, 100)
    assert values("acknowledged", cycles) == list(range(1, 101))
    for resource in ("threads", "files"):
        assert values(resource, cycles)[-1] <= values(resource, cycles)[9] + 10


def test_streaming_allocates_nothing_on_mono(mono, engine_port):
    (result,) = mono.run("measure", engine_port, TAKES, 3000, 1, env=TINY_NURSERY)
    assert result["handsHolding"] == 2
    assert result["events"] > result["frames"] / 2
    assert result["controlCollections"] > 0
    assert (result["mainThreadBytes"], result["collections"]) == (0, 0)
