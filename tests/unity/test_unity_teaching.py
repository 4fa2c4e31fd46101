"""Teaching from the C# client, against the real engine. The hands are simulated."""

import json
import shutil
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from unity_support import EngineProcess, values

from handcue import simulation, write_recording

NAME = "../Löft it"


def lift(seed):
    """A swipe turned upward, which is no built-in gesture."""
    take = simulation.perform("swipe_left", seed=seed, speed=1 + seed / 20)
    wrist, turn = take[0].right[1], np.float32([[0, -1, 0], [1, 0, 0], [0, 0, 1]])
    return [replace(frame, right=(frame.right - wrist) @ turn + wrist) for frame in take]


@pytest.fixture(scope="module")
def takes(tmp_path_factory):
    """Three to teach from, and a fourth to perform."""
    paths = [tmp_path_factory.mktemp("takes") / "lift.csv" for _ in range(4)]
    for seed, path in enumerate(paths):
        write_recording(path, lift(seed))
    return paths


def run(harness, port, folder, steps, commands=(NAME,)):
    contents = [f"gestures={folder}", *(f"command={name}" for name in commands)]
    return harness.run("teach", port, *contents, lines=["\t".join(map(str, step)) for step in steps])


@pytest.fixture(scope="module")
def lesson(mono, engine_port, takes, tmp_path_factory):
    """The folder that a lesson saved to, and all that happened: a performance, the lesson, a performance."""
    folder = tmp_path_factory.mktemp("project") / "gestures"
    steps = [("play", takes[3]), ("teach", NAME, *takes[:3]), ("play", takes[3])]
    return folder, run(mono, engine_port, folder, steps)


@pytest.fixture
def folder(lesson, tmp_path):
    return shutil.copytree(lesson[0], tmp_path / "gestures")


def test_teach_perform_and_the_command_fires(lesson):
    folder, printed = lesson
    verdict = next(at for at, line in enumerate(printed) if "verdict" in line)
    assert "motion" in printed[verdict]["verdict"] and "3 takes that agree" in printed[verdict]["verdict"]
    assert values("prompt", printed)[-1].startswith(printed[verdict]["verdict"])
    assert (values("command", printed[:verdict]), values("command", printed[verdict:])) == ([], [NAME])
    assert NAME in values("offered", printed)[0]
    (saved,) = (path for path in folder.parent.rglob("*") if path.is_file())
    assert saved.parent == folder and json.loads(saved.read_text("utf-8"))["name"] == NAME


def test_a_saved_gesture_travels_with_the_app_and_is_private_to_it(harness, engine_port, folder, takes):
    steps = [("play", takes[3])]
    own, other = (run(harness, engine_port, each, steps) for each in (folder, folder / "none"))
    assert (values("command", own), values("error", own)) == ([NAME], [])
    assert values("command", other) == [] and NAME not in values("offered", other)[0]


def test_the_projects_folder_is_one_that_the_engines_commands_read(folder, takes):
    command = [sys.executable, "-m", "handcue", "recognize", takes[3], "--gestures", folder, "--json"]
    events = map(json.loads, subprocess.check_output(command).splitlines())
    assert NAME in [event["name"] for event in events if event["phase"] == "performed"]


def test_a_sequence_is_defined_after_its_steps(mono, engine_port, folder, takes, recorded):
    sequence = {"handcue_gesture": 1, "name": "salute", "steps": ["thumbs_up", NAME], "within": 10}
    (folder / "0-first.gesture.json").write_text(json.dumps(sequence))
    steps = [("play", recorded(simulation.perform("thumbs_up"))), ("play", takes[3])]
    printed = run(mono, engine_port, folder, steps, ["salute"])
    assert (values("command", printed), values("error", printed)) == (["salute"], [])


def test_that_was_wrong_is_saved_as_a_counter_example(mono, engine_port, folder, takes):
    printed = run(mono, engine_port, folder, [("wrong",), ("play", takes[3]), ("wrong",)])
    assert values("learned", printed) == [None, NAME]
    (saved,) = folder.iterdir()
    assert len(json.loads(saved.read_text("utf-8"))["counter_examples"]) == 1


def test_a_gesture_of_the_engines_own_folder_is_not_copied_into_the_project(mono, folder, takes, tmp_path):
    with EngineProcess(0, "--gestures", folder) as engine:
        printed = run(mono, engine.port, tmp_path / "project", [("play", takes[3]), ("wrong",)])
    assert values("learned", printed) == [NAME]
    assert not (tmp_path / "project").exists()


def test_a_forgotten_gesture_stops_firing_and_keeps_its_file(mono, engine_port, folder, takes):
    printed = run(mono, engine_port, folder, [("forget", NAME), ("play", takes[3])])
    assert values("command", printed) == [] and NAME not in values("offered", printed)[0]
    assert len(list(folder.iterdir())) == 1


def test_a_refusal_gives_the_reason_and_saves_nothing(mono, engine_port, takes, tmp_path):
    printed = run(mono, engine_port, tmp_path / "project", [("teach", "a,b", takes[0])], [])
    assert "cannot be a name" in values("verdict", printed)[0]
    assert not (tmp_path / "project").exists()


def test_a_file_that_the_engine_refuses_is_named_and_the_others_work(mono, engine_port, folder, takes):
    (folder / "new.gesture.json").write_text(json.dumps({"handcue_gesture": 99, "name": "newer"}))
    printed = run(mono, engine_port, folder, [("play", takes[3])])
    (error,) = values("error", printed)
    assert "'newer' is not in use" in error and "format 99" in error
    assert values("command", printed) == [NAME]
