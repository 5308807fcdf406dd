"""The time and the memory of `flipflop batch`, as a pack grows, and the time of grading against that of solving."""

import json
import random
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

from report import show, table, verdict

from .harness import PROGRAM

LENGTHS = [10_000, 100_000, 1_000_000]
ROUNDS = 5
ATTEMPTS = 100_000


def write_pack(path: Path, length: int) -> None:
    """Every 6×6 board can be solved."""
    rng = random.Random(0)
    with path.open("w") as file:
        for number in range(length):
            board = [f"{rng.getrandbits(6):06b}" for _ in range(6)]
            print(json.dumps({"id": number, "board": board, "goal": "off"}), file=file)


def measure(*arguments: str | Path) -> tuple[float, float]:
    """The seconds and the peak megabytes of one run."""
    # A process's peak counts the memory of the one that started it, so a small program starts this one.
    command = ["time", "--format=%M", PROGRAM, *arguments]
    before = time.perf_counter()
    result = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, check=True)
    seconds = time.perf_counter() - before
    peak_kib = int(result.stderr.splitlines()[-1])
    return seconds, peak_kib * 1024 / 1e6


def grading(folder: Path) -> None:
    """Each attempt is 5 to 15 random presses on a solvable 5×5 board."""
    levels, attempts = folder / "levels", folder / "attempts"
    flags = f"--rows 5 --cols 5 --goal off --seed 1 --count {ATTEMPTS}".split()
    subprocess.run([PROGRAM, "generate", *flags, "--save", levels], stdout=subprocess.DEVNULL, check=True)
    rng = random.Random(0)
    with attempts.open("w") as file:
        for line in levels.read_text().splitlines():
            presses = [[rng.randrange(5), rng.randrange(5)] for _ in range(rng.randint(5, 15))]
            print(json.dumps(json.loads(line) | {"presses": presses}, separators=(",", ":")), file=file)

    rows = []
    for solve, check in [("batch", "batch"), ("solve", "check")]:
        pair = [[solve, "--json", str(levels)], [check, "--json", "--grade", str(attempts)]]
        rounds = [[measure(*arguments)[0] for arguments in pair] for _ in range(ROUNDS)]
        solved, graded = map(median, zip(*rounds, strict=True))
        rows.append([check, show(solved), show(graded), f"{graded / solved:.1f}×", verdict(graded <= 3 * solved)])
    table([f"{ATTEMPTS:,} attempts by", "Solving", "Grading", "Against solving", "Target 3×"], rows)


async def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, str(length)) for length in LENGTHS]
        for path, length in zip(paths, LENGTHS, strict=True):
            write_pack(path, length)
        rounds = [[measure("batch", path) for path in paths] for _ in range(ROUNDS)]
        grading(Path(folder))
    seconds = [median(seconds for seconds, _ in runs) for runs in zip(*rounds, strict=True)]
    megabytes = [median(megabytes for _, megabytes in runs) for runs in zip(*rounds, strict=True)]
    rows = [
        [f"{length:,}", show(time_taken), f"{time_taken / seconds[0]:.1f}×", f"{peak:.0f} MB"]
        for length, time_taken, peak in zip(LENGTHS, seconds, megabytes, strict=True)
    ]
    table(["Lines", "Time", "Against the first", "Peak memory"], rows)
