"""What the Editor window does with other programs, on the Editor's runtime."""

import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest
import uv
from unity_support import PACKAGE, Watched

from handcue import __version__
from handcue.wifi.credentials import Credentials
from handcue.wifi.pairing import Pairing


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


@pytest.mark.skipif(sys.platform != "linux", reason="moves the user's credentials with XDG_CONFIG_HOME")
def test_pairing_puts_a_token_that_git_ignores_in_the_project_and_revoking_voids_it(mono, require, tmp_path):
    require("git")
    project, credentials = tmp_path / "My Project", Credentials(tmp_path / "handcue/credentials")
    subprocess.run(["git", "init", "--quiet", project], check=True)
    command = mono.command("pair", Path(sys.executable).with_name("handcue"), project / "Pairing")
    with Watched(command, "stdout", {"XDG_CONFIG_HOME": str(tmp_path)}) as window:
        pairing = Pairing.read(json.loads(next(window.lines()))["file"])
        assert pairing.host == "127.0.0.1" and credentials.admits(bytes.fromhex(pairing.token))
        seen = subprocess.check_output(["git", "ls-files", "--others", "--exclude-standard"], cwd=project)
        assert seen.split() == [b"Pairing/.gitignore"]
        print(file=window.process.stdin, flush=True)
        assert json.loads(next(window.lines()))["revoked"]["succeeded"]
    assert credentials.names() == []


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
