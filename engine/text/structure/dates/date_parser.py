"""Parsing a column of dates. Times are read as local clock times, and time zones are ignored."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.text.structure.dates.named_periods import full_years, read_named
from engine.text.structure.dates.written_dates import read_written

# Fractions of a second, zone offsets and a closing remark such as "(PST)" are not read.
_AFTER_THE_CLOCK = re.compile(
    r"(?<=\d:\d\d)(?:[.,]\d+)?(?:Z|[+-]\d\d(?::?\d\d)?)?(?![\d:])"
    r"|(?: ?(?:GMT|UTC) ?| )[+\u2212-]\d\d?(?::?\d\d)?(?![\d./:-])| \(.*\)$|[\u200e\u200f\u061c]"
)
_ZONE_NAME = re.compile(r"(?<=[\dMm.])(?: [A-Z]{3,5}|[ \[][A-Z]\w+/[A-Za-z_/]+\]?)$")
_DOTTED_CLOCK = re.compile(r"(?<=[\d,a-z.] )(\d\d?)\.(\d\d)\.(\d\d)$")
_SPACED_AM_PM = re.compile(r"(?<=\b[ap]\.) (?=m\.)")
_ISO = re.compile(r"[12]\d{3}(-?)\d\d\1\d\d(?:[T ][\d:]+Z?)?", re.ASCII)
_SERIAL = re.compile(r"[1-5]\d{4}(?:\.\d+)?")
_NAMES_A_TIME = re.compile(
    r"date|time|created|posted|published|updated|utc|epoch|day|dat[ua]|fecha|^ts$|_at$", re.I
)
_NAMES_A_YEAR = re.compile(r"year|yr|jahr|ann[eéo]|año|ano\b|jaar|år|rok|год|年", re.I)
_LENGTHS = ("", "day", "week", "month", "quarter", "year", "decade")
_CLEAR_MAJORITY = 0.9  # of the unambiguous dates must agree on the order of day and month


class Dates(NamedTuple):
    values: np.ndarray  # datetime64[s]; NaT where a cell holds no date
    day_first: bool | None  # what was assumed, if some file's dates can be read both ways
    precision: str  # the shortest period that 95% of the dates are exact enough for, if known


def read_dates(
    cells: Sequence[str],
    day_first: bool | None = None,
    files: Sequence[str] | None = None,
    language: str = "",
) -> Dates:
    """Parse dates. `files` names each cell's file, as the order of day and month can vary by file.

    `day_first` applies to the files whose dates are all ambiguous.
    """
    import pandas as pd

    origins = pd.factorize(np.array(files, object))[0] if files else np.zeros(len(cells), int)
    written, distinct = pd.factorize(np.array(cells, object))
    plain = np.array([_plain(cell) for cell in distinct], object)
    values, lengths = np.full(len(plain), "NaT", "datetime64[s]"), np.zeros(len(plain), int)

    iso = np.array([bool(_ISO.fullmatch(cell)) for cell in plain], bool)
    read = pd.to_datetime(plain[iso], format="ISO8601", errors="coerce", utc=True)
    values[iso] = read.tz_localize(None).to_numpy("datetime64[s]")
    for row, (start, length) in read_named(plain.tolist()).items():
        values[row], lengths[row] = start, _LENGTHS.index(length)
    serial = [row for row in np.flatnonzero(np.isnat(values)) if _SERIAL.fullmatch(plain[row])]
    values[serial] = _from_serials(np.array([float(cell) for cell in plain[serial]]))

    fields = read_written(np.where(np.isnat(values) & ~iso, plain, "").tolist(), language)
    lengths[fields["found"] & ~fields["has_day"]] = _LENGTHS.index("month")
    values, lengths, fields = values[written], lengths[written], fields[written]
    _put_years_first(fields, origins, language in ("ja", "ko"))
    usual = language not in ("en", "") or any(re.match(r"\d\d?\. ?\d\d?\.", c) for c in plain[:200])
    assumed = _order_day_and_month(fields, origins, day_first, usual)
    values[fields["found"]] = _from_fields(fields[fields["found"]])
    lengths = lengths[~np.isnat(values)]
    precision = int(np.quantile(lengths, 0.95, method="higher")) if len(lengths) else 0
    return Dates(values, assumed, _LENGTHS[precision])


def dates_from_numbers(numbers: np.ndarray, name: str) -> np.ndarray | None:
    """Read years and 20010320, or Unix times and spreadsheet days if the name suggests dates."""
    known = ~np.isnan(numbers) & (numbers != 0)
    if not known.any():
        return None
    values, is_time_name = numbers[known], _NAMES_A_TIME.search(name)
    low, high, whole = values.min(), values.max(), not (values % 1).any()
    earliest = 1000 if is_time_name or _NAMES_A_YEAR.search(name) else 1700
    dates = np.full(len(numbers), "NaT", "datetime64[s]")
    if whole and earliest <= low and high <= 2100:
        dates[known] = (values - 1970).astype(np.int64).astype("datetime64[Y]")
    elif whole and low > 1500_00_00 and high < 2100_00_00:
        dates[known] = read_dates([f"{value:.0f}" for value in values]).values
    elif is_time_name and low > 1e8 and high < 5e12:
        dates[known] = (values / (1000 if low > 1e11 else 1)).astype(np.int64)
    elif "date" in name.lower() and low > 20_000 and high < 60_000:
        dates[known] = _from_serials(values)
    return dates if np.isnat(dates[known]).mean() < 0.1 else None


def resolution(dates: np.ndarray) -> str:
    """The largest of NumPy's units of which every date is a whole number."""
    return next(u for u in "YMDms" if (dates.astype(f"datetime64[{u}]") == dates).all())


def date_labels(dates: np.ndarray) -> list[str]:
    """Format dates in ISO 8601, which NumPy can parse."""
    written = np.datetime_as_string(dates.astype(f"datetime64[{resolution(dates)}]"))
    return [label.replace("T", " ") for label in written.tolist()]


def year_label(year: int) -> str:
    """Format a year. NumPy's year 0 is 1 BC."""
    if year < 1:
        return f"{1 - year} BC"
    return f"AD {year}" if year < 1000 else str(year)


def _plain(cell: str) -> str:
    # dateparser lacks Taiwan's word for the early morning, and takes Japan's Monday for a month.
    cell = (
        _SPACED_AM_PM.sub("", " ".join(cell.split())).replace("清晨", "上午").replace("月曜日", "")
    )
    if len(cell) > 16 and cell[-3] == "." and sum(map(str.isdigit, cell)) > 8:
        cell = _DOTTED_CLOCK.sub(r"\1:\2:\3", cell)
    return _AFTER_THE_CLOCK.sub("", _ZONE_NAME.sub("", cell) if ":" in cell else cell)


def _from_serials(days: np.ndarray) -> np.ndarray:
    """Convert a spreadsheet's serial dates, in which day 25,569 is 1970-01-01."""
    return ((days - 25_569) * 86_400).round().astype(np.int64).astype("datetime64[s]")


def _put_years_first(fields: np.ndarray, origins: np.ndarray, usual: bool) -> None:
    """Read 21/03/14 as 2021 where that is `usual`, or a file's first number behaves as a year."""
    open_rows = np.flatnonzero(fields["either_order"] & fields["short_year"])
    open_rows = open_rows[np.argsort(origins[open_rows], kind="stable")]
    for rows in np.split(open_rows, np.flatnonzero(np.diff(origins[open_rows])) + 1):
        first, middle, last = (fields[name][rows] for name in ("day", "month", "year"))
        if not len(rows) or middle.max() > 12 or last.min() < 1 or last.max() > 31:
            continue
        steps = np.diff(first * 10_000 + middle * 100 + last)
        in_order = (steps >= 0).all() or (steps <= 0).all()
        # One date a year, such as 31/12/20 and 31/12/21, is in order both ways.
        is_log = len(set(middle)) > 1 or len(set(fields["hour"][rows])) > 1
        changes_slowly = in_order and is_log and len(set(last)) > 3 * len(set(first))
        if usual or first.max() > 31 or changes_slowly:
            fields["day"][rows], fields["year"][rows] = last, first
            fields["either_order"][rows] = False


def _order_day_and_month(
    fields: np.ndarray, origins: np.ndarray, day_first: bool | None, usual: bool
) -> bool | None:
    """Swap day and month where the month was written first. Returns any assumption made."""
    first, second, either = fields["day"].copy(), fields["month"].copy(), fields["either_order"]
    shows_day, shows_month = (
        either & (a > 12) & (b <= 12) for a, b in ((first, second), (second, first))
    )
    days, months = np.bincount(origins, shows_day), np.bincount(origins, shows_month)
    settled = (np.maximum(days, months) > _CLEAR_MAJORITY * (days + months))[origins]
    if day_first is None:
        day_first = usual if days.sum() == months.sum() else bool(days.sum() > months.sum())
    ambiguous = either & (first <= 12) & (second <= 12) & (first != second)
    swap = shows_month | (ambiguous & ~np.where(settled, (days > months)[origins], day_first))
    fields["day"][swap], fields["month"][swap] = second[swap], first[swap]
    return day_first if (ambiguous & ~settled).any() else None


def _from_fields(fields: np.ndarray) -> np.ndarray:
    """Build datetimes from the fields, with NaT for an impossible date or time."""
    years = np.where(fields["short_year"], full_years(fields["year"]), fields["year"])
    months = ((years - 1970) * 12 + fields["month"] - 1).astype("datetime64[M]")
    days = months.astype("datetime64[D]") + (fields["day"] - 1)
    valid = (days.astype("datetime64[M]") == months) & (years >= 1000) & (years < 2200)
    valid &= (fields["month"] >= 1) & (fields["month"] <= 12)
    valid &= (fields["hour"] <= 24) & (fields["minute"] < 60)
    seconds = fields["hour"] % 24 * 3600 + fields["minute"] * 60 + fields["second"]
    return np.where(valid, days.astype("datetime64[s]") + seconds, np.datetime64("NaT", "s"))
