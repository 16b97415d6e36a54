"""Making the example campaign. The same seed gives the same figures."""

from collections.abc import Callable
from itertools import cycle
from pathlib import Path
from random import Random

from app.errors import Refusal
from app.rules.limits import GANGS
from app.rules.ruleset import offered
from app.services.books import Campaign
from app.services.demo.founding import found_example
from app.services.demo.names import gang_names
from app.services.procedure.autoplay import autoplay
from app.services.procedure.run import Run
from app.services.roster.advancing import free_advances
from app.storage.opening import refuse_existing, save_new

Progress = Callable[[int, int], None]  # steps done, and steps in all
MOST_CYCLES = 100


def example_in_memory(
    rule_set: str = "road-war",
    gangs: int = 6,
    cycles: int = 3,
    seed: int = 1,
    progress: Progress | None = None,
) -> Campaign:
    if not 1 <= gangs <= GANGS:
        raise Refusal(f"An example campaign has from 1 to {GANGS:,} gangs, not {gangs:,}.")
    if not 0 <= cycles <= MOST_CYCLES:
        raise Refusal(f"An example campaign plays from 0 to {MOST_CYCLES} cycles, not {cycles:,}.")
    campaign, random = Campaign.in_memory(rule_set, "Example campaign"), Random(seed)
    kinds = cycle(offered(campaign.rules.gangs))
    for done, name in enumerate(gang_names(random, gangs), 1):
        gang_id = found_example(campaign, name, next(kinds), random)
        if any(todo.kind == "advance" for todo in campaign.sheet(gang_id).todos):
            run = Run(campaign, free_advances, gang_id, random=random, saves=False)
            autoplay(run)
            run.finish()
        if progress:
            progress(done, gangs)
    return campaign


def make_example(
    path: Path,
    rule_set: str = "road-war",
    gangs: int = 6,
    cycles: int = 3,
    seed: int = 1,
    progress: Progress | None = None,
) -> None:
    refuse_existing(path)
    with example_in_memory(rule_set, gangs, cycles, seed, progress) as campaign:
        save_new(campaign.file, path)
