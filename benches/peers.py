"""Sets our times beside OR-Tools CP-SAT and M4RI on the same boards, and draws docs/times.svg."""

import ctypes
import ctypes.util
import json
import subprocess
import time
from dataclasses import dataclass
from typing import Any

import general
import matplotlib.pyplot as plt
from matplotlib.ticker import FuncFormatter, NullLocator
from report import ROOT, show, table, verdict

LIMIT = 10.0


@dataclass
class Board:
    """A random solvable board whose goal is all 0, with our seconds on it and the peers'."""

    n: int
    states: int
    nullity: int
    board: list[int]
    moves: int
    fresh: float
    cached: float | None
    gray: float | None
    cp_sat: float | None = None
    m4ri: float | None = None

    def cross(self, cell: int) -> list[int]:
        row, col = divmod(cell, self.n)
        near = [(row, col), (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
        return [r * self.n + c for r, c in near if 0 <= r < self.n and 0 <= c < self.n]


def cp_sat(board: Board) -> float | None:
    rows = ["".join(map(str, board.board[start : start + board.n])) for start in range(0, board.n**2, board.n)]
    proof = general.cp_sat({"board": rows, "states": board.states}, LIMIT)
    assert proof is None or proof[1] == board.moves, "the two minima agree"
    return proof[0] if proof else None


def m4ri(board: Board) -> float:
    """The median seconds of a dense solve, which finds some solution. Filling the matrix is not counted."""
    library = ctypes.CDLL(ctypes.util.find_library("m4ri") or "libm4ri.so")

    def call(name: str, *arguments: Any) -> ctypes.c_void_p:
        function = getattr(library, name)
        function.restype = ctypes.c_void_p
        return ctypes.c_void_p(function(*arguments))

    cells = len(board.board)
    digits = bytearray(b"0") * (cells * cells)
    for cell in range(cells):
        for near in board.cross(cell):
            digits[cell * cells + near] = ord("1")
    matrix = call("mzd_from_str", cells, cells, bytes(digits))
    change = call("mzd_from_str", cells, 1, "".join(map(str, board.board)).encode())
    seconds = []
    for _ in range(5):
        factored, presses = call("mzd_copy", None, matrix), call("mzd_copy", None, change)
        start = time.perf_counter()
        library.mzd_solve_left(factored, presses, 0, 1)
        seconds.append(time.perf_counter() - start)
        assert library.mzd_equal(call("mzd_mul", None, matrix, presses, 0), change), "its presses solve the board"
        library.mzd_free(factored)
    return sorted(seconds)[2]


def plot(boards: list[Board]) -> None:
    plt.rcParams.update({"svg.hashsalt": "flipflop", "svg.fonttype": "none", "font.family": "sans-serif"})
    figure, axes = plt.subplots(figsize=(8, 4.4), layout="constrained")
    for field, label, style in [
        ("fresh", "flipflop, proven minimum", "o-"),
        ("gray", "Gray code, proven minimum", "s--"),
        ("cp_sat", "CP-SAT, proven minimum", "^--"),
        ("m4ri", "M4RI, any solution", "d:"),
    ]:
        timed = [board for board in boards if getattr(board, field)]
        axes.plot([board.n for board in timed], [getattr(board, field) for board in timed], style, label=label)
    axes.set(xscale="log", yscale="log", xlabel="Side of a two-state board, and its nullity")
    labelled = [board for board in boards if board.n != 65]
    axes.set_xticks([board.n for board in labelled], [f"{board.n}\n{board.nullity}" for board in labelled])
    axes.xaxis.set_minor_locator(NullLocator())
    axes.yaxis.set_major_formatter(FuncFormatter(lambda seconds, _: show(seconds).replace(".00", "").replace(".0", "")))
    axes.grid(alpha=0.25)
    axes.legend(ncols=2, loc="lower left", bbox_to_anchor=(0, 1), frameon=False)
    figure.savefig(ROOT / "docs/times.svg", metadata={"Date": None, "Creator": None})


def main() -> None:
    command = ["cargo", "bench", "--locked", "--no-default-features", "--bench", "solver", "--", "sizes"]
    lines = subprocess.check_output(command, cwd=ROOT, text=True).split()
    boards = [Board(**json.loads(line)) for line in lines]
    two = [board for board in boards if board.states == 2]
    for board in boards:
        board.cp_sat = cp_sat(board)
    for board in two:
        board.m4ri = m4ri(board)

    def cp_sat_time(board: Board) -> str:
        return show(board.cp_sat) if board.cp_sat else f"over {LIMIT:.0f} s"

    table(
        ["Two states", "Nullity", "flipflop", "Gray code", "CP-SAT", "M4RI"],
        [[f"{b.n}×{b.n}", b.nullity, show(b.fresh), show(b.gray), cp_sat_time(b), show(b.m4ri)] for b in two],
    )
    small = [(b, (b.cp_sat or LIMIT) / b.cached) for b in boards if b.cached and b.n >= 6]
    table(
        ["Plan cached", "flipflop", "CP-SAT", "Ratio", "Target 20,000×"],
        [
            [f"{b.n}×{b.n}, {b.states} states", show(b.cached), cp_sat_time(b), f"{ratio:,.0f}×", verdict(ratio >= 2e4)]
            for b, ratio in small
        ],
    )
    ratio = next(board.m4ri / board.fresh for board in two if board.n == 100 and board.m4ri)
    print(f"100×100 is {ratio:,.0f}× faster than M4RI; the target is 500×: {verdict(ratio >= 500)}\n")
    # 100×100 has one solution, so it is no part of the trend.
    plot(two[:-1])


if __name__ == "__main__":
    main()
