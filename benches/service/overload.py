"""More searches, hang-ups and bytes than the service can take."""

import asyncio
import contextlib
import http.client
import json
import time
from collections import Counter
from collections.abc import AsyncIterator
from concurrent.futures import ProcessPoolExecutor

from report import show

from .harness import ENDLESS, SMALL, Json, Service, dark, session

BUDGET_MB = 1024 * 2**20 / 1e6


def probe(port: int, seconds: float) -> list[float]:
    """The 99th percentiles of /healthz and of a small solve, each asked 100 times a second."""
    connection, end = http.client.HTTPConnection("127.0.0.1", port), time.monotonic() + seconds
    kinds = [("GET", "/healthz", None), ("POST", "/v1/solve", json.dumps(SMALL).encode())]
    samples: list[list[float]] = [[], []]
    while time.monotonic() < end:
        for kind, times in zip(kinds, samples, strict=True):
            time.sleep(0.005)
            start = time.perf_counter()
            connection.request(*kind)
            response = connection.getresponse()
            assert response.read() and response.status == 200
            times.append(time.perf_counter() - start)
    return [sorted(times)[len(times) * 99 // 100] for times in samples]


async def searches() -> None:
    """Ten clients for each place in the pool. A refused one comes back after a quarter of a second."""
    work: list[tuple[str, Json]] = [("solve", dark(123)), ("solve", dark(95)), ("compare", SMALL), ("analyze", {})]
    statuses, end = Counter[int](), time.monotonic() + 60
    with Service() as service, ProcessPoolExecutor(1) as pool:
        probing = asyncio.wrap_future(pool.submit(probe, service.port, 60))
        async with session() as client:

            async def insist(route: str, body: bytes) -> None:
                while time.monotonic() < end:
                    async with client.post(f"{service.url}/v1/{route}", data=body) as response:
                        await response.read()
                    statuses[response.status] += 1
                    if response.status == 503:
                        assert response.headers["retry-after"]
                        await asyncio.sleep(0.25)

            info = await (await client.get(f"{service.url}/v1/info")).json()
            clients = 10 * (info["threads"] + info["queue"])
            chosen = (work[at % 2 if at % 10 else 2 + at // 10 % 2] for at in range(clients))
            # Racers' waits do not count against their timeouts, so the last races would go on for minutes.
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(61):
                    await asyncio.gather(*(insist(route, json.dumps(body).encode()) for route, body in chosen))
        (health, small), peak = await probing, service.megabytes("VmHWM")
    print(f"{clients} clients: {dict(statuses)}; p99 {show(health)} for /healthz, {show(small)} for 6×6; {peak:.0f} MB")
    assert set(statuses) == {200, 503} and max(health, small) < 0.025 and peak < BUDGET_MB


async def hang_ups() -> None:
    """All hundred are admitted: first to take turns, then to search at once."""
    body = json.dumps(ENDLESS)
    request = f"POST /v1/solve HTTP/1.1\r\nHost: trial\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
    for flags in [("--queue", "100"), ("--threads", "100")]:
        with Service(*flags) as service:
            writers = [(await asyncio.open_connection("127.0.0.1", service.port))[1] for _ in range(100)]
            for writer in writers:
                writer.write(request)
            await asyncio.sleep(3)
            used = service.cpu_seconds()
            assert used > 1, "it is searching"
            start = busy = time.perf_counter()
            for writer in writers:
                writer.close()
            while True:
                await asyncio.sleep(0.02)
                before, used = used, service.cpu_seconds()
                if used - before < 0.002:
                    break
                busy = time.perf_counter()
            # The allocator's share is reported some milliseconds late, so the rest is judged over a whole second.
            await asyncio.sleep(1)
            assert service.cpu_seconds() - used < 0.02, "no search runs on"
        print(f"With {' '.join(flags)}, the CPU is idle {show(busy - start)} after 100 clients hang up")
        assert busy - start < 0.2


async def bodies() -> None:
    limit = 16 << 20
    board = json.dumps({"board": [[0] * 2048] * 2048, "timeout_ms": 2000})

    async def endless() -> AsyncIterator[bytes]:
        for _ in range(1024):
            yield b"0" * (1 << 20)

    kinds = {
        "2048×2048, padded to the limit": board.encode().ljust(limit),
        "A batch of holes": json.dumps({"puzzles": [["_" * 255 + "0"] * 256] * 240}).encode().ljust(limit),
        "Nesting 8 million deep": b'{"board":' + b"[" * (limit // 2 - 8) + b"]" * (limit // 2 - 8) + b"}",
        "Four times the limit": b"0" * (4 * limit),
        "1 GiB with no length": None,
    }
    with Service() as service:

        async def send(name: str, body: bytes | None) -> int:
            route = "batch" if "batch" in name else "solve"
            async with (
                session() as client,
                client.post(f"{service.url}/v1/{route}", data=body or endless()) as response,
            ):
                await response.read()
                return response.status

        for name, body in kinds.items():
            start = time.perf_counter()
            statuses = Counter(await asyncio.gather(*(send(name, body) for _ in range(50))))
            print(f"{name}, 50 at once: {dict(statuses)} in {show(time.perf_counter() - start)}")
            assert set(statuses) <= {200, 400, 413, 422, 503}
        assert await send("", json.dumps(SMALL).encode()) == 200
        print(f"The process lives, with a peak of {service.megabytes('VmHWM'):.0f} MB")
        assert service.megabytes("VmHWM") < 1000
