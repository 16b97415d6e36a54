#!/usr/bin/env python3
"""Run Ashledger from this folder, setting up its own environment on first use.

    python3 run.py [ARGUMENTS]      the window, or any `ashledger` command
    python3 run.py test [ARGUMENTS] the tests; the arguments go to pytest
    python3 run.py lint             ruff, mypy and import-linter
    python3 run.py bundle           a program folder that needs no Python, in dist/

This file uses only the standard library, and syntax old enough for an old Python to be told so.
"""

import ctypes
import hashlib
import json
import os
import subprocess
import sys
from pathlib import Path

OLDEST = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
STATE = VENV / "ashledger-set-up.json"
TOOLS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = TOOLS / ("python.exe" if os.name == "nt" else "python")

# By task: the extra that it needs, and its commands. Further arguments go to the last.
TASKS = {
    "test": ("test", [[PYTHON, "-m", "pytest"]]),
    "lint": (
        "dev",
        [
            [PYTHON, "-m", "ruff", "check"],
            [PYTHON, "-m", "ruff", "format", "--check"],
            [TOOLS / "lint-imports"],
            [PYTHON, "-m", "mypy"],
        ],
    ),
    "bundle": ("bundle", [[PYTHON, "packaging/bundle.py"]]),
}

# What Qt needs of a Linux system, and the package that has it under each installer.
INSTALLERS = ("apt install", "dnf install", "pacman -S")
QT_LIBRARIES = {
    "libEGL.so.1": ("libegl1", "libglvnd-egl", "libglvnd"),
    "libGL.so.1": ("libgl1", "libglvnd-glx", "libglvnd"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs", "dbus"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig", "fontconfig"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2", "glib2"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon", "libxkbcommon"),
}
X11_LIBRARIES = {
    "libX11-xcb.so.1": ("libx11-xcb1", "libX11-xcb", "libx11"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
    "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image", "xcb-util-image"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb", "libxcb"),
    "libxcb-render-util.so.0": ("libxcb-render-util0", *["xcb-util-renderutil"] * 2),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb", "libxcb"),
    "libxcb-sync.so.1": ("libxcb-sync1", "libxcb", "libxcb"),
    "libxcb-xfixes.so.0": ("libxcb-xfixes0", "libxcb", "libxcb"),
    "libxcb-xkb.so.1": ("libxcb-xkb1", "libxcb", "libxcb"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
}


def say(text: str) -> None:
    """On standard error, so that `--json` output stays clean on a first run too."""
    print(text, file=sys.stderr, flush=True)


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def require_libraries(libraries: dict) -> None:
    missing = [name for name in libraries if not loads(name)]
    if missing:
        say(f"The window needs system libraries that are missing: {', '.join(missing)}.")
        say("Install them with the line for Debian or Ubuntu, for Fedora, or for Arch:")
        for place, installer in enumerate(INSTALLERS):
            packages = sorted({libraries[name][place] for name in missing})
            say(f"  sudo {installer} {' '.join(packages)}")
        sys.exit(1)


def require_desktop() -> None:
    """Qt aborts without naming what it lacks, so look first."""
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    if not platform and not os.environ.get("WAYLAND_DISPLAY"):
        platform = "xcb"
    require_libraries({**QT_LIBRARIES, **(X11_LIBRARIES if platform == "xcb" else {})})
    if platform == "xcb" and not os.environ.get("DISPLAY"):
        sys.exit("There is no display for the window. The commands need none: see run.py --help.")


def requirements() -> str:
    files = (ROOT / "pyproject.toml", ROOT / "constraints.txt")
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()


def last_set_up() -> dict:
    """Empty if the environment cannot be trusted: absent, cut short, or moved here."""
    try:
        state = json.loads(STATE.read_text())
    except (OSError, ValueError):
        return {}
    return state if state.get("root") == str(ROOT) and PYTHON.exists() else {}


def make_environment() -> None:
    say(f"[1/2] Making a Python environment in {VENV}")
    # The base Python, as the one that is running may belong to the environment being cleared.
    base = getattr(sys, "_base_executable", sys.executable)
    clear = ["--clear"] if STATE.exists() else []  # one that somebody else made is only added to
    if subprocess.call([base, "-m", "venv", *clear, str(VENV)], stdout=sys.stderr):
        sys.exit(
            "The environment could not be made. On Debian or Ubuntu: sudo apt install python3-venv"
        )


def install(extras: list) -> int:
    say("[2/2] Installing libraries. This needs the internet, once, and takes a minute or two.")
    project = f".[{','.join(extras)}]" if extras else "."
    options = ["--disable-pip-version-check", "--constraint", "constraints.txt"]
    command = [str(PYTHON), "-m", "pip", "install", *options, "--editable", project]
    return subprocess.call(command, cwd=str(ROOT), stdout=sys.stderr)


def set_up(extra: str = "") -> None:
    last = last_set_up()
    extras = sorted(filter(None, {extra, *last.get("extras", ())}))
    wanted = {"root": str(ROOT), "requirements": requirements(), "extras": extras}
    if last == wanted:
        return
    if not last:
        make_environment()
    STATE.write_text("{}")  # until it is filled in, the set-up counts as cut short
    status = install(extras)
    if status == 1 and last:  # pip gave up in good order, so what worked before still does
        STATE.write_text(json.dumps(last))
    if status:
        sys.exit("The libraries could not be installed. Check the connection, and run this again.")
    STATE.write_text(json.dumps(wanted))
    say("Ready.")


def run_task(name: str, arguments: list) -> int:
    extra, commands = TASKS[name]
    set_up(extra)
    commands = [*commands[:-1], commands[-1] + arguments]
    statuses = [subprocess.call(list(map(str, each)), cwd=str(ROOT)) for each in commands]
    return next(filter(None, statuses), 0)


def main(arguments: list) -> int:
    if sys.version_info[:2] < OLDEST:
        needed, found = (".".join(map(str, each[:2])) for each in (OLDEST, sys.version_info))
        sys.exit(f"Ashledger needs Python {needed} or newer, and this is Python {found}.")
    first = arguments[0] if arguments else ""
    if sys.platform == "linux":
        if first == "test":
            require_libraries(QT_LIBRARIES)
        elif first == "bundle":  # which takes copies of X11's along
            require_libraries({**QT_LIBRARIES, **X11_LIBRARIES})
        elif not first or "." in first:
            require_desktop()
    if first in TASKS:
        return run_task(first, arguments[1:])
    set_up()
    # -P: a folder called `app` where the user stands is not ours.
    command = [str(PYTHON), "-P", "-m", "app", *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        sys.exit(f"Ashledger cannot be set up in {ROOT}: {error}")
