"""Plain words for the schema's fields. A field that is not here reads as its own name."""

from app.services.rulebook.field_words import EFFECT_WORDS, FIELD_WORDS, VALUE_WORDS
from app.services.rulebook.sections import plain
from app.services.rulebook.shapes import Field


def _words(owner: str, name: str) -> tuple[str, str]:
    words = FIELD_WORDS.get(f"{owner}.{name}") or FIELD_WORDS.get(name) or plain(name).capitalize()
    label, _, hint = words.partition(" | ")
    return label, hint


def label(field: Field) -> str:
    return _words(field.owner, field.name)[0].removeprefix("*")


def hint(field: Field) -> str:
    return _words(field.owner, field.name)[1]


def is_everyday(field: Field) -> bool:
    """Whether a form shows it even when it is empty."""
    return field.required or _words(field.owner, field.name)[0].startswith("*")


def value_label(value: str) -> str:
    return VALUE_WORDS.get(value) or plain(value)


def effect_words(do: str) -> tuple[str, str]:
    """What a menu calls this kind of effect, and its phrase."""
    return EFFECT_WORDS.get(do, (plain(do).capitalize(), plain(do)))
