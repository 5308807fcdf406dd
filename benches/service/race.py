"""The summaries of thirty-board races."""

from report import show, table

from .harness import Json, Service, session


def row(summary: Json) -> list[object]:
    outcomes = ", ".join(f"{count} `{name}`" for name, count in summary["outcomes"].items() if count)
    moves = [summary[field] for field in ["mean_moves", "mean_moves_with_fallbacks"]]
    times = [show(summary["time"][field] / 1e6) for field in ["mean_us", "cpu_us"]]
    return [f"`{summary['algorithm']}`", outcomes, *(f"{mean:.1f}" if mean else "" for mean in moves), *times]


async def run() -> None:
    with Service() as service:
        async with session() as client:
            for side, improved in [(4, False), (6, False), (6, True)]:
                request = {"rows": side, "cols": side, "improved": improved, "seed": 1}
                answer = await (await client.post(f"{service.url}/v1/analyze", json=request)).json()
                title = f"{side}×{side}{' improved' * improved}"
                head = [title, "Outcomes", "Mean moves", "With fallbacks", "Mean time", "CPU"]
                table(head, [row(summary) for summary in answer["summary"]])
