"""Calls every route through a client that was generated from openapi.yaml."""

import sys

from flipflop_client import Client, models
from flipflop_client.api.operate import healthz, info, metrics, readyz
from flipflop_client.api.play import check, generate, inspect
from flipflop_client.api.race import analyze, compare
from flipflop_client.api.solve import batch, solve

with Client(base_url=sys.argv[1], raise_on_unexpected_status=True) as client:
    answer = solve.sync(client=client, body=models.SolveRequest(board=["RRG", "RGG"], solutions=1))
    assert (answer.status, answer.moves, answer.optimal_count) == (models.Status.OPTIMAL, 3, "2"), answer

    problem = solve.sync(client=client, body=models.SolveRequest(board=["RRG", "R"]))
    assert problem.code == models.Code.RAGGED_BOARD, problem

    played = [models.PlayedPress(row=press.row, col=press.col, times=press.times) for press in answer.presses]
    assert check.sync(client=client, body=models.CheckRequest(board=["RRG", "RGG"], presses=played)).optimal

    made = generate.sync(client=client, body=models.GenerateRequest(layout=models.Layout.HEX, moves=4)).puzzles[0]
    puzzles = [made.puzzle, ["RRG", "RGG"], "RRG/R"]
    first, second, third = batch.sync(client=client, body=models.BatchRequest(puzzles=puzzles)).results
    assert (first.moves, second.moves, third.error.code) == (4, 3, models.Code.RAGGED_BOARD)

    found = inspect.sync(client=client, body=models.InspectRequest(rows=4, cols=4))
    assert (found.hardest.moves, found.distances[1]) == (7, "16"), found

    race = compare.sync(client=client, body=models.CompareRequest(board=[[0] * 4] * 4))
    assert [result.outcome for result in race.results] == [models.RaceOutcome.SOLVED] * 4, race

    analysis = analyze.sync(client=client, body=models.AnalyzeRequest(rows=2, cols=2, count=2))
    assert (len(analysis.boards), analysis.summary[0].outcomes.solved) == (2, 2), analysis

    assert info.sync(client=client).limits.max_listed == 1000
    assert healthz.sync(client=client).status == readyz.sync(client=client).status == "ok"
    assert "flipflop_requests_total" in metrics.sync(client=client)
print("The Python client read every answer.")
