"""What the Editor window does with other programs, on the Editor's runtime."""

import json
import os
import socket
import sys
from pathlib import Path

import pytest
import uv
from unity_support import PACKAGE

from handcue import __version__


@pytest.mark.skipif(os.name == "nt", reason="needs a symbolic link")
def test_paths_and_arguments_reach_a_program_as_they_are(harness, tmp_path):
    program = tmp_path / "O'Brien's $HOME & co" / "pythön"
    program.parent.mkdir()
    program.symlink_to(Path(sys.executable).resolve())
    arguments = [
        "two words",
        "O'Brien",
        'say "hi"',
        "$HOME; `id` | *",
        ">=3.11,<3.14",
        "C:\\My Games\\",
        "größe",
    ]
    script = "import json, sys; open(sys.argv[1], 'w').write(json.dumps(sys.argv[2:]))"
    (result,) = harness.run("launch", program, "-c", script, tmp_path / "heard", *arguments)
    assert result["succeeded"], result
    assert json.loads((tmp_path / "heard").read_text()) == arguments


def test_a_failure_is_reported_with_its_output(mono, tmp_path):
    script = "import sys, time; print('no', 'luck', file=sys.stderr, flush=True); time.sleep(1); sys.exit(3)"
    (failed,), (missing,) = (
        mono.run("launch", sys.executable, "-c", script),
        mono.run("launch", tmp_path / "absent"),
    )
    assert not failed["succeeded"] and "exit code 3" in failed["failure"] and "no luck" in failed["output"]
    assert not missing["succeeded"] and "absent could not be started" in missing["failure"]


def test_uv_installs_an_engine_that_starts_answers_and_stops(mono, tmp_path):

    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    folder = tmp_path / "My Project" / "Library"
    path = os.pathsep.join([str(Path(uv.find_uv_bin()).parent), os.environ["PATH"]])
    installed, connected = mono.run("install", folder, PACKAGE, port, env={"PATH": path})
    assert installed["succeeded"], installed["output"]
    assert Path(connected["path"]).is_relative_to(folder)
    assert connected["version"] == __version__
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", port))
