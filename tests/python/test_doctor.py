import json
import socket
import sys

import pytest

from handcue.adb import check_headset, find_adb
from handcue.doctor import check_camera, check_ports


def fake_adb(folder, devices, forwards=""):
    """A program that answers as adb does."""
    folder.mkdir(parents=True, exist_ok=True)
    answer = f"{forwards!r} if 'reverse' in sys.argv else 'List of devices attached\\n' + {devices!r}"
    (folder / "answer.py").write_text(f"import sys; print({answer})")
    call = f'"{sys.executable}" "{folder / "answer.py"}"'
    path = folder / ("adb.bat" if sys.platform == "win32" else "adb")
    path.write_text(f"@{call} %*" if sys.platform == "win32" else f'#!/bin/sh\n{call} "$@"')
    path.chmod(0o755)
    return str(path)


@pytest.mark.parametrize(
    ("devices", "forwards", "status", "remedy"),
    [
        ("", "", "note", "developer mode"),
        ("1WM\tunauthorized\n", "", "fault", "Always allow"),
        ("1WM\toffline\n", "", "fault", "Wake it"),
        ("1WM\tno permissions (missing udev rules?)\n", "", "fault", "udev"),
        ("1WM\tdevice\n", "UsbFfs tcp:58710 tcp:58710\n", "fault", "adb -s 1WM reverse tcp:5871 tcp:5871"),
        ("1WM\tdevice\n", "UsbFfs tcp:5871 tcp:5871\n", "ok", ""),
        ("1WM\tdevice\n2XN\tdevice\n", "UsbFfs tcp:5871 tcp:5871\n", "note", "Unplug the others"),
    ],
)
def test_each_state_of_a_headset_has_its_remedy(tmp_path, devices, forwards, status, remedy):
    *_, check = check_headset(fake_adb(tmp_path, devices, forwards), 5871)
    assert (check.name, check.status) == ("headset", status)
    assert remedy in check.remedy


def test_a_missing_adb_is_a_note_and_a_broken_one_a_fault(tmp_path):
    assert [check.status for check in check_headset(None, 5871)] == ["note"]
    assert [check.status for check in check_headset(str(tmp_path / "adb"), 5871)] == ["fault"]


def test_unitys_own_adb_is_preferred(tmp_path, monkeypatch):
    monkeypatch.setenv("PROGRAMFILES", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path))
    fake_adb(tmp_path, "")
    tools = "Unity/Hub/Editor/6000.0.1f1/Editor/Data/PlaybackEngines/AndroidPlayer/SDK/platform-tools"
    unitys = fake_adb(tmp_path / tools, "")
    assert find_adb().lower() == unitys.lower()


def test_a_running_engine_is_told_from_another_program(server):
    port, _ = check_ports(server.port, 0)
    assert (port.status, "An engine answers" in port.finding) == ("ok", True)
    with socket.create_server(("127.0.0.1", 0)) as other:
        port, inspector = check_ports(*[other.getsockname()[1]] * 2)
    assert (port.status, inspector.status) == ("fault", "note")
    assert "--port" in port.remedy


def test_missing_and_damaged_models_are_faults(handcue, tmp_path, monkeypatch):
    assert check_camera().status != "fault"
    monkeypatch.setenv("HANDCUE_LANDMARK_MODELS", str(tmp_path))
    (tmp_path / "bad.onnx").write_text("not a model")
    options = "--port", 0, "--inspector-port", 0, "--adb", fake_adb(tmp_path, ""), "--json"
    result = handcue("doctor", *options, "--model", tmp_path / "bad.onnx")
    faults = {
        each["name"]: each
        for each in map(json.loads, result.stdout.splitlines())
        if each["status"] == "fault"
    }
    assert (result.returncode, set(faults)) == (1, {"camera", "models"})
    assert "bad.onnx" in faults["models"]["remedy"]


def test_a_sound_install_with_no_headset_passes(handcue, tmp_path):
    result = handcue("doctor", "--port", 0, "--inspector-port", 0, "--adb", fake_adb(tmp_path, ""))
    assert result.returncode == 0, result.stdout
    assert "A simulated thumbs-up fires." in result.stdout
    assert "No faults." in result.stdout
