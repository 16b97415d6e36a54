"""One-off effects: what a table result, territory, scenario or skill does when it happens."""

from typing import Annotated, Literal

from pydantic import Field

from app.rules.base import Notation, Part


class Gain(Part):
    do: Literal["gain"]
    amount: Notation
    account: str = "credits"


Effect = Annotated[Gain, Field(discriminator="do")]
Triggers = dict[str, tuple[Effect, ...]]  # by the moment at which they happen
