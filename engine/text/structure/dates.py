"""Dates in their usual spellings. A time is taken as the clock showed it, whatever its zone."""

from __future__ import annotations

import re
import warnings
from collections.abc import Sequence
from datetime import datetime
from functools import cache

import numpy as np

_NUMERIC = re.compile(r"(?<![\d:./-])(\d\d?)([./-]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?![\d:])[.,]?")
_ZONE = re.compile(
    r"(?<=\d:\d\d)([:.\d]*(?: ?[AP]M)?) ?(?:Z|[A-Z]{1,3}[TC])?(?: ?[+-]\d\d:?\d*)?\b"
)
_REWRITES = [
    (re.compile(r"(\d{4}) ?[年년] ?(\d\d?) ?[月월] ?(\d\d?) ?[日일]"), r"\1-\2-\3 "),
    (re.compile(r"(\d{4}) ?[年년] ?(\d\d?) ?[月월]"), r"\1-\2"),
    (re.compile(r"^(\d\d?)[./-](\d{4})$"), r"\2-\1"),
    (re.compile(r"^(Q[1-4])[ /-]?(\d{4})$"), r"\2\1"),
    (re.compile(r"(?<=\d)(?:st|nd|rd|th|er)\b| (?:de|del|of|at|um|à|г\.|года)(?= |$)| Uhr"), ""),
    (re.compile(r" ?\(.*\)$"), ""),
]
_WORD = re.compile(r"[^\W\d_]{3,}\.?")
_HAS_YEAR = re.compile(r"(?<!\d)[12]\d{3}(?!\d)|\d\d?[ -][A-Za-z]{3,9}[ -]\d\d\b|\d, \d\d\b")
_LOCALES = "en de fr es it pt nl sv da nb pl cs ro tr id ca hu fi ru uk el"
_NAMES_A_TIME = re.compile(
    r"date|time|created|posted|published|updated|utc|epoch|day|dat[ua]|fecha|^ts$|_at$", re.I
)
_NAMES_A_YEAR = re.compile(r"year|yr|jahr|ann[eéo]|año|ano\b|jaar|år|rok|год|年", re.I)
_MOST_FORMATS = 8


def read_dates(
    spellings: Sequence[str], day_first: bool, only_order: bool = False
) -> tuple[np.ndarray, bool | None]:
    """The dates, NaT where there is none; and `day_first` again if they do not settle it."""
    import pandas as pd
    from pandas.tseries.api import guess_datetime_format

    pairs = [(int(m[1]), int(m[3])) for m in map(_NUMERIC.search, spellings) if m]
    votes = sum(a > 12 >= b for a, b in pairs), sum(b > 12 >= a for a, b in pairs)
    unsure = day_first if not any(votes) and any(a != b for a, b in pairs) else None
    if any(votes):
        day_first = votes[0] >= votes[1]
    dates = np.full(len(spellings), "NaT", "datetime64[s]")
    if only_order:
        return dates, unsure
    cells = pd.Series([_plain(cell, day_first) for cell in spellings], dtype=object)
    cells, form = cells[cells != ""], "ISO8601"
    with warnings.catch_warnings(action="ignore"):
        for tries_left in reversed(range(_MOST_FORMATS)):
            read = pd.to_datetime(cells, format=form, errors="coerce", utc=True).dt.tz_localize(
                None
            )
            dates[cells.index] = read.to_numpy("datetime64[s]")
            cells = cells[read.isna()]
            if cells.empty or form == "mixed":
                break
            # "mixed" reads cell by cell, fifty times slower than one format does.
            guess = guess_datetime_format(cells.iloc[0]) if tries_left > 1 else None
            form = guess if guess and guess != form else "mixed"
    dates[dates < np.datetime64("1000")] = "NaT"  # a missing year is read as year 1
    return dates, unsure


def dates_from_numbers(numbers: np.ndarray, name: str) -> np.ndarray | None:
    """Years, 20010320, and under a name such as "created", Unix times or a spreadsheet's days."""
    known = ~np.isnan(numbers) & (numbers != 0)
    if not known.any():
        return None
    values, timely = numbers[known], _NAMES_A_TIME.search(name)
    low, high, whole = values.min(), values.max(), not (values % 1).any()
    earliest = 1000 if timely or _NAMES_A_YEAR.search(name) else 1700
    dates = np.full(len(numbers), "NaT", "datetime64[s]")
    if whole and earliest <= low and high <= 2100:
        dates[known] = (values - 1970).astype(np.int64).astype("datetime64[Y]")
    elif whole and low > 1500_00_00 and high < 2100_00_00:
        written = [f"{v // 10000}-{v // 100 % 100}-{v % 100}" for v in values.astype(int).tolist()]
        dates[known] = read_dates(written, False)[0]
    elif timely and low > 1e8 and high < 5e12:
        dates[known] = (values / (1000 if low > 1e11 else 1)).astype(np.int64)
    elif "date" in name.lower() and low > 20_000 and high < 60_000:
        dates[known] = ((values - 25_569) * 86_400).astype(np.int64)
    return dates if np.isnat(dates[known]).mean() < 0.1 else None


def resolution(dates: np.ndarray) -> str:
    """The largest of NumPy's units of which every date is a whole number."""
    return next(u for u in "YMDms" if (dates.astype(f"datetime64[{u}]") == dates).all())


def date_labels(dates: np.ndarray) -> list[str]:
    written = np.datetime_as_string(dates.astype(f"datetime64[{resolution(dates)}]"))
    return [label.replace("T", " ") for label in written.tolist()]


def _plain(cell: str, day_first: bool) -> str:
    """The cell as pandas reads it rightly, or nothing if it has no year."""
    if len(cell) > 60:
        return ""
    cell = _ZONE.sub(r"\1", " ".join(cell.split())) if ":" in cell else cell
    if cell[4:5] == "-" == cell[7:8] and cell[:4].isdigit():
        return cell
    if match := _NUMERIC.search(cell):
        day, month = (match[1], match[3]) if day_first else (match[3], match[1])
        century = "" if len(match[4]) == 4 else "20" if int(match[4]) < 50 else "19"
        clock = re.search(r"\d\d?:\d\d.*", cell[: match.start()] + cell[match.end() :])
        day, month = (month, day) if int(month) > 12 else (day, month)
        return f"{century}{match[4]}-{month:0>2}-{day:0>2} {clock[0] if clock else ''}".strip(" ,")
    if not _HAS_YEAR.search(cell):
        return ""
    for pattern, replacement in _REWRITES:
        cell = pattern.sub(replacement, cell)
    return _WORD.sub(lambda word: _months().get(word[0].lower().rstrip("."), word[0]), cell).strip()


@cache
def _months() -> dict[str, str]:
    """The months' names in other languages, with English ones for them."""
    from icu4py.messageformat import MessageFormat

    def names(locale: str, pattern: str) -> list[str]:
        form = MessageFormat(f"{{day,date,{pattern}}}", locale)
        return [form.format({"day": datetime(2000, month, 15)}) for month in range(1, 13)]

    english = names("en", "MMM")
    return {
        name.lower().removeprefix("de ").rstrip("."): month
        for locale in reversed(_LOCALES.split())
        for pattern in ("MMM", "MMMM", "LLLL")
        for name, month in zip(names(locale, pattern), english, strict=True)
    }
