"""Sending a PDF to a printer."""

from collections.abc import Callable

import pypdfium2 as pdfium
from PySide6.QtCore import QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPageLayout, QPageSize, QPainter
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QProgressDialog, QWidget

from app.errors import Refusal
from app.printing.documents import Printout
from app.ui.printing.pages import page_image

_PRINT_DPI = 400  # sharp at the smallest type on a card, without a page taking 100 MB


def _printer_for(done: Printout) -> QPrinter:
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


def _send(done: Printout, printer: QPrinter, progress: Callable[[int], bool]) -> list[int]:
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


def ask_and_print(parent: QWidget, done: Printout) -> list[int]:
    """Returns the pages sent, which are none if it was cancelled."""
    printer = _printer_for(done)
    asking = QPrintDialog(printer, parent)
    asking.setMinMax(1, done.pages)
    # Save PDF makes a better file than a picture of each page would.
    asking.setOption(QPrintDialog.PrintDialogOption.PrintToFile, False)
    if not asking.exec():
        return []
    waiting = QProgressDialog("Sending to the printer", "Cancel", 0, 100, parent)
    waiting.setWindowModality(Qt.WindowModality.WindowModal)
    waiting.setMinimumDuration(400)

    def goes_on(percent: int) -> bool:
        waiting.setValue(percent)
        return not waiting.wasCanceled()

    try:
        return _send(done, printer, goes_on)
    finally:
        waiting.reset()
