"""A PDF's pages as pictures, for the preview and the printer alike."""

from contextlib import closing
from ctypes import c_ubyte
from mmap import mmap
from typing import Any

import pypdfium2 as pdfium
from PySide6.QtGui import QImage


def _bitmap(width: int, height: int, **layout: Any) -> pdfium.PdfBitmap:
    """Mapped, so that its megabytes go back to the system. The heap would keep them."""
    size = width * height * 3
    pixels = (c_ubyte * size).from_buffer(mmap(-1, size))
    return pdfium.PdfBitmap.new_native(width, height, buffer=pixels, **layout)


def page_image(
    document: pdfium.PdfDocument, number: int, scale: float, above: int = 0, below: int = 0
) -> QImage:
    """`scale` is pixels to the point. So many rows of pixels are left off `above` and `below`."""
    crop = [(rows - 0.5) / scale for rows in (0, below, 0, above)]  # pdfium rounds each up
    with closing(document[number]) as page:
        bitmap = page.render(scale=scale, crop=crop, rev_byteorder=True, bitmap_maker=_bitmap)
    size = (bitmap.width, bitmap.height, bitmap.stride)
    # No copy: the image keeps the buffer alive, and a page is megabytes.
    return QImage(memoryview(bitmap.buffer), *size, QImage.Format.Format_RGB888)
