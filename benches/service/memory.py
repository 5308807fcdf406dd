"""The memory budget bounds resident memory, and an idle service gives it back."""

import asyncio
import json
import random
import time
from collections import Counter

from .harness import Json, Service, dark, session

BUDGET_MIB = 768
MIB = 2**20 / 1e6


async def run() -> None:
    work: list[tuple[str, Json]] = [
        ("solve", {**dark(2048), "timeout_ms": 2000}),
        ("compare", {**dark(8), "algorithms": ["bfs"], "state_cap": 10_000_000, "timeout_ms": 2000, "repeats": 1}),
        ("batch", {"puzzles": [dark(20)] * 10_000}),
        ("batch", {"puzzles": [{"board": ["0"] * 2048}] * 2000}),
    ]
    bodies = [(route, json.dumps(request, separators=(",", ":")).encode()) for route, request in work]
    statuses, end = Counter[int](), time.monotonic() + 40
    with Service("--memory-budget-mb", str(BUDGET_MIB)) as service:
        async with session() as client:

            async def insist(rng: random.Random) -> None:
                while time.monotonic() < end:
                    route, body = rng.choice(bodies)
                    async with client.post(f"{service.url}/v1/{route}", data=body) as response:
                        async for _ in response.content.iter_any():
                            pass
                    statuses[response.status] += 1
                    await asyncio.sleep(0.05 * (response.status == 503))

            await asyncio.gather(*(insist(random.Random(seed)) for seed in range(8)))
        await asyncio.sleep(15)
        peak, idle = service.megabytes("VmHWM") / MIB, service.megabytes() / MIB
    print(
        f"{dict(statuses)}; with a budget of {BUDGET_MIB} MiB the peak is {peak:.0f} MiB, and then idle {idle:.0f} MiB"
    )
    assert set(statuses) <= {200, 503} and peak < 1.1 * BUDGET_MIB + 20 and idle < 64
