"""Gathers the licence texts that the program folder must carry, but no library's wheel brings."""

import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import distribution
from pathlib import Path

from notices import NOTICES

# By the name that it is shipped under, its name in the SPDX list.
STANDARD = {
    "Qt-LGPL-3.0.txt": "LGPL-3.0",
    "Qt-GPL-3.0.txt": "GPL-3.0",  # which the LGPL adds to, and asks to be included
    "ICU.txt": "ICU",
    "fontpkg-MIT.txt": "MIT",
}


def _python() -> Path:
    # Beside the program on Windows, and with the standard library elsewhere.
    folder = sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib")
    return Path(folder) / "LICENSE.txt"


def _pyinstaller() -> Path:
    [text] = (
        each for each in distribution("pyinstaller").files or () if each.name == "COPYING.txt"
    )
    return Path(str(text.locate()))


def _system(libraries: Iterable[Path]) -> dict[str, Path]:
    """The copyright file of each Debian package that a library was copied from."""
    names = sorted({path.resolve().name for path in libraries})
    if names and not shutil.which("dpkg-query"):
        print(f"Before passing this build on, add the licences of {', '.join(names)}.")
        return {}
    texts = {}
    for name in names:
        search = ["dpkg-query", "--search", f"*/{name}"]
        package = subprocess.check_output(search, text=True).partition(":")[0]
        texts[f"{package}.txt"] = Path("/usr/share/doc", package, "copyright")
    return texts


def licence_texts(binaries: Iterable[str]) -> dict[str, Path]:
    """By the name to ship it under. `binaries` are the paths that libraries are copied from."""
    spdx = distribution("spdx")
    system = [Path(each) for each in binaries if each.startswith(("/lib/", "/lib64/", "/usr/lib/"))]
    return {
        **{
            name: Path(str(spdx.locate_file(f"spdx/data/{key}.txt")))
            for name, key in STANDARD.items()
        },
        **{path.name: path for path in NOTICES.iterdir()},
        "Python.txt": _python(),
        "PyInstaller.txt": _pyinstaller(),
        **_system(system if sys.platform == "linux" else ()),
    }
