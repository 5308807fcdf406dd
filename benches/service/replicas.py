"""Two replicas behind nginx with deploy/nginx.conf, restarted in turn under load."""

import asyncio

from .harness import SMALL, Service, dark, wrk
from .nginx import proxy


async def run() -> None:
    replicas, restarts = [Service(), Service()], 0
    try:
        with proxy(replicas) as site:
            url = f"{site}/v1/solve"
            kinds = [(SMALL, 32), ({**dark(123), "timeout_ms": 500}, 2)]
            loads = asyncio.gather(*(asyncio.to_thread(wrk, url, body, 30, width) for body, width in kinds))
            while not (await asyncio.wait([loads], timeout=2))[0]:
                old = replicas[restarts % 2]
                old.stop()
                replicas[restarts % 2] = Service(port=old.port)
                restarts += 1
    finally:
        for replica in replicas:
            replica.stop()
    small, long = await loads
    failures = small.failures + long.failures
    print(f"{restarts} restarts, {small.requests:,} small solves and {long.requests} searches: {failures} failed")
    assert failures == 0 and restarts >= 4 and small.requests and long.requests
