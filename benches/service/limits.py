"""No request runs well past its time or the memory budget, and none is a 500."""

import contextlib
import http.client
import json
from collections import Counter
from dataclasses import dataclass

from .harness import Service
from .near_limits import Request, requests

TIMEOUT_MS = 200
BUDGETS_MIB = [32, 256]
# Writing an answer may pass the deadline. So may reading one puzzle, which takes time in proportion to its text.
SPARE_SECONDS = 0.5
SPARE_SECONDS_FOR_EACH_MB = 0.1
# The program's own code and stacks are outside the budget.
SPARE_MIB = 24
# Any other refusal would mean that the request never reached the work that it is meant to try.
FAIR_ENDINGS = ["answered", "memory", "not_generated"]


@dataclass
class Cost:
    label: str
    ending: str
    is_expected: bool
    body_mb: float
    seconds_over: float
    mib_over: float

    def is_within_limits(self) -> bool:
        spare_seconds = SPARE_SECONDS + SPARE_SECONDS_FOR_EACH_MB * self.body_mb
        return self.is_expected and self.seconds_over < spare_seconds and self.mib_over < SPARE_MIB


def send(service: Service, request: Request) -> str:
    """Reads the whole answer, and gives `answered`, or else the code of its problem."""
    connection = http.client.HTTPConnection("127.0.0.1", service.port, timeout=60)
    with contextlib.closing(connection):
        path = f"/v1/{request.route}?timeout_ms={TIMEOUT_MS}"
        # A body that cannot fit the budget is refused before it has all been sent.
        with contextlib.suppress(BrokenPipeError, ConnectionResetError):
            connection.request("POST", path, request.encoded(), {"accept": request.accept})
        response = connection.getresponse()
        answer = response.read()
    # A stream has sent its status before it can fail, so its problem is its last line.
    last_line = answer.rstrip().rpartition(b"\n")[2]
    if response.status == 200 and not last_line.startswith(b'{"error"'):
        return "answered"
    parsed = json.loads(last_line)
    problem = parsed.get("error", parsed)
    is_memory = "--memory-budget-mb" in problem["detail"]
    return "memory" if is_memory else str(problem["code"])


def measure(request: Request, budget_mib: int) -> Cost:
    """Each request has a process of its own, so that the peak of memory is its own too."""
    flags = ["--threads", "1", "--memory-budget-mb", str(budget_mib), "--max-analyze-ms", str(TIMEOUT_MS)]
    with Service(*flags) as service:
        seconds_before = service.cpu_seconds()
        ending = send(service, request)
        seconds = service.cpu_seconds() - seconds_before
        peak_mib = service.megabytes("VmHWM") * 1e6 / 2**20
    return Cost(
        label=f"{request.route} as {request.accept}, {request.name}, in {budget_mib} MiB",
        ending=ending,
        is_expected=ending in FAIR_ENDINGS or ending in request.refusals,
        body_mb=len(request.encoded()) / 1e6,
        seconds_over=seconds - request.timeouts * TIMEOUT_MS / 1000,
        mib_over=peak_mib - budget_mib,
    )


async def run() -> None:
    costs = [measure(request, budget_mib) for request in requests() for budget_mib in BUDGETS_MIB]
    slowest = max(costs, key=lambda cost: cost.seconds_over)
    slowest_small = max((cost for cost in costs if cost.body_mb < 1), key=lambda cost: cost.seconds_over)
    largest = max(costs, key=lambda cost: cost.mib_over)
    print(f"{len(costs)} requests: {dict(Counter(cost.ending for cost in costs))}")
    print(f"The most CPU time past the timeout is {slowest.seconds_over:.2f} s: {slowest.label}")
    print(f"With a body below 1 MB it is {slowest_small.seconds_over:.2f} s: {slowest_small.label}")
    print(f"The most memory past the budget is {largest.mib_over:.0f} MiB: {largest.label}")
    failures = [cost for cost in costs if not cost.is_within_limits()]
    for failure in failures:
        print(failure)
    assert not failures
