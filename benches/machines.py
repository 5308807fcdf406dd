"""Counters and dials as plain lists, random families of them, and general solvers on them."""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import Any

from general import Json, buttons
from ortools.math_opt.python import mathopt  # type: ignore[import-untyped]
from ortools.sat.python import cp_model

# CP-SAT is quickest on small models with one thread, which is also what flipflop has here.
WORKERS = 1


@dataclass
class Machine:
    """A size of None is a counter. A goal of None is `any`, and None within it a cell that does not count."""

    board: list[int]
    sizes: list[int | None]
    goal: list[int | None] | None
    masks: list[list[int]]
    reversible: bool = False
    costs: list[int] | None = None
    limits: list[int | None] | None = None


def of_request(request: Json) -> Machine:
    board = [cell for row in request["board"] for cell in row]
    cells = range(len(board))
    states, goal, most = request["states"], request["goal"], request.get("most_presses")
    sizes = [
        None if size == "infinite" else size for size in (states if isinstance(states, list) else [states] * len(board))
    ]
    if isinstance(goal, list):
        goal = [None if cell == "?" else cell for row in goal for cell in row]
    elif goal != "any":
        goal = [goal] * len(board)
    shape = {**request, "board": ["0" * len(row) for row in request["board"]]}
    masks = request.get("masks") or [[touched.count(cell) for cell in cells] for touched in buttons(shape)]
    limits = [most] * len(masks) if isinstance(most, int) else most
    reversible = request.get("reversible", False)
    return Machine(board, sizes, None if goal == "any" else goal, masks, reversible, request.get("costs"), limits)


def planted(sizes: list[int | None], masks: list[list[int]], presses: list[int]) -> Machine:
    """A machine that starts at 0, and whose goal these presses reach."""
    goal: list[int | None] = []
    for cell, size in enumerate(sizes):
        total = sum(mask[cell] * times for mask, times in zip(masks, presses, strict=True))
        goal.append(total % size if size else total)
    return Machine([0] * len(sizes), sizes, goal, masks)


def wired(rng: random.Random, cells: int, count: int, touched: Callable[[], int]) -> list[list[int]]:
    chosen = [rng.sample(range(cells), touched()) for _ in range(count)]
    return [[int(cell in button) for cell in range(cells)] for button in chosen]


def contest(rng: random.Random) -> Machine:
    """4 to 10 counters, up to 3 more buttons than counters, and sums up to 300."""
    while True:
        cells = rng.randint(4, 10)
        masks = wired(rng, cells, cells + rng.randint(-2, 3), partial(rng.randint, 1, cells - 1))
        machine = planted([None] * cells, masks, [rng.randint(0, 40) for _ in masks])
        if all(0 < (total or 0) <= 300 for total in machine.goal or []):
            return machine


def counters(rng: random.Random, cells: int, count: int, most: int, touched: int | None = None) -> Machine:
    masks = wired(rng, cells, count, lambda: touched or rng.randint(cells // 3, 2 * cells // 3))
    return planted([None] * cells, masks, [rng.randint(0, most) for _ in masks])


def dials(rng: random.Random, cells: int, count: int, size: int, reversible: bool) -> Machine:
    masks = [[rng.randint(-3, 3) for _ in range(cells)] for _ in range(count)]
    machine = planted([size] * cells, masks, [rng.randrange(size) for _ in masks])
    machine.reversible = reversible
    return machine


def priced(rng: random.Random, machine: Machine, least: int = 1, most: int = 9) -> Machine:
    machine.costs = [rng.randint(least, most) for _ in machine.masks]
    return machine


def once_each(rng: random.Random, cells: int) -> Machine:
    """Cornuéjols and Dawande's market split, with a planted solution."""
    masks = [[rng.randrange(100) for _ in range(cells)] for _ in range(10 * (cells - 1))]
    machine = planted([None] * cells, masks, [rng.randrange(2) for _ in masks])
    machine.limits = [1] * len(masks)
    return machine


def coins(rng: random.Random, count: int) -> Machine:
    masks = [[rng.randrange(10**4, 10**5)] for _ in range(count)]
    return planted([None], masks, [rng.randrange(1000) for _ in masks])


def grid(rng: random.Random, side: int, size: int) -> Machine:
    masks = of_request({"board": [[0] * side] * side, "states": size, "goal": 0}).masks
    return planted([size] * side**2, masks, [rng.randrange(size) for _ in masks])


def sparse_dials(rng: random.Random, cells: int, size: int) -> Machine:
    masks = wired(rng, cells, 3 * cells // 2, lambda: 2)
    return planted([size] * cells, masks, [rng.randrange(size) for _ in masks])


Best = list[int] | None
"""The least cost and then the fewest moves, or None if there is no solution."""
Proof = tuple[float, Best] | None
"""The seconds to a proof and what it proved, or None if there was none in time."""


def ranges(machine: Machine) -> list[int]:
    """The most presses that each button can need. A general solver needs some bound, and gets a close one."""
    goal = machine.goal or [0] * len(machine.board)
    changes = [(wanted or 0) - shown for wanted, shown in zip(goal, machine.board, strict=True)]
    only_rises = machine.goal and not machine.reversible and min(map(min, machine.masks)) >= 0
    most = []
    for button, mask in enumerate(machine.masks):
        moved = [cell for cell, steps in enumerate(mask) if steps]
        sizes = [machine.sizes[cell] for cell in moved]
        bounds = [10 * (sum(map(abs, changes)) + 1)] if None in sizes else [math.lcm(*filter(None, sizes)) - 1]
        if only_rises:
            bounds += [changes[cell] // mask[cell] for cell in moved if not machine.sizes[cell]]
        if machine.limits and (limit := machine.limits[button]) is not None:
            bounds.append(limit)
        most.append(max(0, min(bounds)))
    return most


def rows_of(machine: Machine) -> list[list[int]]:
    """For each cell, how far each button moves it."""
    return [[mask[cell] for mask in machine.masks] for cell in range(len(machine.board))]


def state(machine: Machine, variable: Callable[[int, int], Any], require: Callable[[Any, int], Any]) -> list[Any]:
    """States a machine to a solver, and gives what is to be minimised: the cost if any, and then the moves."""
    most = ranges(machine)
    forwards = [variable(0, bound) for bound in most]
    backwards = [variable(0, bound) if machine.reversible else 0 for bound in most]
    reaches = [sum(bound * abs(steps) for bound, steps in zip(most, row, strict=True)) for row in rows_of(machine)]
    far = 1 + max(map(abs, machine.board)) + max(reaches)
    ending = 0 if machine.goal else variable(0, machine.sizes[0] - 1) if machine.sizes[0] else variable(-far, far)
    for cell, size in enumerate(machine.sizes):
        wanted = machine.goal[cell] if machine.goal else 0
        if wanted is None:
            continue
        moved = sum(mask[cell] * (forwards[at] - backwards[at]) for at, mask in enumerate(machine.masks) if mask[cell])
        reach = 2 + reaches[cell] // (size or 1)
        turned = size * variable(-reach, reach) if size else variable(0, 0)
        require(moved - turned - ending, wanted - machine.board[cell])
    presses = [one + other for one, other in zip(forwards, backwards, strict=True)]
    if machine.costs:
        return [sum(cost * times for cost, times in zip(machine.costs, presses, strict=True)), sum(presses)]
    return [sum(presses)]


def cp_sat(machine: Machine, limit: float) -> Proof:
    model = cp_model.CpModel()
    objectives = state(
        machine, lambda low, high: model.new_int_var(low, high, ""), lambda sum, to: model.add(sum == to)
    )
    seconds, best = 0.0, [0]
    for objective in objectives:
        model.minimize(objective)
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = WORKERS
        solver.parameters.max_time_in_seconds = limit
        status = solver.solve(model)
        seconds += solver.wall_time
        if status != cp_model.OPTIMAL:
            return (seconds, None) if status == cp_model.INFEASIBLE else None
        best.append(solver.value(objective))
        model.add(objective == best[-1])
    return seconds, best[-2:]


def highs(machine: Machine, limit: float) -> Proof:
    model = mathopt.Model()
    objectives = state(
        machine,
        lambda low, high: model.add_integer_variable(lb=low, ub=high),
        lambda sum, to: model.add_linear_constraint(expr=sum, lb=to, ub=to),
    )
    limits = mathopt.SolveParameters(time_limit=timedelta(seconds=limit), relative_gap_tolerance=0)
    seconds, best = 0.0, [0]
    for objective in objectives:
        model.minimize(objective)
        result = mathopt.solve(model, mathopt.SolverType.HIGHS, params=limits)
        seconds += result.solve_time().total_seconds()
        if result.termination.reason != mathopt.TerminationReason.OPTIMAL:
            return (seconds, None) if result.termination.reason == mathopt.TerminationReason.INFEASIBLE else None
        best.append(round(result.objective_value()))
        model.add_linear_constraint(expr=objective, ub=best[-1])
    return seconds, best[-2:]
