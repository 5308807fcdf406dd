"""Starts the release binary, and reads what it uses."""

import contextlib
import http.client
import json
import os
import re
import socket
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import aiohttp
from report import ROOT

Json = dict[str, Any]
# PROGRAM may name another build, such as the image's static binary.
PROGRAM = os.environ.get("PROGRAM", str(ROOT / "target/release/flipflop"))
SMALL: Json = {"board": ["101100", "011010", "110011", "001101", "100110", "010011"]}


def dark(n: int) -> Json:
    return {"board": ["0" * n] * n}


# A search that runs until its caller hangs up.
ENDLESS: Json = {**dark(123), "timeout_ms": 60_000}


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def session() -> aiohttp.ClientSession:
    connector = aiohttp.TCPConnector(limit=0, keepalive_timeout=5)
    return aiohttp.ClientSession(connector=connector, headers={"accept-encoding": "identity"})


def await_answer(port: int) -> None:
    deadline = time.monotonic() + 10
    while True:
        connection = http.client.HTTPConnection("127.0.0.1", port)
        try:
            connection.request("POST", "/v1/solve", json.dumps(SMALL))
            assert json.load(connection.getresponse())["status"] == "optimal"
            return
        except ConnectionError:
            assert time.monotonic() < deadline, "nothing answers"
            time.sleep(0.0005)
        finally:
            connection.close()


class Service:
    """It logs as it does by default, to nowhere."""

    def __init__(self, *flags: str, port: int | None = None, program: str = PROGRAM) -> None:
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        command = [program, "--port", str(self.port), *flags]
        self.process = subprocess.Popen(command, stderr=subprocess.DEVNULL)
        await_answer(self.port)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        self.process.terminate()
        assert self.process.wait() == 0, "it stops cleanly"

    def megabytes(self, field: str = "VmRSS") -> float:
        """Resident memory now, or with `VmHWM` at its peak."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split(f"{field}:")[1].split()[0]) * 1024 / 1e6

    def cpu_seconds(self) -> float:
        """Without the allocator's own thread, which hands memory back to the system."""
        allocator_ns = 0
        for thread in Path(f"/proc/{self.process.pid}/task").iterdir():
            with contextlib.suppress(FileNotFoundError, ProcessLookupError):
                if (thread / "comm").read_text().startswith("allocator"):
                    allocator_ns += int((thread / "schedstat").read_text().split()[0])
        # The process's CPU clock, as clock_getcpuclockid(3) names it on Linux.
        return time.clock_gettime((~self.process.pid << 3) | 2) - allocator_ns / 1e9


@dataclass
class Load:
    per_second: float
    requests: int
    failures: int


def wrk(url: str, body: Json | None, seconds: int, connections: int = 64) -> Load:
    with tempfile.NamedTemporaryFile("w", suffix=".lua") as script:
        script.write(f"wrk.method = 'POST'\nwrk.body = '{json.dumps(body)}'\n" if body else "")
        script.flush()
        threads = max(1, len(os.sched_getaffinity(0)) // 2)
        options = [f"-t{min(threads, connections)}", f"-c{connections}", f"-d{seconds}", "--timeout=10"]
        text = subprocess.check_output(["wrk", *options, "-s", script.name, url], text=True)
    errors = "".join(re.findall(r"(?:Socket errors|3xx responses):(.*)", text))
    return Load(
        per_second=float(text.split("Requests/sec:")[1].split()[0]),
        requests=int(text.split(" requests in")[0].split()[-1]),
        failures=sum(map(int, re.findall(r"\d+", errors))),
    )
