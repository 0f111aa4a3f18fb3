"""The geometry of a line chart, for a template to draw as SVG."""

from collections.abc import Sequence
from dataclasses import dataclass

LEFT, RIGHT, TOP, BOTTOM = 56, 350, 12, 160


@dataclass(frozen=True)
class LineChart:
    lines: list[str]
    """The `points` of a polyline for each series."""
    marks: list[tuple[int, float]]
    """Values to label, each with its height."""


def line_chart(series: Sequence[Sequence[int]]) -> LineChart:
    values = [0, *(value for line in series for value in line)]
    low, high = min(values), max(values)

    def y(value: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (value - low) / (high - low or 1), 1)

    def points(line: Sequence[int]) -> str:
        step = (RIGHT - LEFT) / max(len(line) - 1, 1)
        return " ".join(f"{LEFT + i * step:.1f},{y(value)}" for i, value in enumerate(line))

    labelled = [0, *(value for value in (low, high) if abs(y(value) - y(0)) > 14)]
    return LineChart([points(line) for line in series], [(value, y(value)) for value in labelled])
