"""Holds the nginx files of `deploy` to what docs/operations.md says of them."""

import asyncio
import io
import json
import re
import subprocess

import aiohttp

from .harness import ENDLESS, PROGRAM, SMALL, Service
from .nginx import LIMITS, SITE, proxy


def number(pattern: str, text: str) -> int:
    found = re.search(pattern, text, re.DOTALL)
    assert found, pattern
    return int(found[1])


def default_of(flag: str) -> int:
    help_text = subprocess.check_output([PROGRAM, "serve", "--help"], text=True)
    return number(rf"--{flag} <.*?\[default:\s+(\d+)", help_text)


def caller(site: str, address: str) -> aiohttp.ClientSession:
    return aiohttp.ClientSession(site, connector=aiohttp.TCPConnector(local_addr=(address, 0)))


async def status_of_solve(client: aiohttp.ClientSession) -> int:
    async with client.post("/v1/solve", json=SMALL) as answer:
        if answer.status == 429:
            problem = await answer.json()
            assert problem["code"] == "overloaded"
            assert answer.headers["retry-after"]
        return answer.status


async def await_jobs(service: Service, are_running: bool) -> None:
    """Waits until the service has long jobs running, or until it has none."""
    async with asyncio.timeout(20), aiohttp.ClientSession(service.url) as direct:
        while True:
            async with direct.get("/metrics") as answer:
                metrics = await answer.text()
            running = number(r"\nflipflop_jobs_running (\d+)", metrics)
            if bool(running) == are_running:
                return
            await asyncio.sleep(0.05)


def timeouts() -> None:
    longest_ms = max(default_of("max-analyze-ms"), default_of("max-timeout-ms"))
    assert 1000 * number(r"proxy_read_timeout (\d+)s", SITE) > longest_ms
    assert 1000 * number(r"keepalive_timeout (\d+)s", SITE) < default_of("idle-timeout-ms")
    print("nginx waits longer than the longest job, and drops an idle connection before the service does")


async def bodies(client: aiohttp.ClientSession) -> None:
    limit = default_of("max-body-bytes")
    for size, status in [(limit, 200), (limit + 1, 413), (3 * limit, 413)]:
        body = io.BytesIO(json.dumps(SMALL).ljust(size).encode())
        async with client.post("/v1/solve", data=body) as answer:
            assert answer.status == status, size
            if status == 413:
                problem = await answer.json()
                assert problem["code"] == "body_too_large"
    print("A body at the limit is solved, and larger ones get `body_too_large`")


async def rate(greedy: aiohttp.ClientSession, other: aiohttp.ClientSession) -> None:
    burst = number(r"burst=(\d+)", LIMITS)
    answered = 0
    while await status_of_solve(greedy) == 200:
        answered += 1
        assert answered < 100 * burst, "the rate has no limit"
    assert answered >= burst
    assert await status_of_solve(other) == 200
    for _ in range(2 * burst):
        async with greedy.get("/page/main.js") as answer:
            assert answer.status == 200
    print(f"One caller got a 429 after {answered} requests. Its page still loads, and another caller is served")


async def searches(greedy: aiohttp.ClientSession, other: aiohttp.ClientSession, service: Service) -> None:
    most = number(r"limit_conn \w+ (\d+)", LIMITS)
    headers = {"accept": "application/x-ndjson"}
    streams = [await greedy.post("/v1/solve", json=ENDLESS, headers=headers) for _ in range(most)]
    for stream in streams:
        first_line = await stream.content.readline()
        assert "progress" in json.loads(first_line)
    assert await status_of_solve(greedy) == 429
    assert await status_of_solve(other) == 200

    await await_jobs(service, are_running=True)
    for stream in streams:
        stream.close()
    await await_jobs(service, are_running=False)
    print(f"{most} searches of one caller stream at once, its next request gets a 429, and a hang-up ends them")


async def run() -> None:
    timeouts()
    with Service() as service, proxy([service], LIMITS) as site:
        async with (
            caller(site, "127.0.0.2") as polite,
            caller(site, "127.0.0.3") as hasty,
            caller(site, "127.0.0.4") as searcher,
        ):
            await bodies(polite)
            await rate(hasty, polite)
            await searches(searcher, polite, service)
