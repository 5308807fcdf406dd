"""Seeded requests that come near the service's default limits, for every route and format."""

import json
import random
from collections.abc import Iterator
from dataclasses import dataclass

from .harness import Json, dark

JSON = "application/json"
STREAM = "application/x-ndjson"
SOLVE_FORMATS = [JSON, STREAM, "text/plain", "image/png"]
ANALYZE_FORMATS = [JSON, STREAM, "text/csv"]
ALGORITHM_COUNT = 4
BODY_BYTES = 16_000_000
INSPECT_CELLS = 65_536
BAD_TEXT = ("empty_board", "malformed_body", "limit_exceeded", "invalid_field", "ambiguous_board")


@dataclass
class Request:
    name: str
    route: str
    body: Json | str
    accept: str = JSON
    # Compare gives `timeout_ms` to each algorithm, and to its reference.
    timeouts: int = 1
    # The codes with which it may rightly be refused.
    refusals: tuple[str, ...] = ()

    def encoded(self) -> bytes:
        if isinstance(self.body, str):
            return self.body.encode()
        return json.dumps(self.body, separators=(",", ":")).encode()


def random_rows(rng: random.Random, rows: int, cols: int, symbols: str) -> list[str]:
    return ["".join(rng.choices(symbols, k=cols)) for _ in range(rows)]


def random_game(rng: random.Random, rows: int, cols: int, states: int) -> Json:
    return {"board": random_rows(rng, rows, cols, "0123456789abcdef"[:states]), "states": states}


def random_lock(rng: random.Random, plates: int, states: int, buttons: int) -> Json:
    """Each button moves a plate of its own, and drags one other along or against it."""
    masks = [[0] * plates for _ in range(buttons)]
    for button, mask in enumerate(masks):
        mask[rng.randrange(plates)] = rng.choice([-1, 1])
        mask[button % plates] = 1
    rules: Json = {"masks": masks, "reversible": True, "mode": "bounded", "goal": states // 2}
    return random_game(rng, 1, plates, states) | rules


def mostly_ignored(button_count: int) -> Json:
    """Few cells matter, so every count of boards is huge."""
    cells = "0" * button_count + "?" * (256 * 256 - button_count)
    goal = [cells[start : start + 256] for start in range(0, len(cells), 256)]
    return dark(256) | {"states": 16, "goal": goal, "buttons": [[cell] for cell in range(button_count)]}


def games(rng: random.Random) -> dict[str, Json]:
    reach = [[row, col] for row in range(-8, 9) for col in range(-8, 9)]
    buttons = [rng.sample(range(65_536), 240) for _ in range(4096)]
    edges = [rng.sample(range(65_536), 2) for _ in range(500_000)]
    locked = [{"row": cell // 256, "col": cell % 256} for cell in range(0, 65_536, 2)]
    return {
        "the largest plain board": random_game(rng, 2048, 2048, 2),
        "the largest with three states": random_game(rng, 2048, 2048, 3),
        "a large kernel": dark(1983),
        "an unsolvable board": random_game(rng, 649, 649, 2),
        "one long column": random_game(rng, 2048, 1, 3),
        "a torus with twelve states": random_game(rng, 256, 256, 12) | {"wrap": True},
        "holes": {"board": random_rows(rng, 256, 256, "01_")},
        "locked cells": random_game(rng, 256, 256, 2) | {"locked": locked},
        "the most offsets": random_game(rng, 256, 256, 5) | {"pattern": rng.sample(reach, 64)},
        "dominoes": dark(256) | {"pattern": [[0, 0], [0, 1]], "wrap": True},
        "rows and columns": random_game(rng, 64, 64, 6) | {"pattern": "row_column"},
        "hexagons": random_game(rng, 256, 256, 3) | {"layout": "hex_odd_rows"},
        "the most buttons": random_game(rng, 256, 256, 16) | {"buttons": buttons},
        "dense masks": random_game(rng, 1, 1400, 2) | {"masks": random_rows(rng, 1400, 1400, "01")},
        "the most edges": random_game(rng, 256, 256, 2) | {"edges": edges},
        "pairs": dark(64) | {"edges": [[cell, cell + 1] for cell in range(0, 4096, 2)]},
        "ignored cells": mostly_ignored(100),
        "more ignored cells": mostly_ignored(500),
        "goal any": random_game(rng, 255, 255, 16) | {"goal": "any"},
        "lit cells only": random_game(rng, 8, 8, 2) | {"mode": "lit", "goal": "off"},
        "turns with many states": random_game(rng, 8, 8, 16) | {"mode": "alternate"},
        "presses both ways": random_game(rng, 255, 255, 12) | {"reversible": True, "wrap": True},
        "the largest lock with a table": random_lock(rng, 10, 7, 10),
        "a lock with the most buttons": random_lock(rng, 10, 7, 4096),
        "the largest lock": random_lock(rng, 64, 16, 4096),
    }


def on_every_route(name: str, game: Json) -> Iterator[Request]:
    is_free = "mode" not in game
    wishes: Json = {"solutions": 1000, "nearest": True} if is_free else {}
    for accept in SOLVE_FORMATS:
        yield Request(name, "solve", game | wishes, accept)

    has_buttons = "buttons" in game or "masks" in game
    press = {"button": 0} if has_buttons else {"row": min(1, len(game["board"]) - 1), "col": len(game["board"][0]) - 1}
    # A mode forbids a cell to be pressed so often.
    forbidden = () if is_free else ("invalid_field",)
    yield Request(name, "check", game | {"presses": [press | {"times": 255}] * 200_000}, refusals=forbidden)

    board = game["board"]
    cells = len(board) * len(board[0])
    rules = {field: value for field, value in game.items() if field != "board"}
    fitting = 2048 * 2048 // cells
    batch_size = min(fitting, 10_000, BODY_BYTES // len(json.dumps(board)))
    yield Request(name, "batch", rules | wishes | {"puzzles": [board] * batch_size})
    yield Request(name, "batch", rules | {"puzzles": [board] * batch_size}, "image/png")

    shaped = rules | {"shape": board}
    pack = shaped | {"count": min(fitting, 1000), "seed": 1}
    yield Request(name, "generate", pack)
    yield Request(f"{name}, excluding", "generate", pack | {"exclude": [board] * (batch_size // 2)}, "image/png")
    yield Request(f"{name}, choosy", "generate", pack | {"moves": 9, "unique": is_free, "distinct": "symmetry"})
    if cells <= INSPECT_CELLS and game.get("goal") != "any":
        yield Request(name, "inspect", shaped | {"quiet": 1000})


def machines(rng: random.Random) -> dict[str, Json]:
    """Counters, large dials, costs and limits, which only solve, batch and check take."""

    def dense(cells: int, buttons: int, most_step: int) -> Json:
        masks = [[rng.randint(0, most_step) for _ in range(cells)] for _ in range(buttons)]
        goal = [min(10**15, sum(steps)) for steps in zip(*masks, strict=True)]
        return {"board": [[0] * cells], "states": "infinite", "goal": [goal], "masks": masks}

    costs = [rng.randint(0, 10**6) for _ in range(1024)]
    sizes = [rng.randint(2, 10**6) for _ in range(1024)]
    square = {"board": [[1] * 32] * 32, "goal": 0}
    return {
        "the most counters": dense(976, 1024, 1),
        "counters with huge steps": dense(128, 256, 10**12) | {"reversible": True},
        "one counter with the most buttons": dense(1, 1024, 10**12) | {"costs": costs},
        "free presses both ways": dense(20, 200, 3) | {"costs": [cost % 2 for cost in costs[:200]], "reversible": True},
        "counters that must end alike": dense(500, 1024, 1) | {"goal": "any"},
        "dials of every size": square | {"states": sizes, "most_presses": 10**15},
        "the largest dials": square | {"states": 10**6, "pattern": "row_column"},
        "lights with costs": {"board": ["1" * 30] * 30, "goal": "off", "costs": costs[:900]},
        "a limit that changes nothing": random_game(rng, 2048, 2048, 2) | {"most_presses": 1},
    }


def on_routes_for_machines(name: str, machine: Json) -> Iterator[Request]:
    too_large = ("limit_exceeded",)
    for accept in [JSON, STREAM, "text/plain"]:
        yield Request(name, "solve", machine, accept, refusals=too_large)
    press = {"button": 0} if "masks" in machine else {"row": 0, "col": 0}
    yield Request(name, "check", machine | {"presses": [press] * 200_000}, refusals=(*too_large, "invalid_field"))

    board = machine["board"]
    rules = {field: value for field, value in machine.items() if field != "board"}
    batch_size = min(10_000, 2048 * 2048 // (len(board) * len(board[0])), BODY_BYTES // 2 // len(json.dumps(board)))
    for accept in [JSON, "image/png"]:
        yield Request(name, "batch", rules | {"puzzles": [board] * batch_size}, accept)


def awkward_texts() -> Iterator[Request]:
    """Each is one short piece of text, repeated until the body is as large as it may be."""
    of_boards = ["\n", "\r\n", " ", "0", "0\n", "0\n\n", "0,", "0 ", "/", "●", "2\n00\n00\n"]
    for piece in [*of_boards, "[", "[0],", "(0)", '"0"\n', "{}\n"]:
        text = piece * (BODY_BYTES // len(piece.encode()))
        for route in ["solve", "batch"]:
            yield Request(f"{piece!r} repeated", route, text, refusals=(*BAD_TEXT, "ragged_board"))


def special_cases(rng: random.Random) -> Iterator[Request]:
    presses = [{"button": 0, "times": 255}] * 500_000
    long_button = {"board": ["1"], "states": 2, "buttons": [[0] * 1_000_000], "presses": presses}
    for mode in ["free", "lit"]:
        yield Request(f"a long button, {mode}", "check", long_button | {"mode": mode})

    yield Request("a long button, graded", "check", long_button | {"grade": True})
    corners = {"presses": [[0, 0]] * 1_000_000, "grade": True, "echo": True}
    yield Request("a large board, graded", "check", random_game(rng, 2048, 2048, 2) | corners)
    yield Request("default presses", "batch", corners | {"puzzles": ["01/10"] * 10_000})
    shared = {"buttons": [[cell] * 200 for cell in range(4096)], "puzzles": [["0" * 4096]] * 1000}
    yield Request("long rules, echoed", "batch", shared | {"echo": True}, refusals=("limit_exceeded",))

    sizes = [["0" * cells] for cells in range(2, 2002)]
    yield Request("shared edges on many sizes", "batch", {"edges": [[0, 1]] * 500_000, "puzzles": sizes})

    padded = {"goal": "\n" * 7_000_000 + "off"}
    yield Request("a padded goal", "batch", padded | {"puzzles": ["01/10"] * 10_000})
    yield Request("a padded goal", "analyze", padded | {"boards": ["01/10"] * 1000}, refusals=("limit_exceeded",))

    uneven = [dark(2)] * 2000 + [random_game(rng, 649, 649, 2)]
    yield Request("one large puzzle among small", "batch", {"puzzles": uneven, "solutions": 1000, "nearest": True})


def races(rng: random.Random) -> Iterator[Request]:
    for improved in [False, True]:
        options = {"improved": improved, "repeats": 1000, "state_cap": 10_000_000}
        name = "improved racers" if improved else "classic racers"
        yield Request(name, "compare", random_game(rng, 10, 10, 3) | options, timeouts=ALGORITHM_COUNT + 1)
        for accept in ANALYZE_FORMATS:
            yield Request(name, "analyze", options | {"rows": 10, "cols": 10, "count": 1000, "seed": 1}, accept)
        yield Request(name, "analyze", options | {"sizes": [10] * 100, "count": 10}, "text/plain")


def requests() -> Iterator[Request]:
    rng = random.Random(1)
    for name, game in games(rng).items():
        yield from on_every_route(name, game)
    for name, machine in machines(rng).items():
        yield from on_routes_for_machines(name, machine)
    yield from awkward_texts()
    yield from special_cases(rng)
    yield from races(rng)
