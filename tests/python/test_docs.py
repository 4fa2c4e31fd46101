"""The manual's commands and Python examples run, and its links lead somewhere."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import typer.main

from handcue import Engine, protocol, write_recording
from handcue.cli import app
from handcue.simulation import chain, perform, rest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "proto" / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

# These take minutes, wait for a person, or need hardware or the network. Their options are checked instead,
# and other tests run each on a small scale.
PARSED_ONLY = re.compile(r"^(train|eval|bench|record)\b|--camera 0|--host 0|\.onnx")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def commands_in(page):
    lines = "".join(blocks(page, "sh")).replace("\\\n", " ")
    return [shlex.split(line, comments=True) for line in re.findall(r"(?:^|-m )handcue (.*)", lines, re.M)]


@pytest.fixture(scope="module")
def files(tmp_path_factory, data):
    """The files that the examples name."""
    folder = tmp_path_factory.mktemp("manual")
    for seed, name in enumerate(["take", "take1", "take2", "take3"]):
        write_recording(folder / f"{name}.csv", perform("draw_v", seed=seed))
    write_recording(folder / "idle.csv", chain(rest(3), perform("wave")))
    shutil.copy(data / "egogestar" / "train" / "right" / "01.mp4", folder / "clip.mp4")
    for name in ("gestures", "DATA"):
        (folder / name).mkdir()
    Engine(gestures=folder / "gestures").teach("peace", [perform("two")])
    return folder


@pytest.fixture
def here(files, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(files, tmp_path / "here"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.delenv("DISPLAY", raising=False)


@pytest.mark.parametrize("page", [page for page in PAGES if commands_in(page)], ids=lambda page: page.name)
def test_its_commands_run_in_order(page, here, handcue, listening, server, tmp_path):
    for words in commands_in(page):
        if PARSED_ONLY.search(" ".join(words)):
            assert typer.main.get_command(app).commands[words[0]].make_context(words[0], words[1:]).params
        elif words[0] == "serve":
            with listening(*words) as (_, port):
                assert port not in (0, protocol.DEFAULT_PORT)
        else:
            private = {"replay": ["--port", server.port, "--fast"], "pair": ["--credentials", tmp_path]}
            private["doctor"] = ["--port", server.port, "--inspector-port", 0]
            result = handcue(*words, *private.get(words[0], ()))
            assert result.returncode == 0, (words, result.stderr)


@pytest.mark.parametrize(
    "code",
    [pytest.param(code, id=page.name) for page in PAGES for code in blocks(page, "python")],
)
def test_a_python_example_runs(code, here):
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=120)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_its_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
