"""What a request costs the service in CPU time and memory, by the size of its board."""

import numpy as np
from report import show, table

from .harness import Json, Service, wrk

CONNECTIONS = 16
SECONDS = 5
# Each is a side and a number of states.
BOARDS = [(6, 2), (6, 3), (19, 2), (39, 2), (61, 2), (38, 3), (100, 2), (1000, 2)]


def scrambled(side: int, states: int) -> Json:
    """A board that was made from its goal by pressing each cell a random number of times."""
    presses = np.pad(np.random.default_rng(0).integers(states, size=(side, side)), 1)
    around = presses[:-2, 1:-1] + presses[2:, 1:-1] + presses[1:-1, :-2] + presses[1:-1, 2:]
    cells = (presses[1:-1, 1:-1] + around) % states
    return {"board": ["".join(map(str, row)) for row in cells], "states": states, "goal": "0"}


def row(side: int, states: int) -> list[str]:
    with Service() as service:
        before = service.cpu_seconds()
        load = wrk(f"{service.url}/v1/solve", scrambled(side, states), SECONDS, CONNECTIONS)
        each = (service.cpu_seconds() - before) / load.requests
        peak = service.megabytes("VmHWM")
    assert not load.failures
    return [f"{side}×{side}, {states} states", show(each), f"{1 / each:,.0f}", f"{peak:.0f} MB"]


async def run() -> None:
    head = ["Board", "CPU time for a request", "Requests a second for each core", "Peak memory"]
    table(head, [row(side, states) for side, states in BOARDS])
