"""Checks of Android's debug bridge, which carries the connection over a headset's USB cable."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from handcue.doctor import Check

_SECONDS = 20
_PLAYER = "PlaybackEngines/AndroidPlayer/SDK/platform-tools"
_TROUBLES = {
    "unauthorized": (
        "has not allowed this computer",
        'Put it on, and choose "Always allow from this computer" when it asks about USB debugging.',
    ),
    "no": (  # "no permissions"
        "may not be opened by this user",
        "Add a udev rule for it and join the plugdev group, then plug it in again.",
    ),
}
_OFFLINE = "does not answer", "Wake it and plug it in again. If that fails, run `adb kill-server`."


def find_adb() -> str | None:
    """Unity's own comes first, since two versions keep stopping each other's server."""
    editors = [
        *Path(os.environ.get("PROGRAMFILES", "/Applications")).glob("Unity/Hub/Editor/*"),
        *Path.home().glob("Unity/Hub/Editor/*"),
    ]
    folders = [editor / data / _PLAYER for editor in sorted(editors)[::-1] for data in ("Editor/Data", "")]
    folders += [Path(sdk) / "platform-tools" for sdk in [os.environ.get("ANDROID_HOME")] if sdk]
    return shutil.which("adb", path=os.pathsep.join([*map(str, folders), *os.get_exec_path()]))


def check_headset(adb: str | None, port: int) -> Iterator[Check]:
    """Only asks; it changes nothing on the headset."""
    if adb is None:
        remedy = "Add Android Build Support in Unity Hub, or put Android's platform-tools on the PATH."
        yield Check("adb", "note", "Not found. Only a headset on a USB cable needs it.", remedy)
        return
    try:
        devices = [line.split()[:2] for line in _ask(adb, "devices").splitlines() if "\t" in line]
        yield Check("adb", "ok", adb)
        if not devices:
            remedy = "Turn on its developer mode, and plug it in with a USB cable that carries data."
            yield Check("headset", "note", "None is connected.", remedy)
        for serial, state in devices:
            yield _check_device(adb, serial, state, port)
        if len(devices) > 1:
            remedy = "Unplug the others, or forward the port by hand with `adb -s SERIAL reverse`."
            yield Check(
                "headset", "note", "Unity's window forwards the port only to a lone USB device.", remedy
            )
    except (OSError, subprocess.SubprocessError) as error:
        cause = str(getattr(error, "stderr", None) or getattr(error, "strerror", None) or "no answer").strip()
        remedy = "Run `adb kill-server` and try again, or name another with --adb."
        yield Check("adb", "fault", f"{adb} fails: {cause}.", remedy)


def _check_device(adb: str, serial: str, state: str, port: int) -> Check:
    if state != "device":
        trouble, remedy = _TROUBLES.get(state, _OFFLINE)
        return Check("headset", "fault", f"{serial} {trouble}.", remedy)
    forwards = [
        line.split()[-1] for line in _ask(adb, "-s", serial, "reverse", "--list").splitlines() if line
    ]
    if f"tcp:{port}" in forwards:
        return Check("headset", "ok", f"{serial} is connected, and reaches port {port}.")
    remedy = f"Run `adb -s {serial} reverse tcp:{port} tcp:{port}`, again after each unplugging."
    return Check("headset", "fault", f"{serial} is connected, but cannot reach port {port}.", remedy)


def _ask(*command: str) -> str:
    return subprocess.run(
        command, capture_output=True, check=True, timeout=_SECONDS, encoding="utf-8", errors="replace"
    ).stdout
