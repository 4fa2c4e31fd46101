"""Gesture folders, the commands that keep them, and teaching over the socket."""

import json
import time
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from test_stream import commands
from test_teaching import takes

from handcue import Client, Engine, HandCueError, write_recording
from handcue.errors import ProtocolError, TeachingError
from handcue.simulation import chain, perform
from handcue.teaching.folder import GestureFolder
from handcue.teaching.gesture import Gesture, Sequence, as_take
from handcue.teaching.text import from_text, to_text

EXAMPLES = Path(__file__).parents[2] / "samples" / "gestures"
TEXT = to_text(Gesture("peace", (as_take(perform("two", rate=20), "A take"),)))


@pytest.fixture
def files(tmp_path):
    def write(name):
        paths = [tmp_path / f"{name} é{at}.csv" for at in range(3)]
        for path, take in zip(paths, takes(name), strict=True):
            write_recording(path, take)
        return paths

    return write


def test_the_example_folder_of_format_1_works():
    engine = Engine(gestures=EXAMPLES)
    frames = chain(perform("two"), perform("draw_v"))
    fired = commands(engine.recognize(frames, only=["peace", "tick", "peace_then_tick"]))
    assert [name for name, _ in fired] == ["peace", "tick", "peace_then_tick"]


def test_a_file_is_written_back_exactly_as_it_was_read():
    assert to_text(from_text(TEXT)) == TEXT


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_a_windows_editor_reads_the_same(tmp_path, encoding):
    (tmp_path / "Peace.GESTURE.json").write_text(TEXT, encoding, newline="\r\n")
    assert to_text(GestureFolder(tmp_path).read()["peace"]) == TEXT


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"handcue_gesture": 1', '"handcue_gesture": 2', "Upgrade handcue"),
        ('"tolerance": 1.0', '"tolerance": 9', "from 0.1 to 3"),
        ('"tolerance"', '"tolerence"', "tolerence"),
        ('"hands": "auto",', '"hands": "auto"', "line 5"),
    ],
)
def test_a_fault_in_a_file_is_named(tmp_path, old, new, message):
    (tmp_path / "a.gesture.json").write_text(TEXT.replace(old, new))
    with pytest.raises(HandCueError, match=rf"a\.gesture\.json.*{message}"):
        Engine(gestures=tmp_path)


@given(st.integers(0, 600), st.text('0123456789-.e,"[]{}: nulNaI', max_size=4), st.integers(0, 6))
def test_a_damaged_file_is_a_gesture_or_a_clear_error(at, patch, cut):
    try:
        assert isinstance(from_text(TEXT[:at] + patch + TEXT[at + cut :]), Gesture)
    except TeachingError as error:
        assert len(str(error)) < 400


def test_names_are_never_paths(tmp_path):
    names = ["../out", "/abs", "a\\b", "con", ".", "Wave", "wave", "手を振る"]
    folder = GestureFolder(tmp_path / "inner", may_be_new=True)
    for name in names:
        folder.save(Sequence(name, ("fist", "ok")))
    assert sorted(folder.read()) == sorted(names)
    assert {path.parent for path in tmp_path.rglob("*.json")} == {folder.path}
    assert len({path.name.lower() for path in folder.path.iterdir()}) == len(names)


def test_teach_list_rename_and_remove(handcue, files, tmp_path):
    folder = "--gestures", tmp_path / "new folder"

    def listed():
        lines = handcue("gestures", "list", *folder, "--json").stdout.splitlines()
        return {each.pop("name"): each for each in map(json.loads, lines)}

    taught = handcue("teach", "peace", *files("two"), *folder, "--not", *files("four")[:2])
    assert (taught.returncode, "right-handed pose" in taught.stdout) == (0, True)
    assert handcue("gestures", "sequence", "combo", "peace", "fist", *folder).returncode == 0
    assert handcue("gestures", "rename", "peace", "victory", *folder).returncode == 0
    assert (listed()["victory"]["takes"], listed()["combo"]["steps"]) == (3, ["victory", "fist"])
    refused = handcue("gestures", "remove", "victory", *folder)
    assert (refused.returncode, "'combo'" in refused.stderr) == (2, True)
    assert handcue("gestures", "remove", "combo", *folder).returncode == 0
    assert list(listed()) == ["victory"]
    assert json.loads(handcue("gestures", "--json", *folder, "list").stdout)["name"] == "victory"


def test_a_rename_cannot_change_what_a_sequence_means(tmp_path):
    folder = GestureFolder(tmp_path)
    folder.save(from_text(TEXT))
    folder.save(Sequence("combo", ("peace", "fist")))
    with pytest.raises(HandCueError, match="already a step of 'combo'"):
        folder.rename("peace", "fist")


def test_a_client_teaches_an_engine_that_has_restarted(listening):
    with listening("serve") as (first, port), Client(port, timeout=20) as client:
        first.kill()
        first.wait()
        with listening("serve", port=port):
            client.define(TEXT)
            assert commands(client.play(perform("two"), paced=False)) == [("peace", "right")]
            with pytest.raises(ProtocolError, match="'nope'"):
                client.configure("nope")


def test_a_running_engine_picks_up_changes_and_survives_a_bad_file(listening, tmp_path):
    def offered(client, wanted):
        deadline = time.monotonic() + 20
        while ("peace" in client.gestures) != wanted and time.monotonic() < deadline:
            client.poll(0.05)
        return [name for name, _ in commands(client.play(perform("two"), paced=False))]

    with listening("serve", "--gestures", tmp_path) as (_, port), Client(port) as client:
        (tmp_path / "broken.gesture.json").write_text("{")
        (tmp_path / "peace.gesture.json").write_text(TEXT)
        assert offered(client, True) == ["peace"]
        (tmp_path / "peace.gesture.json").unlink()
        assert offered(client, False) == ["two"]


def test_a_gesture_taught_over_the_socket_is_private_and_travels_as_text(server):
    def names(client):
        return [name for name, _ in commands(client.play(perform("draw_v"), paced=False))]

    with Client(server.port) as teacher, Client(server.port) as other:
        lesson = teacher.teach("vee", takes("draw_v"))
        assert "motion" in lesson.summary
        assert (names(teacher), names(other)) == (["vee"], ["draw_v"])
        other.define(lesson.file)
        teacher.forget("vee")
        assert (names(teacher), names(other)) == (["draw_v"], ["vee"])

        for frame in perform("draw_v"):
            other.feed(frame)
        assert len(from_text(other.wrong().file).counter_examples) == 1
        with pytest.raises(ProtocolError, match="too short"):
            teacher.teach("vee", [perform("two")[:5]])
        assert names(teacher) == ["draw_v"]
