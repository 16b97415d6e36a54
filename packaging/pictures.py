"""The program's icon as a picture, from which PyInstaller makes each system's own kind."""

from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

SVG = Path(__file__).resolve().parent.parent / "resources/icons/ashledger.svg"


def draw_icon(path: Path) -> Path:
    reader = QImageReader(str(SVG))
    reader.setScaledSize(QSize(512, 512))
    if not reader.read().save(str(path)):
        raise OSError(f"The icon could not be drawn: {reader.errorString()}")
    return path
