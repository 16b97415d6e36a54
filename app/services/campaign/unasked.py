"""Running a procedure with its plain answers, for callers that have no wizard."""

from random import Random
from typing import Any

from app.models.entity import MASTER
from app.services.books import Campaign
from app.services.procedure.autoplay import autoplay
from app.services.procedure.run import Run
from app.services.procedure.work import Procedure


def play(
    campaign: Campaign,
    procedure: Procedure,
    gang_id: str = MASTER,
    random: Random | None = None,
    **arguments: Any,
) -> None:
    run = Run(campaign, procedure, gang_id, random=random, saves=False, **arguments)
    autoplay(run)
    run.finish()
