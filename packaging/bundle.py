"""Builds the program folder in dist/, checks its size, tries it, and packs it."""

import platform
import shutil
import subprocess
import sys
from pathlib import Path

import associations
import PyInstaller.__main__
from pictures import SVG
from smoke import smoke_test

from app import VERSION

HERE = Path(__file__).resolve().parent
BUILD, DIST = HERE.parent / "build", HERE.parent / "dist"
MOST_BYTES = 150_000_000
# By system: what is shipped, and the program in it that takes commands.
FOLDER, PROGRAM = {
    "linux": ("Ashledger", "ashledger"),
    "win32": ("Ashledger", "ashledger-cli.exe"),
    "darwin": ("Ashledger.app", "Contents/MacOS/ashledger-cli"),
}[sys.platform]


def add_desktop_files() -> None:
    if sys.platform == "linux":
        desktop = DIST / FOLDER / "desktop"
        desktop.mkdir()
        (desktop / "ashledger.xml").write_text(associations.linux_mime_types())
        (desktop / "ashledger.desktop").write_text(associations.linux_desktop_entry())
        shutil.copy(SVG, desktop)
        shutil.copy(HERE / "install.sh", DIST / FOLDER)
    elif sys.platform == "win32":
        version = f'#define Version "{VERSION}"\n'
        (BUILD / "windows.iss").write_text(version + associations.windows_registry())


def pack() -> str:
    name = DIST / f"Ashledger-{VERSION}-{platform.system()}-{platform.machine()}".lower()
    if sys.platform == "darwin":  # only ditto keeps the links and the signature
        command = ["ditto", "-c", "-k", "--keepParent", str(DIST / FOLDER), f"{name}.zip"]
        subprocess.run(command, check=True)
        return f"{name}.zip"
    kind = "gztar" if sys.platform == "linux" else "zip"
    return shutil.make_archive(str(name), kind, DIST, FOLDER)


def main() -> None:
    places = ["--workpath", str(BUILD), "--distpath", str(DIST)]
    PyInstaller.__main__.run([str(HERE / "ashledger.spec"), "--noconfirm", "--clean", *places])
    add_desktop_files()
    size = sum(path.lstat().st_size for path in (DIST / FOLDER).rglob("*") if path.is_file())
    print(f"{DIST / FOLDER} is {size / 1e6:.0f} MB.")
    if size > MOST_BYTES:
        sys.exit(f"That is over the limit of {MOST_BYTES / 1e6:.0f} MB.")
    if not any((DIST / FOLDER).rglob("licences/Qt-LGPL-3.0.txt")):
        sys.exit("The licence texts are missing.")
    smoke_test(DIST / FOLDER / PROGRAM)
    print(f"Packed as {pack()}")


if __name__ == "__main__":
    main()
