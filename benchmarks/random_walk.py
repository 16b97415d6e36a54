"""Long random walks over the real widgets. Prints each fault with the moves that led to it.

    python -m benchmarks.random_walk [--seed 1] [--walks 6] [--rules ID] [--steps 400]

A fault names its rule set and seed: give those, with the same lengths, to walk there again.
"""

import argparse
import os
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtWidgets import QApplication

from app.rules.packs import rule_sets
from app.ui.theme import dress
from tests.ui.walker import Walker


def _listed(title: str, counts: Counter[str]) -> str:
    return f"{title}: " + ", ".join(f"{name} {count}" for name, count in sorted(counts.items()))


def main() -> int:
    known = [each.id for each in rule_sets()]
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=1, help="of the first walk")
    parser.add_argument("--walks", type=int, default=6)
    parser.add_argument("--rules", choices=known, help="by default, each in turn")
    parser.add_argument("--sittings", type=int, default=6, help="in each walk")
    parser.add_argument("--steps", type=int, default=400, help="in each sitting")
    options = parser.parse_args()
    os.environ["QT_QPA_PLATFORM"] = "offscreen"  # which also keeps the real clipboard out of it
    dress(QApplication([]))
    faults: set[str] = set()
    operations, places, given_up = Counter[str](), Counter[str](), Counter[str]()
    for seed in range(options.seed, options.seed + options.walks):
        rule_set = options.rules or known[seed % len(known)]
        with TemporaryDirectory() as folder:
            walker = Walker(Path(folder).resolve(), rule_set, seed, cycles=(0, 1, 0, 3)[seed % 4])
            outcome = walker.walk(options.sittings, options.steps)
        print(
            f"{rule_set} seed {seed}: {outcome.steps} steps, {outcome.undone} operations undone, "
            f"{len(outcome.faults)} faults"
        )
        for what in outcome.faults.keys() - faults:
            print(f"FAULT {outcome.faults[what]}")
        sys.stdout.flush()
        faults.update(outcome.faults)
        operations += outcome.operations
        places += outcome.places
        given_up += outcome.given_up
    print(_listed("Operations", operations), _listed("Steps taken in", places), sep="\n")
    print(_listed("Wizards given up", given_up))
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
