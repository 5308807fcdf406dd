"""How quickly the service starts and answers."""

import random
import time
from statistics import median

from report import show, table, verdict

from .harness import SMALL, Service, wrk


def start() -> tuple[float, float]:
    before = time.perf_counter()
    with Service() as service:
        return time.perf_counter() - before, service.megabytes()


async def run() -> None:
    seconds, megabytes = map(median, zip(*(start() for _ in range(21)), strict=True))
    rng = random.Random(0)
    batch = {"puzzles": [{"board": [f"{rng.getrandbits(6):06b}" for _ in range(6)]} for _ in range(10_000)]}
    with Service() as service:
        compact = {**batch, "compact": True}
        kinds = [("healthz", None, 64), ("v1/solve", SMALL, 64), ("v1/batch", batch, 4), ("v1/batch", compact, 4)]
        rounds = [[wrk(f"{service.url}/{path}", body, 5, width) for path, body, width in kinds] for _ in range(3)]
    assert not any(load.failures for loads in rounds for load in loads)
    health, single, *batches = (median(load.per_second for load in loads) for loads in zip(*rounds, strict=True))
    share, gains = single / health, [rate * 10_000 / single for rate in batches]
    table(
        ["Work", "Measured", "Target", ""],
        [
            ["`/healthz`", f"{health:,.0f} a second", "", ""],
            ["`/v1/solve`, 6×6", f"{single:,.0f} a second, {share:.0%} of that", "60%", verdict(share >= 0.6)],
            *(
                [name, f"{gain * single:,.0f} boards a second, {gain:.1f}× solve", "10×", verdict(gain >= 10)]
                for name, gain in zip(["`/v1/batch`, 10,000 6×6", "… with `compact`"], gains, strict=True)
            ),
            ["Start to first answer", show(seconds), "50 ms", verdict(seconds < 0.05)],
            ["Idle memory", f"{megabytes:.1f} MB", "15 MB", verdict(megabytes < 15)],
        ],
    )
