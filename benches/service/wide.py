"""Puzzles with many more buttons than cells, each within a second, beside CP-SAT, HiGHS and BP-OSD."""

import json
import random
import subprocess

from general import bp_osd, cp_sat, highs
from report import ROOT, show, table, verdict
from structured import scrambled

from .harness import PROGRAM, Json

TIMEOUT_MS = 1000
OTHER_BOARDS = 10


def solve(request: Json) -> Json:
    command = [PROGRAM, "solve", "--json", "--compact", "--threads", "2", "--timeout-ms", str(TIMEOUT_MS)]
    output = subprocess.run(command, input=json.dumps(request), capture_output=True, text=True, check=True)
    return dict(json.loads(output.stdout))


def peers(case: Json) -> list[str]:
    """When CP-SAT and HiGHS have a proof, and what BP-OSD finds."""
    request = case["request"]
    proofs = [peer(request, TIMEOUT_MS / 1000) for peer in (cp_sat, highs)]
    shown = [show(proof[0]) if proof else "no proof" for proof in proofs]
    if request["states"] != 2:
        return [*shown, ""]
    seconds, moves = bp_osd(request, case.get("planted") or case["moves"])
    return [*shown, f"{moves} in {show(seconds)}"]


def other_boards(request: Json) -> str:
    """How many random boards of the same rules are proven."""
    answers = [solve(scrambled(request, random.Random(seed))) for seed in range(OTHER_BOARDS)]
    return f"{sum(answer['status'] == 'optimal' for answer in answers)} of {OTHER_BOARDS}"


async def run() -> None:
    rows = []
    for case in map(json.loads, (ROOT / "tests/cases/wide.jsonl").read_text().splitlines()):
        answer = solve(case["request"])
        is_proven = answer["status"] == "optimal"
        if "moves" in case:
            is_met = is_proven and answer["moves"] == case["moves"]
        else:
            is_met = answer["moves"] <= case["at_most"]
        proof = show(answer["elapsed_us"] / 1e6) if is_proven else ""
        # A light board is a few presses from done, which a random one is not.
        others = "" if "light" in case["name"] else other_boards(case["request"])
        ours = [answer["moves"], answer["lower_bound"], proof, verdict(is_met), others]
        rows.append([case["name"], *ours, *peers(case)])
    ours = ["`moves`", "`lower_bound`", "Proven in", "Target", "Other boards proven"]
    table(["Puzzle", *ours, "CP-SAT", "HiGHS", "BP-OSD"], rows)
