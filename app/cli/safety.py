"""Commands that make, list and restore backups."""

import json
from pathlib import Path

import click

from app.cli.campaign import FILE, JSON
from app.errors import Refusal


@click.command()
@FILE
def backup(file: Path) -> None:
    """Make a verified backup now."""
    from app.services.books import Campaign
    from app.storage.backups import back_up

    with Campaign.open(file, writable=False) as campaign:
        click.echo(f"Backed up to {back_up(campaign.file, 'request').path}")


@click.command()
@FILE
@JSON
def backups(file: Path, as_json: bool) -> None:
    """List a campaign file's backups. The file itself may be damaged or gone."""
    from app.services.safety.backups import REASONS, when
    from app.storage.backups import backups_of

    found = list(enumerate(backups_of(file), 1))
    if as_json:
        told = {"made", "reason", "last_change"}
        listed = [
            {"number": number, "path": str(each.path)} | each.model_dump(mode="json", include=told)
            for number, each in found
        ]
        click.echo(json.dumps(listed, indent=2))
        return
    lines = [f"{n:>3}  {when(b):<22}  {REASONS[b.reason]:<18}  {b.last_change}" for n, b in found]
    click.echo("\n".join(lines) or f"There are no backups of {file.resolve()}.")


@click.command("restore")
@FILE
@click.option("--number", default=1, help="As `backups` lists it. The newest, 1, if not given.")
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), metavar="NEW")
def restore_backup(file: Path, number: int, output: Path) -> None:
    """Restore a backup of FILE as a new campaign file."""
    from app.services.safety.backups import when
    from app.storage.backups import backups_of, restore

    found = backups_of(file)
    if not 1 <= number <= len(found):
        raise Refusal(f"There is no backup {number} of {file.resolve()}: it has {len(found)}.")
    restore(found[number - 1], output)
    click.echo(f"Restored the backup of {when(found[number - 1])} as {output}.")


COMMANDS: list[click.Command] = [backup, backups, restore_backup]
