"""The CSV format: exact round trips, files as people save them, and messages for the rest."""

import re
import tracemalloc
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from handcue.errors import RecordingError
from handcue.frames import JOINTS, SIDES, SKELETON_ROWS, Frame
from handcue.recordings import RecordingWriter, read_labelled, read_recording, write_recording

HEAD = np.array([0, 1.6, 0, 0, 0, 0, 1], np.float32)
MIRROR = np.array([-1, 1, 1], np.float32)
Table = list[list[str]]


def take(count: int = 20) -> list[Frame]:
    """Two crude hands, palms down, with noise in every digit."""
    rng = np.random.default_rng(0)
    hand = np.tile([0.0, 0.0, -0.09], (len(JOINTS), 1))
    hand[JOINTS.index("wrist")] = 0
    hand[JOINTS.index("thumb_proximal")] = -0.04, -0.02, -0.04
    hand[JOINTS.index("index_proximal"), 0] = -0.02
    hand[JOINTS.index("little_proximal"), 0] = 0.04
    hands = (hand + np.array([0.2, 1.3, -0.3]) + rng.normal(0, 1e-3, (count, 2, *hand.shape))).astype("f4")
    return [Frame(1e9 + at / 72, left * MIRROR, right, HEAD) for at, (left, right) in enumerate(hands)]


def assert_same(got: Iterable[Frame], expected: Iterable[Frame]) -> None:
    for ours, theirs in zip(got, expected, strict=True):
        for field in Frame.__slots__:
            np.testing.assert_array_equal(getattr(ours, field), getattr(theirs, field), field, strict=True)


def changed(frames: Iterable[Frame], change: Callable[[np.ndarray], np.ndarray]) -> list[Frame]:
    def hand(joints: np.ndarray | None) -> np.ndarray | None:
        return None if joints is None else change(joints).astype(np.float32)

    return [replace(frame, left=hand(frame.left), right=hand(frame.right)) for frame in frames]


def swapped(frames: Iterable[Frame]) -> list[Frame]:
    return [replace(frame, left=frame.right, right=frame.left) for frame in frames]


def text(table: Table, delimiter: str = ",", end: str = "\n") -> str:
    return "".join(delimiter.join(row) + end for row in table)


@pytest.fixture
def path(tmp_path: Path) -> Path:
    return tmp_path / "take.csv"


@pytest.fixture
def table(path: Path) -> Table:
    write_recording(path, take())
    return [line.split(",") for line in path.read_text().splitlines()]


def test_frames_come_back_exactly(path: Path) -> None:
    frames = take()
    frames[0].left = None
    frames[1].left = frames[1].right = None
    frames[2].head = None
    frames[3].right[JOINTS.index("palm")] = np.nan
    frames[4].right_system = frames[5].recentered = True
    frames[6].left, frames[6].left_system = None, True
    write_recording(path, frames)
    assert_same(read_recording(path), frames)


def test_labels_come_back_by_hand(path: Path) -> None:
    labels = [{}, {"left": 'a, "b"'}, {"left": "wave", "right": "größer"}]
    with RecordingWriter(path, labelled=True) as writer:
        for frame, label in zip(take(3), labels, strict=True):
            writer.write(frame, label)
    assert [label for _, label in read_labelled(path)] == labels
    write_recording(path, take(3))
    assert [label for _, label in read_labelled(path)] == [{}, {}, {}]


def test_writer_keeps_an_existing_file(path: Path) -> None:
    path.write_text("precious")
    with pytest.raises(RecordingError, match="already exists"):
        RecordingWriter(path)
    assert path.read_text() == "precious"
    with pytest.raises(RecordingError, match="folder you can write to"):
        RecordingWriter(path.parent / "absent" / "take.csv")


def test_writer_skips_stale_frames_and_refuses_a_new_clock(path: Path) -> None:
    first, second, third = take(3)
    with pytest.raises(RecordingError, match="new stream"):
        write_recording(path, [first, second, second, first, third, Frame(0.0)])
    assert_same(read_recording(path), [first, second, third])


def test_frames_are_on_disk_before_the_writer_closes(path: Path) -> None:
    with RecordingWriter(path) as writer:
        writer.write(take(1)[0])
        assert_same(read_recording(path), take(1))


def test_a_file_cut_anywhere_in_a_row_reads_up_to_that_row(path: Path) -> None:
    frames = [replace(frame, left=None) for frame in take(2)]
    write_recording(path, frames)
    whole = path.read_text()
    for cut in range(whole.rindex("\n", 0, -1) + 1, len(whole) - 2, 7):
        path.write_text(whole[:cut])
        assert_same(read_recording(path), frames[:1])


SAVED_AS: dict[str, Callable[[Table], str]] = {
    "bom and crlf": lambda table: "\ufeff" + text(table, end="\r\n"),
    "cr": lambda table: text(table, end="\r"),
    "tabs": lambda table: text(table, "\t"),
    "decimal commas": lambda table: text(table, ";").replace(".", ","),
    "quoted": lambda table: text([[f'"{cell}"' for cell in row] for row in table], ", "),
    "upper case": lambda table: text(table).upper(),
    "spaced names": lambda table: text(table).title().replace("_", " "),
    "reversed columns": lambda table: text([row[::-1] for row in table]),
    "spaces": lambda table: text(table, " , "),
    "blank rows": lambda table: text(table, end="\n\n,,,\n"),
    "title": lambda table: "Session 3; time and hand data\n\n" + text(table),
    "extra column": lambda table: text([["note", *row] for row in table]),
    "trailing delimiter": lambda table: text(table[:1]) + text(table[1:], end=",\n"),
    "no final newline": lambda table: text(table).rstrip(),
    "typeset minus": lambda table: text(table).replace("-", "\N{MINUS SIGN}"),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_file_as_people_save_it_gives_the_same_frames(path: Path, table: Table, form: str) -> None:
    path.write_bytes(SAVED_AS[form](table).encode())
    assert_same(read_recording(path), take())


def test_only_the_skeleton_is_required(path: Path, table: Table) -> None:
    optional = re.compile("head|palm|metacarpal|system|recentered")
    kept = [at for at, name in enumerate(table[0]) if not optional.search(name)]
    path.write_text(text([[row[at] for at in kept] for row in table]))
    frame, expected = next(read_recording(path)), np.full((26, 3), np.nan, np.float32)
    expected[SKELETON_ROWS] = take()[0].right[SKELETON_ROWS]
    np.testing.assert_array_equal(frame.right, expected)
    assert frame.head is None


def test_empty_zero_and_dropped_cells_mean_untracked(path: Path, table: Table) -> None:
    table[1][table[0].index("index_tip_y")] = ""
    table[3][9:87] = ["0"] * 78
    del table[5][2:]
    path.write_text(text(table))
    frames = list(read_recording(path))
    assert [frame.left is None for frame in frames[:4]] == [True, True, True, False]
    assert all(frame.right is not None for frame in frames)


@pytest.mark.parametrize(
    ("line", "column", "cell", "message"),
    [
        (1, "wrist_x", "wrist", "lacks wrist_x"),
        (1, "head_qw", "w", "lacks head_qw"),
        (1, "palm_x", "wrist_x", "two columns are named wrist_x"),
        (4, "wrist_y", "n/a", "wrist_y is 'n/a'"),
        (4, "wrist_y", "inf", "wrist_y is 'inf'"),
        (4, "wrist_y", "1,5", "90 cells under a header of 89"),
        (4, "time", "", "time is empty"),
        (4, "time", "12:00:01", "time is '12:00:01'"),
        (4, "time", "3", "runs back"),
        (4, "hand", "both", "hand is 'both'"),
        (5, "hand", "left", "second row for the left hand"),
        (4, "head_qx", "", "partly empty"),
        (4, "recentered", "2", "Write 0 or 1"),
    ],
)
def test_a_bad_cell_is_named(
    path: Path, table: Table, line: int, column: str, cell: str, message: str
) -> None:
    table[line - 1][table[0].index(column)] = cell
    path.write_text(text(table))
    with pytest.raises(RecordingError, match=f"take.csv, line {line}: .*{message}"):
        list(read_recording(path))


def test_a_joint_that_is_never_filled_is_named(path: Path, table: Table) -> None:
    for row in table[1:]:
        row[table[0].index("ring_tip_x")] = ""
    path.write_text(text(table))
    with pytest.raises(RecordingError, match="lacks ring_tip_x"):
        list(read_recording(path))


def test_a_row_that_lost_a_cell_is_named(path: Path, table: Table) -> None:
    del table[2][20]
    path.write_text(text(table))
    with pytest.raises(RecordingError, match="line 3: 88 cells"):
        list(read_recording(path))


def test_a_file_that_is_no_recording_is_named(path: Path, table: Table) -> None:
    for content, message in [
        (b"", "no header"),
        (b"1,2,3\n", "no header"),
        (b"\x89PNG\r\n", "not UTF-8"),
        (text(table).encode("utf-16"), "not UTF-8"),
        (text(table[:1]).encode(), "no frames"),
        (text(table[:1]).encode() + b'"' + text(table[1:]).encode() * 5, "quotes are closed"),
    ]:
        path.write_bytes(content)
        with pytest.raises(RecordingError, match=f"take.csv.*{message}"):
            list(read_recording(path))
    with pytest.raises(RecordingError, match="is a folder"):
        list(read_recording(path.parent))
    with pytest.raises(RecordingError, match=r"absent\.csv: No such file"):
        list(read_recording(path.with_name("absent.csv")))


MISTAKES: dict[str, Callable[[list[Frame]], list[Frame]]] = {
    "millimetres": lambda frames: changed(frames, lambda joints: joints * 1000),
    "centimetres": lambda frames: changed(frames, lambda joints: joints * 100),
    "positions in metres": lambda frames: changed(frames, lambda joints: joints / 0.0254),
    "milliseconds": lambda frames: [replace(frame, time=frame.time * 1000) for frame in frames],
    "frame numbers": lambda frames: [replace(frame, time=at) for at, frame in enumerate(frames)],
    "probably on Unity's": lambda frames: changed(frames, lambda joints: joints * [1, 1, -1]),
    "probably written with its hands swapped": swapped,
    "Unity's .* or .* swapped": lambda frames: [replace(frame, head=None) for frame in swapped(frames)],
}


@pytest.mark.parametrize("cause", MISTAKES)
def test_a_silent_mistake_is_named_before_any_frame(path: Path, cause: str) -> None:
    write_recording(path, MISTAKES[cause](take()))
    with pytest.raises(RecordingError, match=cause):
        next(read_recording(path))


def test_a_hand_that_appears_late_is_judged_too(path: Path) -> None:
    frames = take(300)
    write_recording(
        path,
        [replace(frame, left=None) for frame in frames[:280]]
        + [replace(frame, left=frame.right) for frame in frames[280:]],
    )
    with pytest.raises(RecordingError, match="left hand has the shape"):
        list(read_recording(path))


def test_memory_stays_flat(path: Path) -> None:
    write_recording(path, take(1500))
    tracemalloc.start()
    count = sum(1 for _ in read_recording(path))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert count == 1500
    assert peak < path.stat().st_size / 4


def test_a_shrec_sequence_is_read_too(path: Path) -> None:
    path.write_text("0;0.25;" + "0.1;0.2;0.3;" * 26 + "\n")
    (frame,) = read_recording(path)
    assert frame.time == 0.25
    np.testing.assert_allclose(frame.right[1], [0.1, 0.2, -0.3])


def test_real_hands_pass_and_their_mirror_images_do_not(path: Path, data: Path) -> None:
    sources = [
        *data.glob("quest_clips/*/01.csv"),
        *data.glob("shrec2022/training_set/?.txt"),
        *data.glob("shrec2021/training_set/sequences/?.txt"),
    ]
    assert len(sources) > 20
    for source in sources:
        frames = list(read_recording(source))[:60]
        assert any(frame.hand(side) is not None for frame in frames for side in SIDES)
        small_mirrored = changed(frames, lambda joints: joints * MIRROR * 0.6)
        write_recording(path, swapped(small_mirrored))
        assert_same(read_recording(path), swapped(small_mirrored))
        write_recording(path, small_mirrored)
        with pytest.raises(RecordingError, match="shape of the other hand"):
            list(read_recording(path))
