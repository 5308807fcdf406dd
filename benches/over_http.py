"""Runs one benchmark or trial of the service, on loopback."""

import asyncio
import sys

from service import limits, memory, overload, packs, proxy, race, replicas, sharing, sizing, soak, speed, wide

NAMES = {
    "speed": speed.run,
    "sizing": sizing.run,
    "packs": packs.run,
    "wide": wide.run,
    "race": race.run,
    "sharing": sharing.run,
    "memory": memory.run,
    "limits": limits.run,
    "overload": overload.searches,
    "hang-ups": overload.hang_ups,
    "bodies": overload.bodies,
    "proxy": proxy.run,
    "replicas": replicas.run,
    "soak": soak.run,
}

if __name__ == "__main__":
    if sys.argv[1] not in NAMES:
        sys.exit(f"There is no benchmark `{sys.argv[1]}`. See docs/benchmarks.md and CONTRIBUTING.md for their names.")
    asyncio.run(NAMES[sys.argv[1]]())
