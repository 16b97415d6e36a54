"""Notes and portraits."""

import base64
import io
from pathlib import Path

from app.errors import Refusal
from app.models.entity import derived_id
from app.models.gang import Note, Portrait
from app.rules.limits import PICTURE_PIXELS, checked_note, read_import
from app.services.books import Campaign

_PORTRAIT_SIZE = (300, 400)


def _note(campaign: Campaign, owner: str, subject: str) -> Note | None:
    notes = campaign.file.find(Note, "WHERE subject = ? AND owner = ?", subject, owner)
    return next(iter(notes), None)


def note_on(campaign: Campaign, owner: str, subject: str) -> str:
    note = _note(campaign, owner, subject)
    return note.text if note else ""


def write_note(campaign: Campaign, owner: str, subject: str, name: str, text: str) -> None:
    """`subject` is a gang, a fighter or the campaign, and `name` is what to call it."""
    note = _note(campaign, owner, subject) or Note(
        id=derived_id("note", owner, subject), owner=owner, subject=subject, text=""
    )
    note.text = checked_note(text)
    with campaign.operation("note") as edit:
        if text.strip():
            edit.put(note)
        else:
            edit.delete(note)
        edit.say(f"Edited the notes on {name}")


def portraits(campaign: Campaign, gang_id: str) -> dict[str, str]:
    """Base64 JPEG, by fighter."""
    return dict(
        campaign.file.query("SELECT fighter_id, jpeg FROM portrait WHERE owner = ?", gang_id)
    )


def _small_jpeg(path: Path) -> str:
    from PIL import Image, ImageOps  # slow to import, and seldom needed

    too_large = Refusal(f"{path.name} is over {PICTURE_PIXELS // 1_000_000} megapixels.")
    try:
        with Image.open(io.BytesIO(read_import(path))) as picture:
            if picture.width * picture.height > PICTURE_PIXELS:
                raise too_large
            picture.thumbnail((1200, 1200))
            small = ImageOps.fit(ImageOps.exif_transpose(picture).convert("RGBA"), _PORTRAIT_SIZE)
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, ValueError, SyntaxError) as error:
        raise Refusal(f"{path.name} is not a picture that can be read.") from error
    # A new image, so that no camera metadata travels with the campaign.
    flat, jpeg = Image.new("RGB", small.size, "white"), io.BytesIO()
    flat.paste(small, mask=small)
    flat.save(jpeg, "JPEG", quality=85)
    return base64.b64encode(jpeg.getvalue()).decode()


def set_portrait(campaign: Campaign, gang_id: str, fighter_id: str, path: Path | None) -> None:
    """With no path, the portrait is removed."""
    name = campaign.roster(gang_id).fighter(fighter_id).name
    jpeg = _small_jpeg(path) if path else ""
    with campaign.operation("portrait") as edit:
        edit.delete(*campaign.file.find(Portrait, "WHERE fighter_id = ?", fighter_id))
        if jpeg:
            key = derived_id("portrait", fighter_id)
            edit.put(Portrait(id=key, owner=gang_id, fighter_id=fighter_id, jpeg=jpeg))
        edit.say(f"{'Set' if jpeg else 'Removed'} the portrait of {name}")
