"""Short seeded walks. benchmarks/random_walk.py makes long ones."""

import pytest
from PySide6.QtWidgets import QDialog, QLabel, QLineEdit, QPushButton

from app.rules.packs import rule_sets
from app.services.books import Campaign
from app.ui.history.screen import HistoryScreen
from tests.ui.walk_audits import MARKUP, widget_faults
from tests.ui.walker import Walker


@pytest.mark.parametrize("rule_set", [each.id for each in rule_sets()])
def test_a_walk_raises_no_error_and_undoes_to_the_start(dressed, tmp_path, rule_set):
    outcome = Walker(tmp_path, rule_set, seed=1).walk(sittings=2, steps=90)
    assert not outcome.faults, "\n".join(map(str, outcome.faults.values()))
    assert outcome.undone


def test_the_walk_notices_an_error_and_a_bad_undo(dressed, tmp_path, monkeypatch):
    def undo(campaign, real=Campaign.undo):
        real(campaign)
        campaign.file.connection.execute("UPDATE gang SET player = 'Nobody'")

    def sit(walker, *_):
        walker.window.sidebar.buttons["history"].click()
        walker.window.campaign.do(walker.window.campaign.gangs()[0].id, rename)

    def rename(roster):
        roster.gang.name = "Other"
        return "Renamed"

    monkeypatch.setattr(Campaign, "undo", undo)
    monkeypatch.setattr(HistoryScreen, "refresh", lambda _: 1 / 0)
    monkeypatch.setattr(Walker, "_sit", sit)
    faults = Walker(tmp_path, "road-war", seed=1).walk(sittings=1, steps=0).faults
    assert "Rows differ after undoing" in faults
    assert any(what.startswith("ZeroDivisionError") for what in faults)


def test_the_audits_notice_size_names_and_markup(qtbot):
    dialog = QDialog()
    qtbot.addWidget(dialog)
    dialog.resize(1367, 200)
    parts = [QLineEdit(dialog), QLabel(MARKUP, dialog), QPushButton(MARKUP, dialog)]
    assert [what for what, _ in widget_faults(dialog, parts)] == [
        "Needs 1367×200 pixels",
        "No accessible name: QLineEdit in QDialog",
        "Users' text is read as markup: QLabel in QDialog",
        "Users' text is read as markup: QPushButton in QDialog",
    ]
