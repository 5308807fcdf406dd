"""General solvers on any puzzle: an equation for each cell, and the fewest presses as the goal.

CP-SAT and HiGHS give their seconds to a proof and the minimum, or None at the limit. BP-OSD proves nothing, and gives
its seconds to a solution. Building the model is not counted.
"""

import time
from collections import Counter
from datetime import timedelta
from typing import Any

import numpy as np
from ldpc.bposd_decoder import BpOsdDecoder
from ortools.math_opt.python import mathopt  # type: ignore[import-untyped]
from ortools.sat.python import cp_model

Json = dict[str, Any]
Proof = tuple[float, int] | None
NEAR = [(row, col) for row in range(-2, 3) for col in range(-2, 3)]
OFFSETS = {
    "plus": [(row, col) for row, col in NEAR if abs(row) + abs(col) <= 1],
    "diagonal": [(row, col) for row, col in NEAR if abs(row) == abs(col) <= 1],
    "square": [(row, col) for row, col in NEAR if max(abs(row), abs(col)) <= 1],
    "knight": [(row, col) for row, col in NEAR if abs(row * col) == 2 or row == col == 0],
}


def buttons(request: Json) -> list[list[int]]:
    """The cells that each button of a request moves."""
    if "buttons" in request:
        return list(request["buttons"])
    rows, cols, cells = len(request["board"]), len(request["board"][0]), "".join(request["board"])

    def touched(row: int, col: int) -> list[int]:
        if request.get("pattern") == "row_column":
            near = [(row, c) for c in range(cols)] + [(r, col) for r in range(rows)]
        else:
            near = [(row + r, col + c) for r, c in OFFSETS[request.get("pattern", "plus")]]
        inside = [(r % rows, c % cols) for r, c in near if request.get("wrap") or (0 <= r < rows and 0 <= c < cols)]
        return [cell for cell in {r * cols + c for r, c in inside} if cells[cell] != "_"]

    return [touched(*divmod(cell, cols)) for cell, symbol in enumerate(cells) if symbol != "_"]


def equations(request: Json) -> list[tuple[int, Counter[int], int]]:
    """For each cell: its state, the steps that each button gives it, and how often it can go round. The goal is 0."""
    cells, states = "".join(request["board"]), request["states"]
    steps = [Counter[int]() for _ in cells]
    for button, touched in enumerate(buttons(request)):
        for cell in touched:
            steps[cell][button] += 1
    present = [(int(symbol, 16), given) for symbol, given in zip(cells, steps, strict=True) if symbol != "_"]
    return [(state, given, (given.total() + 1) * (states - 1) // states) for state, given in present]


def cp_sat(request: Json, limit: float) -> Proof:
    model, states = cp_model.CpModel(), request["states"]
    presses = [model.new_int_var(0, states - 1, "") for _ in buttons(request)]
    for state, given, turns in equations(request):
        moved = sum(steps * presses[button] for button, steps in given.items())
        model.add(state + moved == states * model.new_int_var(0, turns, ""))
    model.minimize(sum(presses))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 2
    solver.parameters.max_time_in_seconds = limit
    return (solver.wall_time, round(solver.objective_value)) if solver.solve(model) == cp_model.OPTIMAL else None


def highs(request: Json, limit: float) -> Proof:
    model, states = mathopt.Model(), request["states"]
    presses = [model.add_integer_variable(lb=0, ub=states - 1) for _ in buttons(request)]
    for state, given, turns in equations(request):
        moved = mathopt.fast_sum(steps * presses[button] for button, steps in given.items())
        turned = states * model.add_integer_variable(lb=0, ub=turns)
        model.add_linear_constraint(expr=moved - turned, lb=-state, ub=-state)
    model.minimize(mathopt.fast_sum(presses))
    limits = mathopt.SolveParameters(time_limit=timedelta(seconds=limit), relative_gap_tolerance=0)
    result = mathopt.solve(model, mathopt.SolverType.HIGHS, params=limits)
    is_proven = result.termination.reason == mathopt.TerminationReason.OPTIMAL
    return (result.solve_time().total_seconds(), round(result.objective_value())) if is_proven else None


def bp_osd(request: Json, expected_moves: int) -> tuple[float, int]:
    """Belief propagation with ordered statistics, for two states. It is told about how many moves to expect."""
    rows = equations(request)
    checks = np.zeros((len(rows), len(buttons(request))), dtype=np.uint8)
    for cell, (_, given, _) in enumerate(rows):
        for button, steps in given.items():
            checks[cell, button] = steps % 2
    board = np.array([state for state, _, _ in rows], dtype=np.uint8)
    density = expected_moves / checks.shape[1]
    decoder = BpOsdDecoder(
        checks, error_rate=density, max_iter=100, bp_method="product_sum", osd_method="OSD_CS", osd_order=10
    )
    start = time.perf_counter()
    presses = decoder.decode(board)
    seconds = time.perf_counter() - start
    assert np.array_equal(checks @ presses % 2, board), "its presses solve the board"
    return seconds, int(presses.sum())
