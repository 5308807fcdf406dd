"""Runs nginx with the files of `deploy`, before replicas on loopback."""

import contextlib
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from report import ROOT

from .harness import Service, await_answer, free_port

SITE = (ROOT / "deploy/nginx.conf").read_text()
LIMITS = (ROOT / "deploy/nginx-limits.conf").read_text()


def configuration(port: int, replicas: list[Service], more: str) -> str:
    site = SITE.replace("listen 8080", f"listen 127.0.0.1:{port}")
    line = next(line for line in site.splitlines() if "flipflop:8080" in line)
    lines = (line.replace("flipflop:8080", f"127.0.0.1:{replica.port}") for replica in replicas)
    folders = "".join(f"{kind}_temp_path {kind};" for kind in ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"])
    site = site.replace(line, "".join(lines))
    return f"daemon off; pid pid; error_log errors; events {{}} http {{ access_log off; {folders}\n{site}{more} }}"


@contextlib.contextmanager
def proxy(replicas: list[Service], more: str = "") -> Iterator[str]:
    """Gives the proxy's URL. `more` is further configuration."""
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        Path(folder, "nginx.conf").write_text(configuration(port, replicas, more))
        with subprocess.Popen(["nginx", "-p", folder, "-e", "errors", "-c", "nginx.conf"]) as nginx:
            try:
                await_answer(port)
                yield f"http://127.0.0.1:{port}"
            finally:
                nginx.terminate()
