"""Runs `ashledger FILE`, or with no file a bare script, and ends once its window is painted."""

import os
import re
import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

SIZE = 1366, 768


def settle(window: QWidget) -> None:
    """Until it is on screen, and the layouts and paints that are due have been done."""
    while window.isVisible() and not window.windowHandle().isExposed():
        QApplication.processEvents()
    for _ in range(3):
        QApplication.processEvents()


def peak_memory() -> float:
    """In MiB. `getrusage` would count what the parent process had, too."""
    return int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


def _end_when_painted(*_: object) -> int:
    (window,) = (each for each in QApplication.topLevelWidgets() if each.isVisible())
    window.showNormal()
    window.resize(*SIZE)
    settle(window)
    print(peak_memory(), getattr(getattr(window, "shown", None), "subject", ""), flush=True)
    os._exit(0)


def _bare() -> None:
    import sqlmodel  # noqa: F401

    app, window = QApplication([]), QMainWindow()
    window.resize(*SIZE)
    window.show()
    app.exec()


if __name__ == "__main__":
    QApplication.exec = _end_when_painted  # type: ignore[method-assign]
    if sys.argv[1:]:
        from app.cli.main import main

        main()
    else:
        _bare()
