"""A PDF's pages as pictures, for the preview and the printer alike."""

from collections.abc import Callable
from contextlib import closing
from ctypes import c_ubyte
from mmap import mmap
from typing import Any

import pypdfium2 as pdfium
from PySide6.QtCore import QMarginsF, QRectF, QSizeF
from PySide6.QtGui import QImage, QPageLayout, QPageSize, QPainter
from PySide6.QtPrintSupport import QPrinter

from app.errors import Refusal
from app.printing.documents import Printout

_PRINT_DPI = 400  # sharp at the smallest type on a card, without a page taking 100 MB


def _bitmap(width: int, height: int, **layout: Any) -> pdfium.PdfBitmap:
    """Mapped, so that its megabytes go back to the system. The heap would keep them."""
    size = width * height * 3
    pixels = (c_ubyte * size).from_buffer(mmap(-1, size))
    return pdfium.PdfBitmap.new_native(width, height, buffer=pixels, **layout)


def page_image(document: pdfium.PdfDocument, number: int, scale: float) -> QImage:
    """`scale` is pixels to the point."""
    with closing(document[number]) as page:
        bitmap = page.render(scale=scale, rev_byteorder=True, bitmap_maker=_bitmap)
    size = (bitmap.width, bitmap.height, bitmap.stride)
    # No copy: the image keeps the buffer alive, and a page is megabytes.
    return QImage(memoryview(bitmap.buffer), *size, QImage.Format.Format_RGB888)


def printer_for(done: Printout) -> QPrinter:
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    ways = QPageLayout.Orientation
    printer.setDocName(done.title)
    printer.setFullPage(True)
    printer.setPageSize(QPageSize(QSizeF(*sorted(done.job.page)), QPageSize.Unit.Point))
    printer.setPageOrientation(ways.Landscape if done.job.landscape else ways.Portrait)
    printer.setPageMargins(QMarginsF())
    if done.job.what == "cards":
        printer.setDuplex(QPrinter.DuplexMode.DuplexNone)
    return printer


def _chosen_pages(done: Printout, printer: QPrinter) -> list[int]:
    """Counted from 0."""
    ranges = printer.pageRanges()
    everything = printer.printRange() != QPrinter.PrintRange.PageRange or ranges.isEmpty()
    return [n for n in range(done.pages) if everything or ranges.contains(n + 1)]


def send(done: Printout, printer: QPrinter, progress: Callable[[int], bool]) -> list[int]:
    """Print at actual size, centred, whatever the paper.

    Returns the pages sent: none if `progress`, which is told a percentage, returned False.
    """
    numbers, painter = _chosen_pages(done, printer), QPainter()
    if not numbers:
        raise Refusal(f"Those pages are not in it: it has {done.page_words}.")
    if not printer.supportsMultipleCopies():
        numbers *= printer.copyCount()
    if not painter.begin(printer):
        raise Refusal("The printer did not take the job. Check it, or save the PDF instead.")
    document = pdfium.PdfDocument(done.pdf)
    try:
        dots = printer.resolution() / 72
        target = QRectF(0, 0, done.job.page[0] * dots, done.job.page[1] * dots)
        target.moveCenter(printer.paperRect(QPrinter.Unit.DevicePixel).center())
        for place, number in enumerate(numbers):
            if not progress(100 * place // len(numbers)):
                printer.abort()
                return []
            if place:
                printer.newPage()
            painter.drawImage(target, page_image(document, number, _PRINT_DPI / 72))
    finally:
        painter.end()
        document.close()
    return numbers
