"""Sets up .venv and runs the demo or the tests: `python tools/run.py demo|test [ARGUMENT...]`."""

import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PYTHON = ROOT / ".venv" / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
TASKS = {"demo": (".", ["handcue", "demo"]), "test": (".[dev]", ["pytest"])}


def main(task: str = "", *arguments: str) -> int | str | None:
    if task not in TASKS:
        return __doc__
    requirement, command = TASKS[task]
    if not PYTHON.exists():
        venv.create(ROOT / ".venv", with_pip=True)
    print("Installing into .venv ...", file=sys.stderr)
    install = [PYTHON, "-m", "pip", "install", "--quiet", "--editable", requirement]
    return subprocess.call(install, cwd=ROOT, stdout=sys.stderr) or subprocess.call(
        [PYTHON, "-m", *command, *arguments], cwd=ROOT
    )


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
