"""The typeface, which has Latin, Greek and Cyrillic, and the measuring of text."""

import unicodedata
from functools import cache, lru_cache

import fontpkg
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from app.printing.marks import Font, Style

_CUTS: dict[Font, tuple[int, str]] = {
    "regular": (400, "normal"),
    "bold": (600, "normal"),
    "italic": (400, "italic"),
}
STAND_IN = "?"


@cache
def face(font: Font) -> TTFont:
    loaded = TTFont(f"Fira-{font}", str(fontpkg.path("Fira Sans Condensed", *_CUTS[font])))
    pdfmetrics.registerFont(loaded)
    return loaded


def printable(text: str, font: Font) -> tuple[str, set[str]]:
    """The text as it is drawn, and the characters of it that the font lacks."""
    # Composed, because a PDF string does not place a separate accent over its letter.
    text = unicodedata.normalize("NFC", text)
    missing = set(map(ord, text)).difference(face(font).face.charToGlyph)
    if missing:
        text = text.translate(dict.fromkeys(missing, STAND_IN))
    return text, set(map(chr, missing))


@lru_cache(maxsize=3000)
def _ems(text: str, font: Font) -> float:
    return face(font).stringWidth(printable(text, font)[0], 1)


def width_of(text: str, style: Style) -> float:
    return _ems(text, style.font) * style.size
