"""The commands, as the contract gives them."""

import json
import shutil
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from handcue import Client, read_recording, write_recording
from handcue.simulation import chain, grab, perform

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def take(tmp_path_factory):
    path = tmp_path_factory.mktemp("takes") / "café take [1].csv"
    write_recording(path, chain(perform("swipe_left"), grab("fist")))
    return path


def lines(result):
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_the_demo_shows_gestures_grabs_and_rotations_and_says_they_are_simulated(handcue):
    result = handcue("demo", "--json")
    events = lines(result)
    performed = [(event["name"], event["hand"]) for event in events if event["phase"] == "performed"]
    assert performed[:3] == [("thumbs_up", "right"), ("swipe_left", "right"), ("circle", "left")]
    turns = [event["angle"] for event in events if (event["kind"], event["phase"]) == ("rotate", "ended")]
    assert turns == pytest.approx([90, 30], abs=4)
    assert "simulated" in result.stderr


def test_recognize_treats_each_file_as_a_stream_and_prints_the_contracts_fields(handcue, take):
    events = lines(handcue("recognize", take, take, "--json", "--only", "swipe_left"))
    assert events[: len(events) // 2] == events[len(events) // 2 :]
    first, _ = [event for event in events if event["phase"] == "performed"]
    assert list(first) == ["file", "kind", "name", "phase", "hand", "time", "start", "confidence"]
    assert (first["file"], first["name"], first["hand"]) == (str(take), "swipe_left", "right")


def test_replay_gives_what_recognize_gives_and_serve_stops_cleanly(handcue, listening, take):
    with listening("serve") as (process, port):
        replayed = lines(handcue("replay", take, "--port", port, "--json", "--fast"))
        process.send_signal(signal.SIGINT)
        assert process.wait(5) == 0
    assert replayed == lines(handcue("recognize", take, "--json"))


def test_record_saves_a_stream_that_gives_the_live_events(engine, listening, tmp_path):
    frames = chain(perform("two"), grab(twist=40))
    frames[10].recentered = frames[20].right_system = True
    with listening("record", tmp_path / "live.csv") as (process, port):
        with Client(port) as client:
            live = list(client.play(frames, paced=False))
        assert process.wait(5) == 0
    assert list(engine.recognize(read_recording(tmp_path / "live.csv"))) == live


def test_a_recording_that_gets_no_frame_leaves_the_old_file(listening, take):
    before = take.read_bytes()
    with listening("record", take, "--overwrite") as (process, _):
        process.terminate()
        process.wait(5)
    assert take.read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("recognize missing.csv", "missing.csv"),
        ("replay missing.csv", "missing.csv"),
        ("recognize TAKE --only swipe", "No gesture is called 'swipe'"),
        ("serve --model TAKE", "not an ONNX file"),
        ("record TAKE", "--overwrite"),
        ("eval shrec2022 FOLDER", "is not the root of shrec2022"),
        ("eval streams FOLDER", "`label` column"),
        ("bench --only fast", "skeleton_step"),
    ],
)
def test_a_users_mistake_exits_with_2_and_no_traceback(handcue, take, arguments, message):
    result = handcue(*({"TAKE": take, "FOLDER": take.parent}.get(word, word) for word in arguments.split()))
    assert result.returncode == 2
    assert message in result.stderr and "Traceback" not in result.stderr


def test_bench_prints_one_ratio_per_comparison(handcue):
    rows = lines(handcue("bench", "--only", "skeleton_step,round_trip,engine_memory", "--json"))
    assert [row["name"] for row in rows] == ["skeleton_step", "round_trip", "engine_memory"]
    assert all(
        row["speedup"] == row["baseline"] / row["ours"] and row["input"] == "simulated" for row in rows
    )


@pytest.mark.parametrize(
    "sample", sorted((ROOT / "samples" / "python").glob("*.py")), ids=lambda path: path.name
)
def test_a_sample_prints_the_gesture_that_it_simulates(sample, listening):
    with listening("serve") as (_, port):
        output = subprocess.run(
            [sys.executable, sample, str(port)], capture_output=True, text=True, check=True
        )
    assert "swipe_left" in output.stdout


def test_the_wheel_works_outside_the_checkout_without_the_training_libraries(take, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path)
    shutil.copy(take, tmp_path / "take.csv")
    script = (
        "import os, sys; sys.modules.update(dict.fromkeys(['torch', 'onnx', 'matplotlib', 'psutil']));"
        "import handcue.cli; assert handcue.__file__.startswith(os.getcwd()); handcue.cli.main()"
    )

    def run(*arguments):
        return subprocess.run(
            [sys.executable, "-c", script, *arguments], cwd=tmp_path, capture_output=True, text=True
        )

    assert "swipe_left" in run("recognize", "take.csv").stdout
    refused = run("train", "streams", ".", "--out", "model.onnx")
    assert refused.returncode == 2 and "[train]" in refused.stderr
