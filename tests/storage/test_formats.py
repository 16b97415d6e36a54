"""A file of every released format still opens, with the same figures."""

import json
import lzma

import pytest
from click.testing import CliRunner

from app.cli.main import main
from app.services.books import Campaign
from app.storage.opening import FORMAT_VERSION, blank
from tests.storage.files import credits, credits_in, earn
from tests.storage.make_fixture import FORMATS


@pytest.fixture(params=range(1, FORMAT_VERSION + 1))
def frozen(request, tmp_path):
    path = tmp_path / f"{request.param}.ashledger"
    path.write_bytes(lzma.decompress((FORMATS / f"{path.name}.xz").read_bytes()))
    return path


def as_much_as(shown, expected):
    """`show` may gain keys. It may not lose or change any."""
    if isinstance(expected, dict):
        return {key: as_much_as(shown[key], value) for key, value in expected.items()}
    if isinstance(expected, list):
        return [as_much_as(*pair) for pair in zip(shown, expected, strict=True)]
    return shown


def columns(file):
    return file.query(
        'SELECT t.name, c.name, c."notnull" FROM sqlite_master t, pragma_table_info(t.name) c'
        " ORDER BY 1, 2"
    )


def test_it_shows_what_it_showed_then(frozen):
    expected = json.loads((FORMATS / f"{frozen.stem}.json").read_bytes())
    shown = json.loads(CliRunner().invoke(main, ["show", str(frozen), "--json"]).stdout)
    assert expected["battles"] and as_much_as(shown, expected) == expected


def test_it_gets_the_tables_of_a_new_file_and_can_be_played_on(frozen):
    with Campaign.open(frozen) as campaign:
        assert columns(campaign.file) == columns(blank()), "Changed entities need a migration"
        before = credits(campaign)
        earn(campaign, 5)
    assert credits_in(frozen) == before + 5
