"""Dates grouped into days, months or years, and numbers into round ranges."""

import math
from dataclasses import replace

import numpy as np

from engine.analysis_registry import analysis
from engine.errors import InputError, require_choice
from engine.text.structure.column import Column
from engine.text.structure.dates.date_parser import resolution, year_label

# For each period: its NumPy unit, its length in that unit, and the offset of 1970 within it.
_STEPS = {
    "hour": ("h", 1, 0),
    "day": ("D", 1, 0),
    "week": ("D", 7, 3),
    "month": ("M", 1, 0),
    "quarter": ("M", 3, 0),
    "year": ("Y", 1, 0),
    "5 years": ("Y", 5, 0),
    "decade": ("Y", 10, 0),
    "century": ("Y", 100, 70),
}
PERIODS = tuple(_STEPS)
MAX_PERIODS = 20_000
_FINEST = {"Y": "year", "M": "month", "D": "day"}
_MOST_SHOWN, _MOST_OFFERED = 40, 400


@analysis(supporting=True)
def in_periods(column: Column, period: str | float | None = None) -> Column:
    """The column with a label for each period from the first to the last, even an empty one.

    `period` is one of `PERIODS` for dates, and a width for numbers. None chooses one. Other
    columns, and numbers with few values, are their own periods.

    >>> years = measures.column_named(engine.sample("sotu").corpus(), "year")
    >>> list(measures.in_periods(years, "decade").labels[:2])
    ['1790s', '1800s']
    """
    if column.values is None or not len(column.values) or column.period:
        return column
    if column.kind == "date":
        return _dates(column, column.values, str(period or usual_period(column)))
    if isinstance(period, str):
        widths = {name: step for name, (unit, step, _) in _STEPS.items() if unit == "Y"}
        if period not in widths:
            raise InputError(f"“{column.name}” holds numbers, so a period is a width such as 10.")
        period = widths[period]
    if period is None and len(column.values) <= _MOST_SHOWN:
        return column
    return _ranges(column, column.values, usual_width(column) if period is None else period)


def fitting_periods(column: Column) -> list[str]:
    """The periods that the dates are exact enough for, and that give a chart one can read."""
    assert column.values is not None
    finest = PERIODS.index(_FINEST.get(resolution(column.values), "hour"))
    finest = max(finest, PERIODS.index(column.precision or "hour"))
    spans = {p: np.ptp(_numbered(column.values[[0, -1]], p)) + 1 for p in PERIODS[finest:]}
    return [p for p, span in spans.items() if 1 < span <= _MOST_OFFERED] or [PERIODS[finest]]


def usual_period(column: Column) -> str:
    """The shortest period of which there are at most 40, and most of them with some documents."""
    assert column.values is not None
    fitting, dated = fitting_periods(column), column.values[column.codes[column.codes >= 0]]
    for period in fitting:
        numbers = np.sort(_numbered(dated, period))
        stray = len(numbers) // 100  # a few mistyped years do not set the scale
        span = numbers[-1 - stray] - numbers[stray] + 1
        if span <= _MOST_SHOWN and len(np.unique(numbers)) >= 0.6 * span:
            return period
    return fitting[-1]


def usual_width(column: Column) -> float:
    """1, 2 or 5 times a power of ten, such that most documents fall into a dozen ranges."""
    assert column.values is not None
    values = column.values[column.codes[column.codes >= 0]]
    spread = np.ptp(np.quantile(values, [0.02, 0.98])) or np.ptp(values) or 1
    finest = max(1e-9 * np.abs(values).max(), 1e-300 if (values % 1).any() else 1)  # for a float
    rough = max(spread / 15, np.ptp(values) / _MOST_OFFERED, finest)
    power = 10.0 ** math.floor(math.log10(rough))
    return next(power * step for step in (1, 2, 5, 10) if power * step >= rough)


def _numbered(dates: np.ndarray, period: str) -> np.ndarray:
    unit, step, offset = _STEPS[period]
    return (dates.astype(f"datetime64[{unit}]").astype(np.int64) + offset) // step


def _dates(column: Column, dates: np.ndarray, period: str) -> Column:
    require_choice("period", period, PERIODS)
    unit, step, offset = _STEPS[period]
    codes, numbers = _regrouped(column, _numbered(dates, period))
    starts = (numbers * step - offset).astype(f"datetime64[{unit}]")
    if unit == "Y":
        first, last = (_numbered(dates[[0, -1]], "year") + 1970).tolist()
        years = (starts.astype(np.int64) + 1970).tolist()
        labels = [_years_label(year, step, first, last) for year in years]
    else:
        labels = [_label(start, period) for start in np.datetime_as_string(starts).tolist()]
    return replace(
        column, codes=codes, labels=labels, values=starts.astype("datetime64[s]"), period=period
    )


def _label(start: str, period: str) -> str:
    match period:
        case "hour":
            return start.replace("T", " ") + ":00"
        case "week":
            return f"week of {start}"
        case "quarter":
            return f"{start[:-3]} Q{int(start[-2:]) // 3 + 1}"
    return start


def _years_label(start: int, length: int, first: int, last: int) -> str:
    """Label a range of years, clipped to the years from `first` to `last`."""
    if length == 10 and start >= 1000:
        return f"{start}s"
    ends = max(start, first), min(start + length - 1, last)
    return "–".join(map(year_label, dict.fromkeys(ends)))


def _ranges(column: Column, values: np.ndarray, width: float) -> Column:
    if not 0 < width < math.inf:
        raise InputError(f"The period must be a width above 0, but is {width}.")
    if not float(np.abs(values).max()) / width < 2**53:  # floats could not tell the ranges apart
        raise InputError(f"{width:g} is too narrow for “{column.name}”. Choose a longer period.")
    codes, numbers = _regrouped(column, np.floor(values / width + 1e-9))
    starts = numbers * float(width)
    if (values % 1).any() or width % 1 or np.abs(starts).max() + width > 2**53:
        labels = [f"{start:.10g} to under {start + width:.10g}" for start in starts]
    else:
        labels = [f"{s:.0f}" if width == 1 else f"{s:.0f} to {s + width - 1:.0f}" for s in starts]
    return replace(column, codes=codes, labels=labels, values=starts, period="range")


def _regrouped(column: Column, numbers: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Given each label's period number, return the units' new codes and all period numbers."""
    count = int(numbers[-1] - numbers[0]) + 1
    if count > MAX_PERIODS:
        raise InputError(
            f"“{column.name}” would have {count:,} periods, and the limit is {MAX_PERIODS:,}. "
            "Choose a longer period."
        )
    rows = np.r_[numbers - numbers[0], -1].astype(np.int64)
    return rows[column.codes], numbers[0] + np.arange(count)
