import re
from importlib.resources import files

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtGui import QImage

from app import VERSION
from app.ui import help
from app.ui.help import Manual, manual_pages, show_about, show_manual


@pytest.fixture
def manual(window, tmp_path, monkeypatch):
    (tmp_path / "images").mkdir()
    QImage(2000, 1000, QImage.Format.Format_RGB32).save(str(tmp_path / "images/wide.png"))
    pages = {
        "README.md": "# Manual\n\n[Zeal](zeal.md), [Ash](ash.md), [gone](gone.md), [again](ash.md)",
        "ash.md": "# Ash\n\n![A picture](images/wide.png)",
        "zeal.md": "# Zeal\n\n" + "Dust.\n\n" * 200 + "## The last rites\n\nCinders.",
        "unlisted.md": "# Odds and ends",
    }
    for name, text in pages.items():
        (tmp_path / name).write_text(text)
    monkeypatch.setattr(help, "files", lambda _: tmp_path)
    show_manual(window)
    show_manual(window)
    [made] = window.findChildren(Manual)
    return made


def test_pages_come_in_the_order_of_the_contents(manual):
    titles = [page.title for page in manual.pages.items]
    assert titles == ["Contents", "Zeal", "Ash", "Odds and ends"]


def test_a_link_leads_to_a_heading_and_never_out_of_the_manual(manual):
    manual.reader.anchorClicked.emit(QUrl("zeal.md#the-last-rites"))
    assert manual.pages.current.name == "zeal.md"
    assert manual.reader.verticalScrollBar().value() > 1000
    manual.reader.anchorClicked.emit(QUrl("file:///ash.md"))
    assert manual.pages.current.name == "zeal.md"


def test_a_picture_fits_the_page(manual):
    manual.pages.select("ash.md")
    assert 360 < manual.reader.document().size().height() < 520
    assert manual.reader.horizontalScrollBar().maximum() == 0


def test_search_finds_the_page_and_the_word(manual):
    manual.search.setText("cinders")
    assert [page.name for page in manual.pages.items] == ["zeal.md"]
    assert manual.reader.textCursor().selectedText() == "Cinders"


def test_every_link_of_the_real_manual_leads_somewhere():
    links = [
        (page.name, target)
        for page in manual_pages()
        for target in re.findall(r"\]\(([^)#]+)", page.text)
    ]
    shipped = files("ashledger_manual")
    assert links
    assert [link for link in links if ".." in link[1] or not (shipped / link[1]).is_file()] == []


def test_about_gives_the_version_credits_and_licences(window, user):
    said = []
    user.then(lambda _: (said.append(user.words()), user.click("Close")))
    show_about(window)
    for words in (VERSION, "unofficial", "Commander Cheapskate", "LGPL", "Open Font License"):
        assert words in said[0]
