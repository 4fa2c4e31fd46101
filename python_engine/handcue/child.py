"""Helper processes that run a module of this package, and never outlive the process that started them."""

import json
import os
import signal
import subprocess
import sys
from threading import Thread
from typing import Any


def start(module: str, settings: dict[str, Any]) -> subprocess.Popen[str]:
    """The settings go by pipe, where other programs cannot read them. -P keeps the folder off the path."""
    command = [sys.executable, "-P", "-m", module]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    print(json.dumps(settings), file=process.stdin, flush=True)
    return process


def settings() -> dict[str, Any]:
    """Call this first in the child."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then ends this process
    given: dict[str, Any] = json.loads(sys.stdin.readline())
    Thread(target=_leave_with_the_parent, daemon=True).start()
    return given


def _leave_with_the_parent() -> None:
    os.read(0, 1)
    os._exit(0)
