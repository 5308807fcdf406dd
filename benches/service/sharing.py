"""Quick jobs and a race, alone and then behind eight long jobs."""

import asyncio
import json
import time
from statistics import median

from report import show, table

from .harness import ENDLESS, SMALL, Json, Service, dark, session

QUICK: dict[str, tuple[str, Json]] = {
    "6×6": ("solve", SMALL),
    "100×100": ("solve", dark(100)),
    "17×17 torus": ("solve", {**dark(17), "wrap": True}),
    "39×39": ("solve", dark(39)),
    "Fifty 5×5 boards": ("batch", {"puzzles": [dark(5)] * 50}),
    "Generate 100": ("generate", {"seed": 1, "count": 100, "moves": 9}),
    "3×3 compare": ("compare", dark(3)),
}
RACE: Json = {**dark(8), "algorithms": ["backtracking"], "timeout_ms": 200}
LONG: list[tuple[str, Json]] = [("solve", ENDLESS), ("analyze", {"count": 1000})]


def untimed(text: str) -> object:
    return json.loads(text, object_hook=lambda fields: {k: v for k, v in fields.items() if not k.endswith("_us")})


async def run() -> None:
    with Service() as service:
        async with session() as client:

            async def post(route: str, request: Json) -> tuple[float, str]:
                body, start = json.dumps(request), time.perf_counter()
                async with client.post(f"{service.url}/v1/{route}", data=body) as response:
                    text = await response.text()
                assert response.status == 200, text
                return time.perf_counter() - start, text

            async def sample(route: str, request: Json) -> tuple[list[float], object]:
                replies = [await asyncio.sleep(0.003, await post(route, request)) for _ in range(300)]
                answers = [untimed(text) for _, text in replies]
                assert answers == answers[:1] * len(answers)
                return sorted(seconds for seconds, _ in replies), answers[0]

            async def race() -> list[str]:
                results = [json.loads((await post("compare", RACE))[1])["results"][0] for _ in range(5)]
                wall, work = median(r["time"]["mean_us"] for r in results), median(r["work"] for r in results)
                assert wall < 1.25 * 1000 * RACE["timeout_ms"]
                return [f"{show(wall / 1e6)}, {work / 1e6:.0f} million nodes"]

            alone, raced = [await sample(*job) for job in QUICK.values()], await race()
            long = [asyncio.ensure_future(post(*LONG[at % 2])) for at in range(8)]
            await asyncio.sleep(1)
            shared = [await sample(*job) for job in QUICK.values()]
            raced += await race()
            assert all(job.cancel() for job in long), "the long jobs ran throughout"
    p99 = [times[len(times) * 99 // 100] for times, _ in shared]
    rows = [[name, show(median(times)), show(worst)] for name, (times, _), worst in zip(QUICK, alone, p99, strict=True)]
    table(["Job", "Alone, median", "Behind eight, p99"], [*rows, ["Backtracking for 200 ms, as reported", *raced]])
    assert [answer for _, answer in alone] == [answer for _, answer in shared] and max(p99) < 0.05
