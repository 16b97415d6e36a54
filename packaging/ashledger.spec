# PyInstaller's recipe, for Linux, Windows and macOS. `python3 run.py bundle` runs it.
import re
import subprocess
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, copy_metadata

HERE = Path(SPECPATH)
ROOT = HERE.parent
sys.path[:0] = [str(ROOT), str(HERE)]

from app import VERSION
from associations import macos_plist
from licences import licence_texts
from pictures import draw_icon

ICON = str(draw_icon(Path(workpath) / "ashledger.png"))
FONT = "fontpkg_fira_sans_condensed"

# Screens, commands and procedures are imported by name, so every module is listed.
modules = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in (ROOT / "app").rglob("*.py")
]
analysis = Analysis(
    [str(ROOT / "app/__main__.py")],
    pathex=[str(ROOT)],
    hiddenimports=[*modules, FONT, "PySide6.QtSvg"],
    datas=[
        (str(ROOT / "resources"), "ashledger_resources"),
        (str(ROOT / "docs/manual"), "ashledger_manual"),
        (str(HERE / "NOTICE.txt"), "."),
        *collect_data_files(FONT),
        # The libraries' licences, and the entry point by which the font is found.
        *copy_metadata("ashledger", recursive=True),
    ],
    excludes=[
        *("tkinter", "readline", "curses", "setuptools", "pip", "numpy", "pandas", "rich"),
        *("pygments", "mypy", "pytest", "_pytest", "hypothesis", "openpyxl", "pydantic.v1"),
        *("PySide6.QtNetwork", "PySide6.QtDBus", "PIL._avif", "PIL.AvifImagePlugin"),
        *("ssl", "_ssl", "_hashlib", "pydoc_data", "pdb", "doctest", "unittest", "xmlrpc"),
        *(f"sqlalchemy.dialects.{name}" for name in ("mssql", "mysql", "oracle")),
        "sqlalchemy.testing",
    ],
)

# Parts of Qt, cuts of the font and builds of RapidFuzz that the program never loads.
UNUSED = re.compile(
    r"""Qt6?(Qml|Quick|Pdf|Network|VirtualKeyboard|EglF[sS]|OpenGL)
    | opengl32sw | /translations/ | __pycache__ | direct_url\.json | /sboms/ | /RECORD$
    | rapidfuzz/.*(_x86_64_v3|metrics_cpp)
    | plugins/(egldeviceintegrations|generic|tls|networkinformation|xcbglintegrations)/
    | plugins/wayland-graphics-integration
    | q(eglfs|linuxfb|minimal|vkkhrdisplay|vnc|direct2d|gtk3|pdf|tga|wbmp|tiff|icns|webp|gif)
    | qtvirtualkeyboard
    | FiraSansCondensed-(?!Regular|Italic|SemiBold\.)""",
    re.VERBOSE,
)


def used(entries):
    return [entry for entry in entries if not UNUSED.search(Path(entry[0]).as_posix())]


def stripped(name, source, kind):
    """Only what comes with debugging symbols: strip can break a library that was patched."""
    heavy = r"libpython|lib-dynload|sqlalchemy|calamine|libpdfium|PIL/_imaging\."
    if kind == "SYMLINK" or not re.search(heavy, name):
        return name, source, kind
    target = Path(workpath) / "stripped" / name
    target.parent.mkdir(parents=True, exist_ok=True)
    subprocess.run(["strip", "-o", target, source], check=True)
    return name, str(target), kind


if sys.platform == "linux":
    # A desktop's own libraries match its drivers, fonts and printers. These it may well lack.
    analysis.exclude_system_libraries(
        ["libxcb-*", "libxkbcommon*", "libsqlite3*", "libffi*", "libbz2*", "libzstd*"]
    )
binaries = used(analysis.binaries)
texts = licence_texts(source for _, source, kind in binaries if kind != "SYMLINK")
licences = [(f"licences/{name}", str(source), "DATA") for name, source in texts.items()]
if sys.platform == "linux":
    binaries = [stripped(*entry) for entry in binaries]

archive = PYZ(analysis.pure)


def program(name, console):
    icon = None if sys.platform == "linux" else ICON
    return EXE(
        archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon
    )


# A windowed program has nowhere to print, so there the commands get a program of their own.
if sys.platform == "linux":
    programs = [program("ashledger", True)]
else:
    programs = [program("ashledger-cli", True), program("Ashledger", False)]
folder = COLLECT(*programs, binaries, used(analysis.datas), licences, name="Ashledger")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Ashledger.app",
        icon=ICON,
        version=VERSION,
        bundle_identifier="app.ashledger",
        info_plist={"CFBundleExecutable": "Ashledger", **macos_plist()},
    )
