"""Ten minutes of mixed shapes and routes. Every answer is replayed by code that shares none with the service."""

import asyncio
import random
import time
from collections import Counter
from statistics import median

import numpy as np
from numpy.typing import NDArray

from .harness import Json, Service, session

Grid = NDArray[np.int64]
MINUTES = 10
DIGITS = np.array([int(chr(code), 16) if chr(code) in "0123456789abcdef" else 0 for code in range(128)])
DIGITS[[ord("G"), ord("B")]] = 1, 2
NEAR = [(row, col) for row in range(-2, 3) for col in range(-2, 3)]
PATTERNS = {
    "plus": [(row, col) for row, col in NEAR if abs(row) + abs(col) <= 1],
    "square": [(row, col) for row, col in NEAR if max(abs(row), abs(col)) <= 1],
    "knight": [(row, col) for row, col in NEAR if abs(row * col) == 2 or row == col == 0],
}


class Overloaded(Exception):
    """The visitors crowd each other, so a job may lose its short time to the others."""


def codes(rows: list[str]) -> NDArray[np.uint8]:
    return np.frombuffer("".join(rows).encode(), np.uint8).reshape(len(rows), -1)


def digits(rows: list[str]) -> Grid:
    grid: Grid = DIGITS[codes(rows)]
    return grid


def spread(puzzle: Json, grid: Grid) -> Grid:
    """What presses add to each cell. The patterns are symmetric, so this is also what a press adds to weights."""
    margin = np.pad(grid, 2, "wrap" if puzzle["wrap"] else "constant")
    rows, cols = grid.shape
    parts = [margin[2 + row :, 2 + col :][:rows, :cols] for row, col in PATTERNS[puzzle["pattern"]]]
    return np.where(codes(puzzle["board"]) == ord("_"), 0, np.sum(parts, axis=0))


def assert_solves(puzzle: Json, grid: Grid, moves: int) -> None:
    assert grid.sum() == moves and not grid[codes(puzzle["board"]) == ord("_")].any(), puzzle
    assert not ((digits(puzzle["board"]) + spread(puzzle, grid)) % puzzle["states"]).any(), puzzle


def verify(puzzle: Json, answer: Json) -> str:
    if "error" in answer:
        assert answer["error"]["code"] == "overloaded", answer
        return "overloaded"
    if answer["status"] == "unsolvable":
        weights, states = digits(answer["certificate"]), puzzle["states"]
        assert not (spread(puzzle, weights) % states).any() and (weights * digits(puzzle["board"])).sum() % states
    elif answer["status"] != "unknown":
        assert_solves(puzzle, digits(answer["grid"]), answer["moves"])
    return str(answer["status"])


def verify_race(puzzle: Json, race: Json) -> str:
    for result in race["results"]:
        grid = digits(puzzle["board"]) * 0
        for press in result["presses"]:
            grid[press["row"], press["col"]] += press["times"]
        if result["moves"] not in (None, -1):
            assert_solves(puzzle, grid, result["moves"])
    return verify(puzzle, race["reference"])


def draw(rng: random.Random, most: int, plain: bool) -> Json:
    """From 5×5, so that no wrapped press reaches a cell twice."""
    rows, cols, states = rng.randint(5, most), rng.randint(5, most), rng.randint(2, 3 if plain else 16)
    symbols = "0123456789abcdef"[:states] * (1 if plain else 3) + ("" if plain else rng.choice(["", "_"]))
    board = ["".join(rng.choices(symbols, k=cols)) for _ in range(rows)]
    pattern, wrap = ("plus", False) if plain else (rng.choice(list(PATTERNS)), rng.random() < 0.5)
    return {"board": board, "states": states, "goal": 0, "pattern": pattern, "wrap": wrap}


async def run() -> None:
    statuses, end = Counter[str](), time.monotonic() + 60 * MINUTES
    with Service() as service:
        async with session() as client:

            async def post(route: str, request: Json, timeout_ms: int = 100) -> Json:
                response = await client.post(f"{service.url}/v1/{route}", json={**request, "timeout_ms": timeout_ms})
                answer: Json = await response.json(content_type=None)
                if response.status == 503:
                    raise Overloaded
                assert response.status == 200, answer
                return answer

            async def visit(rng: random.Random) -> list[str]:
                plain, small = rng.random() < 0.5, draw(rng, 6, True)
                match rng.choices(["solve", "large", "batch", "check", "race", "generate"], [60, 1, 10, 15, 5, 5])[0]:
                    case "batch":
                        puzzles = [draw(rng, 12, plain) for _ in range(20)]
                        return list(map(verify, puzzles, (await post("batch", {"puzzles": puzzles}))["results"]))
                    case "check":
                        answer = await post("check", {**small, "presses": [{"row": 1, "col": 2}]})
                        return [verify({**small, "board": answer["board"]}, answer["remaining"])]
                    case "race":
                        given = {"boards": [small["board"]], "states": small["states"], "goal": 0}
                        raced = (await post("analyze", given, 5))["boards"]
                        return [verify_race(small, race) for race in [*raced, await post("compare", small, 5)]]
                    case "generate":
                        order = {"states": small["states"], "goal": 0, "rows": 7, "cols": 5}
                        made = (await post("generate", order, 5000))["puzzles"][0]["puzzle"]
                        return [verify({**small, "board": made["board"]}, await post("solve", made))]
                    case kind:
                        puzzle = draw(rng, 60, plain) if kind == "solve" else draw(rng, 1000 if plain else 200, plain)
                        return [verify(puzzle, await post("solve", puzzle))]

            async def keep_visiting(rng: random.Random) -> None:
                while time.monotonic() < end:
                    try:
                        statuses.update(await visit(rng))
                    except Overloaded:
                        statuses["overloaded"] += 1

            visitors = asyncio.gather(*(keep_visiting(random.Random(seed)) for seed in range(6)))
            samples = []
            while not (await asyncio.wait([visitors], timeout=1))[0]:
                samples.append(service.megabytes())
            await visitors
    minutes = [median(part) for part in np.array_split(samples, MINUTES)]
    print(f"{statuses.total():,} answers: {dict(statuses)}\nMB in each minute: {[round(used) for used in minutes]}")
    assert minutes[-1] < 1.1 * minutes[MINUTES // 2] and statuses["overloaded"] < statuses.total() / 100
