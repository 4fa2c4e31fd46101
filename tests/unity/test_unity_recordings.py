"""The C# reader of recordings, on files as people save them and with the mistakes that they make."""

import csv
import io
from dataclasses import replace

import numpy as np
import pytest
from unity_support import in_unity

from handcue import simulation, write_recording

TAKE = simulation.two_handed(angle=30)[60:80]


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    path = tmp_path_factory.mktemp("recordings") / "clean.csv"
    write_recording(path, TAKE)
    return path.read_text("utf-8")


def read(harness, folder, texts):
    """What each text gives, by its name."""
    for name, text in texts.items():
        (folder / name).write_bytes(text.encode())
    return dict(zip(texts, harness.run("read", *(folder / name for name in texts)), strict=True))


def rewritten(text, change=list, **dialect):
    output = io.StringIO()
    csv.writer(output, **dialect).writerows(map(change, csv.reader(io.StringIO(text))))
    return output.getvalue()


def test_files_as_people_save_them_give_the_clean_frames(harness, clean, tmp_path):
    header, rows = clean.split("\n", 1)
    saved = {
        "clean": clean,
        "bom": "\ufeff" + clean,
        "bom and quotes": "\ufeff" + rewritten(clean, quoting=csv.QUOTE_ALL),
        "crlf": clean.replace("\n", "\r\n"),
        "cr": clean.replace("\n", "\r"),
        "tabs": clean.replace(",", "\t"),
        "bars": clean.replace(",", "|"),
        "semicolons": clean.replace(",", ";").replace(".", ","),
        "quoted commas": rewritten(clean, lambda row: [cell.replace(".", ",") for cell in row]),
        "capitals": clean.upper(),
        "spaced names": f"{header.replace('_', ' ').title()}\n{rows}",
        "reversed": rewritten(clean, reversed),
        "spaces": clean.replace(",", " , "),
        "blank rows": "\n" + clean.replace("\n", "\n\n,,,\n"),
        "title": f'Take 1: 7" from the hand, time unknown\n\n{clean}',
        "notes": rewritten(clean, lambda row: ['a "note",\non two lines' * (row[0] != "time"), *row]),
        "minus signs": clean.replace("-", "\N{MINUS SIGN}"),
        "cut off": f"{clean}99,right,0.0,1.6",
    }
    results = read(harness, tmp_path, saved)
    assert [name for name in saved if results[name] != results["clean"]] == []
    for frame, wanted in zip(results["clean"]["frames"], TAKE, strict=True):
        assert frame["time"] == pytest.approx(wanted.time, abs=1e-12)
        for side in ("left", "right"):
            np.testing.assert_array_equal(frame[side], [in_unity(joint) for joint in wanted.hand(side)])


def test_mistakes_are_refused_with_their_cause(harness, clean, tmp_path):
    def written(change):
        write_recording(tmp_path / "take.csv", map(change, TAKE))
        return (tmp_path / "take.csv").read_text("utf-8")

    def scaled(by, head=1):
        return written(lambda f: replace(f, left=f.left * by, right=f.right * by, head=f.head * head))

    def with_cell(column, value, rows=slice(1, 2)):
        table = list(csv.reader(io.StringIO(clean)))
        for row in table[rows]:
            row[table[0].index(column)] = value
        return "".join(",".join(row) + "\n" for row in table)

    header, first, rest = clean.split("\n", 2)
    mistakes = {
        "in millimetres": scaled(1000),
        "in centimetres": scaled(100),
        "holds milliseconds": written(lambda frame: replace(frame, time=1000 * frame.time)),
        "holds frame numbers": written(lambda frame: replace(frame, time=round(72 * frame.time))),
        "probably on Unity's left-handed axes": scaled([1, 1, -1], [1, 1, -1, -1, -1, 1, 1]),
        "probably written with its hands swapped": written(lambda f: replace(f, left=f.right, right=f.left)),
        "cells under a header": clean.replace(".", ","),
        "a second row for this hand": f"{header}\n{first}\n{first}\n{rest}",
        "two columns are named wrist_x": clean.replace("palm_x", "Wrist X"),
        "no column 'head_qw'": clean.replace("head_qw", "w"),
        "head pose is partly empty": with_cell("head_x", ""),
        "recentered is 'maybe'": with_cell("recentered", "maybe"),
        "the first lacks ring_tip_y": with_cell("ring_tip_y", "", slice(1, None)),
        "never closed": with_cell("hand", '"left'),
    }
    results = read(harness, tmp_path, mistakes)
    assert {cause: got for cause, got in results.items() if cause not in got.get("refused", "")} == {}
