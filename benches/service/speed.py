"""How quickly the service starts and answers. BASELINE may name another build, to be timed in turns with it."""

import os
import random
import time
from dataclasses import dataclass
from statistics import median

from report import show, table, verdict

from .harness import PROGRAM, SMALL, Json, Service, wrk

BASELINE = os.environ.get("BASELINE")
BATCH_BOARDS = 10_000
ROUNDS = 3


@dataclass
class Work:
    name: str
    path: str
    body: Json | None
    connections: int
    # How many boards one request solves.
    boards: int = 1

    def rate(self, program: str) -> float:
        with Service(program=program) as service:
            load = wrk(f"{service.url}/{self.path}", self.body, 5, self.connections)
        assert not load.failures
        return load.per_second * self.boards


def batches() -> list[Work]:
    rng = random.Random(0)

    def board(side: int) -> list[str]:
        return [f"{rng.getrandbits(side):0{side}b}" for _ in range(side)]

    alike = {"puzzles": [{"board": board(6)} for _ in range(BATCH_BOARDS)]}
    levels = [{"id": n, "board": board(rng.randint(4, 10)), "goal": "off"} for n in range(BATCH_BOARDS)]
    bodies: dict[str, Json] = {
        "`/v1/batch`, 10,000 6×6": alike,
        "… with `compact`": {**alike, "compact": True},
        "… of 4×4 to 10×10, each with an `id` and a `goal`": {"puzzles": levels},
    }
    return [Work(name, "v1/batch", body, 4, BATCH_BOARDS) for name, body in bodies.items()]


def rates(work: Work) -> dict[str, float]:
    """The median for each program."""
    programs = [PROGRAM, BASELINE] if BASELINE else [PROGRAM]
    rounds = [{program: work.rate(program) for program in programs} for _ in range(ROUNDS)]
    return {program: median(each[program] for each in rounds) for program in programs}


def row(work: Work, rate: dict[str, float]) -> list[str]:
    measured = f"{rate[PROGRAM]:,.0f} a second"
    if not BASELINE:
        return [work.name, measured, "", ""]
    gain = rate[PROGRAM] / rate[BASELINE]
    measured += f", {gain:.2f}× the baseline"
    if work.boards == 1:
        return [work.name, measured, "", ""]
    return [work.name, measured, "2× release 0.2", verdict(gain >= 2)]


def start() -> tuple[float, float]:
    before = time.perf_counter()
    with Service() as service:
        return time.perf_counter() - before, service.megabytes()


async def run() -> None:
    seconds, megabytes = map(median, zip(*(start() for _ in range(21)), strict=True))
    health = Work("`/healthz`", "healthz", None, 64)
    solve = Work("`/v1/solve`, 6×6", "v1/solve", SMALL, 64)
    health_rates = rates(health)
    solve_rates = rates(solve)
    share = solve_rates[PROGRAM] / health_rates[PROGRAM]
    table(
        ["Work", "Measured", "Target", ""],
        [
            row(health, health_rates),
            row(solve, solve_rates),
            ["… as a share of `/healthz`", f"{share:.0%}", "60%", verdict(share >= 0.6)],
            *(row(batch, rates(batch)) for batch in batches()),
            ["Start to first answer", show(seconds), "50 ms", verdict(seconds < 0.05)],
            ["Idle memory", f"{megabytes:.1f} MB", "15 MB", verdict(megabytes < 15)],
        ],
    )
