"""Calls every route through the Python client that OpenAPI Generator made from openapi.yaml."""

import json
import sys

import openapi_client as api

client = api.ApiClient(api.Configuration(host=sys.argv[1]))
solving, playing = api.SolveApi(client), api.PlayApi(client)
racing, operating = api.RaceApi(client), api.OperateApi(client)
board = api.Board(["RRG", "RGG"])

reply = solving.solve_with_http_info(api.SolveRequest(board=board, solutions=1, id=api.Id(7)), x_request_id="mine")
answer = reply.data
assert (answer.status, answer.moves, answer.optimal_count, answer.id) == (api.Status.OPTIMAL, 3, "2", 7), answer
assert reply.headers["x-request-id"] == "mine"

try:
    solving.solve(api.SolveRequest(board=api.Board("RRG/R")))
    raise AssertionError("a ragged board was solved")
except api.ApiException as error:
    assert error.data.code == api.Code.RAGGED_BOARD, error

picture = solving.solve_without_preload_content(api.SolveRequest(board=board), _headers={"Accept": "image/png"})
assert picture.data.startswith(b"\x89PNG")

played = api.Presses([api.PlayedPress(**press.to_dict()) for press in answer.presses])
assert playing.check(api.CheckRequest(board=board, presses=played)).optimal
for presses in [[], [[0, 0]], [{"row": 0, "col": 0}]]:
    request = api.CheckRequest.from_dict({"board": "RRG/RGG", "presses": presses})
    assert playing.check(request).moves_used == len(presses)

# Between them, these have generate write each field of a puzzle in each of its forms.
RULES = [
    {"layout": "hex"},
    {"game": "flipflop", "goal": "any", "wrap": True},
    {"rows": 2, "cols": 3, "symbols": ["up", "down"], "goal": ["up down ?", "up up up"]},
    {"rows": 3, "cols": 3, "symbols": "NESW", "pattern": "knight", "locked": [{"row": 0, "col": 0}]},
    {"rows": 3, "cols": 3, "pattern": [[0, 0], [0, 1]], "mode": "alternate", "first": "lit"},
    {"states": 5, "masks": [[1, -1, 0], "011"], "reversible": True, "mode": "bounded", "goal": 2},
    {"buttons": [[0, 1], [1, 2], [2]]},
    {"edges": [[0, 1], [1, 2], [2, 3]]},
    {"shape": "2x2:edb7,8"},
    {"shape": [[0, None, 0], [True, 0, 0]]},
]
for rules in RULES:
    made = playing.generate(api.GenerateRequest.from_dict(rules | {"moves": 2})).puzzles[0]
    assert solving.solve(api.SolveRequest.from_dict(made.puzzle.to_dict())).moves == 2, rules

    puzzles = [made.puzzle, board, api.Board("RRG/R"), api.RatedPuzzle(puzzle=made.puzzle, moves=3)]
    results = solving.batch(api.BatchRequest(puzzles=list(map(api.BatchPuzzle, puzzles)))).results
    assert [result.moves for result in results] == [2, 3, None, 2], results
    assert (results[2].error.code, results[3].par_holds) == (api.Code.RAGGED_BOARD, False)

# A client sends the defaults that the spec names. Those of a puzzle must not undo those of its batch.
ring = api.BatchPuzzle(api.PuzzleRequest(board=api.Board(["00000"])))
wrapped = solving.batch(api.BatchRequest(puzzles=[ring], wrap=True, compact=True)).results[0]
assert (wrapped.moves, wrapped.presses) == (5, None), wrapped

found = playing.inspect(api.InspectRequest(rows=4, cols=4))
assert (found.hardest.moves, found.distances[1]) == (7, "16"), found

race = racing.compare(api.CompareRequest(board=board))
assert [result.outcome for result in race.results] == [api.RaceOutcome.SOLVED] * 4, race

analysis = racing.analyze(api.AnalyzeRequest(rows=2, cols=2, count=2))
assert (len(analysis.boards), analysis.summary[0].outcomes.solved) == (2, 2), analysis
assert racing.analyze(api.AnalyzeRequest(boards=[board])).seed is None

stream = racing.analyze_without_preload_content(
    api.AnalyzeRequest(boards=[board]), _headers={"Accept": "application/x-ndjson"}
)
first, last = map(json.loads, stream.data.splitlines())
assert (api.AnalyzedBoard.from_dict(first).reference.moves, api.Conclusion.from_dict(last).truncated) == (3, False)

assert operating.info().limits.max_listed == 1000
assert operating.healthz().status == operating.readyz().status == "ok"
assert "flipflop_requests_total" in operating.metrics()
print("OpenAPI Generator's Python client read every answer.")
