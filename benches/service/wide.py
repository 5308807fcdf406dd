"""Puzzles with many more buttons than cells, each within a second."""

import json
import subprocess

from report import ROOT, show, table, verdict

from .harness import PROGRAM, Json

TIMEOUT_MS = 1000


def solve(request: Json) -> Json:
    command = [PROGRAM, "solve", "--json", "--compact", "--threads", "2", "--timeout-ms", str(TIMEOUT_MS)]
    output = subprocess.run(command, input=json.dumps(request), capture_output=True, text=True, check=True)
    return dict(json.loads(output.stdout))


async def run() -> None:
    rows = []
    for case in map(json.loads, (ROOT / "tests/cases/wide.jsonl").read_text().splitlines()):
        answer = solve(case["request"])
        is_proven = answer["status"] == "optimal"
        if "moves" in case:
            known = f"{case['moves']}, proven by {case['by']}"
            is_met = is_proven and answer["moves"] == case["moves"]
        else:
            known = f"{case['at_most']}, found by {case['by']}"
            is_met = answer["moves"] <= case["at_most"]
        proof = show(answer["elapsed_us"] / 1e6) if is_proven else ""
        rows.append([case["name"], known, answer["moves"], answer["lower_bound"], proof, verdict(is_met)])
    table(["Puzzle", "Known", "`moves`", "`lower_bound`", "Proven in", ""], rows)
