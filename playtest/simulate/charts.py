"""Where the marks of a plot go, in per cent of its width and height. Templates draw them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import ceil, floor, log10
from typing import NamedTuple

_MOST_BINS = 40


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    step: float

    @classmethod
    def over(cls, values: Iterable[float | None], least_step: float = 0) -> "Scale":
        """With round ends that take in these values."""
        known = [value for value in values if value is not None] or [0]
        low, high = min(known), max(known)
        if high - low < 1e-9:
            high = low + (abs(low) / 10 or 1)
        rough = max((high - low) / 4, least_step)
        power = 10.0 ** floor(log10(rough))
        step = next(each * power for each in (1, 2, 5, 10) if each * power >= rough)
        return cls(floor(low / step + 1e-9) * step, ceil(high / step - 1e-9) * step, step)

    def at(self, value: float) -> float:
        return round(100 * (value - self.low) / (self.high - self.low), 2)

    def ticks(self, unit: str = "number") -> list[tuple[float, str]]:
        times, mark = (100, "%") if unit == "rate" else (1, "")
        digits = max(0, -floor(log10(self.step * times) + 1e-9))
        values = (
            self.low + n * self.step for n in range(round((self.high - self.low) / self.step) + 1)
        )
        return [(self.at(value), f"{value * times:z,.{digits}f}{mark}") for value in values]


def scale_for(estimates: Iterable[Mapping[str, float | None]], *also: float | None) -> Scale:
    ends = [each[key] for each in estimates for key in ("value", "low", "high")]
    return Scale.over([*ends, *also])


class Bin(NamedTuple):
    start: float
    width: float
    share: float
    label: str


class Histogram(NamedTuple):
    bins: list[Bin]
    across: list[tuple[float, str]]
    up: Scale


def histogram(counts: Mapping[int, int]) -> Histogram:
    least, most, total = min(counts), max(counts), sum(counts.values())
    size = ceil((most - least + 1) / _MOST_BINS)
    shares = [0.0] * ((most - least) // size + 1)
    for value, times in counts.items():
        shares[(value - least) // size] += times / total
    across = Scale(least - 0.5, least - 0.5 + size * len(shares), size)
    bins = []
    for index, share in enumerate(shares):
        first = least + index * size
        label = f"{first:,}" if size == 1 else f"{first:,} to {first + size - 1:,}"
        bins.append(Bin(across.at(first - 0.5), round(100 / len(shares), 2), share, label))
    step = round(Scale.over([least, least + (most - least) * 0.6], least_step=1).step)
    marks = range(-(-least // step) * step, most + 1, step)
    return Histogram(bins, [(across.at(n), f"{n:,}") for n in marks], Scale.over([0, *shares]))
