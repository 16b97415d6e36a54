from sqlite_utils import Database

from app.storage.format4.hazards import PART


def test_a_hazard_that_was_entered_after_a_scouting_stays_out_of_its_draw():
    database, week = Database(memory=True), "2027-01-04"
    database.table("hazard").insert_all(
        {"id": key, "week": week, "at": at} for key, at in (("early", "10"), ("late", "12"))
    )
    database.table("scouting").insert_all(
        {"id": key, "week": paid_for, "at": "11"} for key, paid_for in (("a", week), ("b", "other"))
    )
    PART.tables(database)
    assert list(database.table("hazard").rows) == [
        {"id": "early", "week": week, "too_late_for": "[]"},
        {"id": "late", "week": week, "too_late_for": '["a"]'},
    ]
