"""Two replicas behind nginx with deploy/nginx.conf, restarted in turn under load."""

import asyncio
import tempfile
from pathlib import Path

from report import ROOT

from .harness import SMALL, Service, await_answer, dark, free_port, wrk


def configuration(port: int, replicas: list[Service]) -> str:
    site = (ROOT / "deploy/nginx.conf").read_text().replace("listen 8080", f"listen 127.0.0.1:{port}")
    line = next(line for line in site.splitlines() if "flipflop:8080" in line)
    lines = (line.replace("flipflop:8080", f"127.0.0.1:{replica.port}") for replica in replicas)
    folders = "".join(f"{kind}_temp_path {kind};" for kind in ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"])
    site = site.replace(line, "".join(lines))
    return f"daemon off; pid pid; error_log errors; events {{}} http {{ access_log off; {folders}\n{site} }}"


async def run() -> None:
    replicas, port, restarts = [Service(), Service()], free_port(), 0
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        Path(folder, "nginx.conf").write_text(configuration(port, replicas))
        nginx = await asyncio.create_subprocess_exec("nginx", "-p", folder, "-e", "errors", "-c", "nginx.conf")
        try:
            await_answer(port)
            url = f"http://127.0.0.1:{port}/v1/solve"
            kinds = [(SMALL, 32), ({**dark(123), "timeout_ms": 500}, 2)]
            loads = asyncio.gather(*(asyncio.to_thread(wrk, url, body, 30, width) for body, width in kinds))
            while not (await asyncio.wait([loads], timeout=2))[0]:
                old = replicas[restarts % 2]
                old.stop()
                replicas[restarts % 2] = Service(port=old.port)
                restarts += 1
        finally:
            nginx.terminate()
            await nginx.wait()
            for replica in replicas:
                replica.stop()
    small, long = await loads
    failures = small.failures + long.failures
    print(f"{restarts} restarts, {small.requests:,} small solves and {long.requests} searches: {failures} failed")
    assert failures == 0 and restarts >= 4 and small.requests and long.requests
