"""Prints figures as Markdown."""

from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def show(seconds: float | None) -> str:
    if seconds is None:
        return ""
    scale, unit = next((pair for pair in [(1, "s"), (1e3, "ms"), (1e6, "µs")] if seconds * pair[0] >= 1), (1e9, "ns"))
    value = seconds * scale
    return f"{value:.{2 if value < 10 else int(value < 100)}f} {unit}"


def verdict(met: bool) -> str:
    return "met" if met else "**missed**"


def table(head: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    for row in [head, ["---"] * len(head), *rows]:
        print("|", " | ".join(map(str, row)), "|")
    print()
