"""Calls solve and compare through a client that was generated from openapi.yaml."""

import sys

from flipflop_client import Client
from flipflop_client.api.race import compare
from flipflop_client.api.solve import solve
from flipflop_client.models import Code, CompareRequest, RaceOutcome, SolveRequest, Status

with Client(base_url=sys.argv[1], raise_on_unexpected_status=True) as client:
    answer = solve.sync(client=client, body=SolveRequest(board=["BBBGG", "BBBBG", "BBBBB", "GBBBB", "GGBBB"]))
    assert (answer.status, answer.moves) == (Status.OPTIMAL, 2), answer
    assert [(press.row, press.col) for press in answer.presses] == [(0, 4), (4, 0)], answer

    problem = solve.sync(client=client, body=SolveRequest(board=["RRG", "RG"]))
    assert problem.code == Code.RAGGED_BOARD, problem

    race = compare.sync(client=client, body=CompareRequest(board=[[0] * 4] * 4))
    assert race.reference.moves == 4, race
    assert [result.outcome for result in race.results] == [RaceOutcome.SOLVED] * 4, race
    assert all(result.time.mean_us > 0 for result in race.results), race

print("The generated client read every answer.")
