"""One sitting at the window. It has a process of its own, so that caches and memory start clean."""

from collections.abc import Sequence

from app.folders import remember
from app.services.books import Campaign
from benchmarks.figures import MEMORY, Samples, Stage
from benchmarks.first_paint import peak_memory
from benchmarks.floors import floors
from benchmarks.gang import documents, gang_editor
from benchmarks.history import history
from benchmarks.screens import at_the_table, dialogs, screens
from benchmarks.user import User
from benchmarks.wizard import post_battle_wizard

PARTS = {
    "gang": (gang_editor,),
    "screens": (screens, dialogs, at_the_table),
    "printing": (documents,),
    "wizard": (post_battle_wizard,),
}


def sit(stage: Stage, parts: Sequence[str]) -> Samples:
    with Campaign.open(stage.path, writable=False) as campaign:
        remember("gang", {campaign.info.id: next(iter(stage.gangs))})
    user = User(stage.path)
    for part in parts:
        for steps in PARTS.get(part, ()):
            steps(user, stage)
    user.samples.taken[MEMORY].append((peak_memory(), 0))
    floors(user, stage)
    if "history" in parts:
        history(user, stage)
    user.window.close()
    return Samples(dict(user.samples.taken))
