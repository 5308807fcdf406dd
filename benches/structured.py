"""Sets our times on puzzles with structure beside CP-SAT and HiGHS: `cases` known ones, or `families` by size."""

import itertools
import json
import random
import subprocess
import sys
from collections.abc import Callable, Iterator

from general import OFFSETS, Json, buttons, cp_sat, highs
from report import ROOT, show, table, verdict

PEERS = {"CP-SAT": cp_sat, "HiGHS": highs}
PEER_LIMIT = 1.0
LARGEST = 64
STATES = range(2, 7)


class Ours:
    def __init__(self) -> None:
        command = ["cargo", "bench", "--locked", "--no-default-features", "--bench", "solver", "--", "requests"]
        self.process = subprocess.Popen(command, cwd=ROOT, text=True, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.unit: float = self.answer()["unit"]

    def answer(self) -> Json:
        assert self.process.stdout
        return dict(json.loads(self.process.stdout.readline()))

    def solve(self, request: Json) -> Json:
        print(json.dumps(request), file=self.process.stdin, flush=True)
        return self.answer()


def peers(request: Json, ours: Json, limit: float) -> list[float | None]:
    proofs = [peer(request, limit) for peer in PEERS.values()]
    assert not ours["seconds"] or all(proof[1] == ours["moves"] for proof in proofs if proof), "the minima agree"
    return [proof[0] if proof else None for proof in proofs]


def cases(solver: Ours) -> None:
    rows = []
    for case in map(json.loads, (ROOT / "tests/cases/structured.jsonl").read_text().splitlines()):
        ours = solver.solve({**case["request"], "shuffled": True})
        assert ours["moves"] == ours["shuffled"]["moves"] == case["moves"], case["name"]
        theirs = peers(case["request"], ours, PEER_LIMIT)
        times = [ours["seconds"], ours["shuffled"]["seconds"]]
        met = all(times) and max(times) <= min([solver.unit / 100, *filter(None, theirs)])
        shown = [show(seconds) or f"over {PEER_LIMIT:.0f} s" for seconds in theirs]
        rows.append([case["name"], ", ".join(ours["methods"]), *map(show, times), *shown, verdict(met)])
    print(f"T = {show(solver.unit)}. The target is T/100, and no slower than either peer.\n")
    table(["Puzzle", "Methods", "flipflop", "Shuffled", *PEERS, ""], rows)


def scrambled(rules: Json, rng: random.Random) -> Json:
    """A uniformly random solvable board of the shape in `rules`."""
    cells, cols = [0] * len("".join(rules["board"])), len(rules["board"][0])
    for touched in buttons(rules):
        times = rng.randrange(rules["states"])
        for cell in touched:
            cells[cell] = (cells[cell] + times) % rules["states"]
    text = "".join(old if old == "_" else f"{new:x}" for old, new in zip("".join(rules["board"]), cells, strict=True))
    return {**rules, "board": [text[start : start + cols] for start in range(0, len(text), cols)]}


Family = Callable[[int, random.Random], Json]


def patterned(pattern: str, wrap: bool, holes: float) -> Family:
    def rules(n: int, rng: random.Random) -> Json:
        board = ["".join("_" if row + col and rng.random() < holes else "0" for col in range(n)) for row in range(n)]
        return {"board": board, "pattern": pattern, "wrap": wrap}

    return rules


def dominoes(n: int, _: random.Random) -> Json:
    pairs = [[cell - 1, cell] for cell in range(n * n) if cell % n] + [[cell - n, cell] for cell in range(n, n * n)]
    return {"board": ["0" * n] * n, "buttons": pairs}


def graph(n: int, rng: random.Random) -> Json:
    return {"board": ["0" * n] * n, "buttons": [rng.sample(range(n * n), 2) for _ in range(3 * n * n // 2)]}


def all_families() -> Iterator[tuple[str, Family, int]]:
    for pattern, wrap, holes in itertools.product([*OFFSETS, "row_column"], [False, True], [0, 0.1]):
        if not (wrap and pattern == "row_column"):
            yield (
                f"`{pattern}`{', `wrap`' * wrap}{', 10% holes' * (holes > 0)}",
                patterned(pattern, wrap, holes),
                LARGEST,
            )
    # These sizes keep within the limit on buttons.
    yield "Dominoes", dominoes, 45
    yield "Random pairs, 1.5 for each cell", graph, 52


def families(solver: Ours) -> None:
    rows, losses = [], []
    for name, family, largest in all_families():
        firsts = []
        for states in STATES:
            for n in range(2, largest + 1):
                rng = random.Random(n)
                request = scrambled({**family(n, rng), "states": states}, rng)
                ours = solver.solve(request)
                # No peer proves anything within a few milliseconds, and on large boards they take long to set up.
                if (limit := min(ours["seconds"] or PEER_LIMIT, PEER_LIMIT)) > 0.005 and n <= 24:
                    for peer, seconds in zip(PEERS, peers(request, ours, limit), strict=True):
                        if seconds and seconds < limit:
                            losses.append([name, states, n, show(ours["seconds"]) or "no proof", peer, show(seconds)])
                if not ours["seconds"]:
                    break
            firsts.append(f"over {n}" if ours["seconds"] else str(n))
        rows.append([name, *firsts])
        print(*rows[-1], file=sys.stderr)
    table(["First side that 5 s do not prove", *(f"{states} states" for states in STATES)], rows)
    table(["Where a peer is sooner", "States", "Side", "flipflop", "Peer", "Its time"], losses)


if __name__ == "__main__":
    ours = Ours()
    {"cases": cases, "families": families}[sys.argv[1]](ours)
    ours.process.communicate()
