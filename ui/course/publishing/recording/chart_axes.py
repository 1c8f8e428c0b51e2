"""One axis of a simple chart: its range, its ticks, and where a value lies on the drawing."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from pandas import isna

from ui.course.publishing.recording.chart_text import formatted, plain

_PADDING = 0.05
_TICKS = 5


class Axis:
    """Positions run from 0 to 1 over the drawing. A log axis holds its values as logarithms."""

    def __init__(self, settings: Any, is_across: bool) -> None:
        self.settings, self.is_across = settings, is_across
        self.is_log = settings.type == "log"
        self.categories: dict[str, int] = {}
        self.domain = settings.domain or (0, 1)
        self._low, self._high = math.inf, -math.inf

    def values(self, data: Iterable[Any]) -> np.ndarray:
        """Convert data to the axis's own units."""
        numbers = np.array([self._number(value) for value in data], float)
        with np.errstate(divide="ignore", invalid="ignore"):
            return np.log10(numbers) if self.is_log else numbers

    def include(self, values: np.ndarray) -> np.ndarray:
        """Widen the automatic range to hold these values, and return them."""
        finite = values[np.isfinite(values)]
        self._low, self._high = finite.min(initial=self._low), finite.max(initial=self._high)
        return values

    @property
    def range(self) -> tuple[float, float]:
        if self.settings.range and None not in self.settings.range:
            return self.settings.range
        low, high = (self._low, self._high) if self._low <= self._high else (0, 1)
        low = min(low, 0) if self.settings.rangemode == "tozero" else low
        padding = _PADDING * (high - low) or 0.5
        ends = low - padding, high + padding
        return ends[::-1] if self.settings.autorange == "reversed" else ends

    def positions(self, values: Sequence[float] | np.ndarray) -> list[float | None]:
        (start, end), (first, last) = self.range, self.domain
        shares = first + (np.asarray(values, float) - start) / (end - start or 1) * (last - first)
        return [share if math.isfinite(share) else None for share in shares.round(4).tolist()]

    def to_json(self) -> dict[str, Any]:
        settings = self.settings
        is_hidden = settings.visible is False or settings.showticklabels is False
        low, high = sorted(self.range)
        ticks = [] if is_hidden else [tick for tick in self._ticks() if low <= tick[0] <= high]
        return {
            "side": settings.side or ("bottom" if self.is_across else "left"),
            "title": plain(settings.title.text),
            "middle": sum(self.domain) / 2,
            "ticks": self.positions([value for value, _ in ticks]),
            "labels": [text for _, text in ticks],
            "grid": not self.is_across if settings.showgrid is None else settings.showgrid,
            "numeric": settings.ticktext is None and not self.categories,
        }

    def _number(self, value: Any) -> float:
        if isinstance(value, str):
            return self.categories.setdefault(value, len(self.categories))
        return math.nan if isna(value) else float(value)

    def _ticks(self) -> list[tuple[float, str]]:
        settings = self.settings
        if settings.tickvals is not None:
            texts = settings.tickvals if settings.ticktext is None else settings.ticktext
            labels = [formatted(text, settings.tickformat) for text in texts]
            return list(zip(self.values(settings.tickvals), labels, strict=False))
        if self.categories:
            return [(place, plain(name)) for name, place in self.categories.items()]
        numbers = self._round_numbers()
        labels = [formatted(number, settings.tickformat) for number in numbers]
        return list(zip(self.values(numbers), labels, strict=True))

    def _round_numbers(self) -> list[float]:
        low, high = sorted(self.range)
        if self.is_log and high - low > 0.7:
            multiples = (1,) if high - low > 2.5 else (1, 2, 5)
            powers = range(math.floor(low), math.ceil(high) + 1)
            return [multiple * 10.0**power for power in powers for multiple in multiples]
        low, high = (10**low, 10**high) if self.is_log else (low, high)
        least = max((high - low) / (_TICKS + 1), 1 if self.settings.dtick == 1 else 1e-12)
        power = 10.0 ** math.floor(math.log10(least))
        step = next(multiple * power for multiple in (1, 2, 5, 10) if multiple * power >= least)
        return [n * step for n in range(math.ceil(low / step), math.floor(high / step) + 1)]
