"""Sets the library beside CP-SAT and HiGHS on counters and dials: `cases`, `contest` or `families`.

SEED chooses the random machines. A further argument keeps only the families that have it in their names.
"""

import json
import os
import random
import statistics
import subprocess
import sys
from collections.abc import Callable
from dataclasses import asdict

from general import Json
from machines import (
    Machine,
    coins,
    contest,
    counters,
    cp_sat,
    dials,
    grid,
    highs,
    of_request,
    once_each,
    priced,
    sparse_dials,
)
from report import ROOT, show, table, verdict

PEERS = {"CP-SAT": cp_sat, "HiGHS": highs}
SEED = int(os.environ.get("SEED", "1"))
CASE_LIMIT = 10.0
FAMILY_LIMIT = 1.0
CONTEST_MACHINES = 400
MACHINES_OF_A_SIZE = 3

Family = Callable[[random.Random, int], Machine]
FAMILIES: dict[str, tuple[Family, list[int]]] = {
    "n counters, 1.5 n buttons, up to 20 presses each": (
        lambda rng, n: counters(rng, n, 3 * n // 2, 20),
        [10, 20, 30, 40, 50],
    ),
    "… up to 10^9 presses each": (lambda rng, n: counters(rng, n, 3 * n // 2, 10**9), [10, 20, 30, 40, 50]),
    "… up to 20, with costs": (lambda rng, n: priced(rng, counters(rng, n, 3 * n // 2, 20)), [10, 20, 30, 40, 50]),
    "10 counters, n buttons": (lambda rng, n: counters(rng, 10, n, 20), [20, 40, 80, 160, 256]),
    "n counters, 2 n buttons of three cells": (lambda rng, n: counters(rng, n, 2 * n, 20, 3), [16, 32, 48, 64, 128]),
    "n counters, 2 n buttons of two cells": (lambda rng, n: counters(rng, n, 2 * n, 20, 2), [16, 32, 64, 128, 256]),
    "One counter, n coins of five digits": (coins, [4, 8, 16, 32, 64]),
    "n counters, 10 (n − 1) buttons, each once at most": (once_each, [2, 3, 4, 5, 6]),
    "n dials of 360, 2 n buttons, both ways": (lambda rng, n: dials(rng, n, 2 * n, 360, True), [3, 6, 9, 12, 15]),
    "n dials of a million, n + 3 buttons": (lambda rng, n: dials(rng, n, n + 3, 10**6, False), [3, 6, 9, 12, 15]),
    "n dials of 5, 3 n buttons with costs": (
        lambda rng, n: priced(rng, dials(rng, n, 3 * n, 5, False)),
        [4, 8, 12, 16, 20],
    ),
    "n dials of 3, 1.5 n buttons of two cells with costs": (
        lambda rng, n: priced(rng, sparse_dials(rng, n, 3)),
        [16, 32, 48, 64, 128],
    ),
    "Lights Out n×n with costs": (lambda rng, n: priced(rng, grid(rng, n, 2)), [9, 16, 19, 30]),
    "n×n with 20 states": (lambda rng, n: grid(rng, n, 20), [4, 5, 9, 11, 14]),
}


class Ours:
    def __init__(self) -> None:
        command = ["cargo", "bench", "--locked", "--no-default-features", "--bench", "solver", "--", "machines"]
        self.process = subprocess.Popen(command, cwd=ROOT, text=True, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def solve(self, machine: Machine, limit: float) -> Json:
        assert self.process.stdout
        print(json.dumps({**asdict(machine), "limit": limit}), file=self.process.stdin, flush=True)
        return dict(json.loads(self.process.stdout.readline()))


def race(solver: Ours, machine: Machine, limit: float) -> list[float | None]:
    """The seconds to a proof: ours, and then each peer's. HiGHS rounds, so a proof that is wrong counts as none."""
    ours = solver.solve(machine, limit)
    times = [ours["seconds"]]
    for name, peer in PEERS.items():
        seconds, best = peer(machine, limit) or (None, None)
        if seconds and ours["seconds"] and best != ours["best"]:
            assert name == "HiGHS", f"the minima agree: {machine}"
            print(f"HiGHS gave {best} for {ours['best']}", file=sys.stderr)
            seconds = None
        times.append(seconds)
    return times


def cases(solver: Ours) -> None:
    ratios: dict[str, list[float]] = {name: [] for name in PEERS}
    slowest = 0.0
    for case in map(json.loads, (ROOT / "tests/cases/counters.jsonl").read_text().splitlines()):
        ours, *theirs = race(solver, of_request(case["request"]), CASE_LIMIT)
        assert ours, case["name"]
        slowest = max(slowest, ours)
        for name, seconds in zip(PEERS, theirs, strict=True):
            ratios[name].append((seconds or CASE_LIMIT) / ours)
        print(case["name"], *map(show, [ours, *theirs]), sep=" | ", file=sys.stderr)
    print(f"The slowest case takes {show(slowest)}. The target is to prove each sooner than both peers.\n")
    rows = [
        [name, f"{min(all):.1f}×", f"{statistics.median(all):.0f}×", verdict(min(all) > 1)]
        for name, all in ratios.items()
    ]
    table(["As fast as", "On the closest case", "In the median", ""], rows)


def contest_machines(solver: Ours) -> None:
    rng = random.Random(SEED)
    races = [race(solver, contest(rng), CASE_LIMIT) for _ in range(CONTEST_MACHINES)]
    ours, *theirs = (sum(seconds or CASE_LIMIT for seconds in times) for times in zip(*races, strict=True))
    row = [*map(show, [ours, *theirs]), f"{theirs[0] / ours:.0f}×", verdict(theirs[0] >= 30 * ours)]
    table([f"{CONTEST_MACHINES} machines: flipflop", *PEERS, "As fast as CP-SAT", "Target 30×"], [row])


def families(solver: Ours) -> None:
    rows = []
    for name, (family, sizes) in FAMILIES.items():
        if not all(word in name for word in sys.argv[2:]):
            continue
        for n in sizes:
            rng = random.Random(1000 * SEED + n)
            races = [race(solver, family(rng, n), FAMILY_LIMIT) for _ in range(MACHINES_OF_A_SIZE)]
            medians = [
                statistics.median(seconds or 2 * FAMILY_LIMIT for seconds in times)
                for times in zip(*races, strict=True)
            ]
            rows.append([name, n, *(show(seconds) if seconds <= FAMILY_LIMIT else "" for seconds in medians)])
            print(*rows[-1], sep=" | ", file=sys.stderr)
            if min(medians) > FAMILY_LIMIT:
                break
    print(f"The median of {MACHINES_OF_A_SIZE} machines. An empty cell is no proof in {FAMILY_LIMIT:.0f} s.\n")
    table(["Family", "n", "flipflop", *PEERS], rows)


if __name__ == "__main__":
    ours = Ours()
    {"cases": cases, "contest": contest_machines, "families": families}[sys.argv[1]](ours)
    ours.process.communicate()
