"""Dates with month names, weekdays or clock words, in many languages, read by `dateparser`.

The library needs milliseconds for one cell, which is minutes for a large table. So it reads one
example of each *pattern*, a cell with its numbers blanked, such as "Monday, #. März @ #:#". The
example shows what each number means, and that holds for all the cells with the pattern.
"""

from __future__ import annotations

import re
import threading
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from importlib import import_module
from typing import NamedTuple

import numpy as np

FIELDS = np.dtype(
    [(name, np.int64) for name in ("year", "month", "day", "hour", "minute", "second")]
    # `either_order`: day and month are numbers ahead of the year, and were taken day first.
    + [(name, bool) for name in ("found", "has_day", "short_year", "either_order")]
)
_LANGUAGES = (
    "en de fr es it pt nl ru ar hi zh ja ko tr pl cs sv da nb fi id ca hu ro uk el he fa th vi "
    "sk bg sr hr sl lt lv et bn ur"
)
_CYCLES = (
    "january february march april may june july august september october november december",
    "monday tuesday wednesday thursday friday saturday sunday",
)
_NUMBER = re.compile(r"\d+")
_YEAR, _SHORT = "\x01", "\x02"  # in a pattern: four digits, and one or two
_YEAR_FIRST = re.compile(f"^{_YEAR}|{_YEAR}[./-] ?{_SHORT}[./-]|[年년]|^[^{_YEAR}]*오[전후]")
_MONTH_AND_YEAR = re.compile(rf"[^\W\d]+\.?(?:-| ?['’]){_SHORT}")  # Nov-20, but not March 20
_EXAMPLE_YEAR = 2019
_LONGEST = 80
_MOST_MISSES = 25  # failed patterns before giving up, so a column of titles costs little
_lock = threading.Lock()  # dateparser changes shared settings while it parses


class _Layout(NamedTuple):
    places: dict[str, int]  # which of a cell's numbers is the year, the day, ...
    example: datetime
    twelve_hours: bool
    language: str


def read_written(cells: Sequence[str], language: str = "") -> np.ndarray:
    """The `FIELDS` of each cell. Where a month's name has two meanings, `language` decides."""
    rows_of = defaultdict(list)
    for row, cell in enumerate(cells):
        if len(cell) <= _LONGEST:
            rows_of[_NUMBER.sub(_blank, cell)].append(row)
    fields, misses = np.zeros(len(cells), FIELDS), 0
    languages = _LANGUAGES.split()
    language = language if language in languages else "en"
    for pattern in sorted(filter(_may_be_a_date, rows_of), key=lambda p: -len(rows_of[p])):
        layout = _layout(pattern, (language,)) or _layout(pattern, tuple(languages))
        if layout:
            rows, language = rows_of[pattern], layout.language
            numbers = [_NUMBER.findall(cells[row]) for row in rows]
            fields[rows] = _fields(pattern, layout, numbers)
        misses += -1 if layout else 1
        if misses > _MOST_MISSES:
            break
    # Codes such as PRO-12 and PRO-13 would otherwise be Czech for December 2012 and 2013.
    bare = fields["short_year"] & ~fields["has_day"]
    if len(np.unique(fields["month"][bare])) == 1 and bare.sum() > 1:
        fields["found"] &= ~bare
    return fields


def calendar_order(names: Sequence[str]) -> list[int] | None:
    """Return each name's index in the year or week, if all are such names in one language."""
    for language in _LANGUAGES.split():
        words = import_module(f"dateparser.data.date_translation_data.{language}").info
        for cycle in _CYCLES:
            places = {word: n for n, key in enumerate(cycle.split()) for word in words[key]}
            found = [places.get(name.lower().rstrip("."), -1) for name in names]
            if -1 not in found:
                return found
    return None


def _blank(number: re.Match[str]) -> str:
    return {1: _SHORT, 2: _SHORT, 4: _YEAR}.get(len(number[0]), "0")


def _may_be_a_date(pattern: str) -> bool:
    years, others = pattern.count(_YEAR), pattern.count(_SHORT)
    if "0" in pattern or years > 1 or years + others > 6:
        return False
    return years == 1 or others > 1 or bool(_MONTH_AND_YEAR.fullmatch(pattern))


@lru_cache(maxsize=4096)
def _layout(pattern: str, languages: tuple[str, ...]) -> _Layout | None:
    """Infer what each number in a pattern means. Return None if it is not clearly a date."""
    from dateparser.date import DateDataParser

    settings = {
        "PARSERS": ["absolute-time"],
        "REQUIRE_PARTS": ["month", "year"],
        "PREFER_DAY_OF_MONTH": "first",
        "DATE_ORDER": "YMD" if _YEAR_FIRST.search(pattern) else "DMY",
    }
    if _MONTH_AND_YEAR.fullmatch(pattern):
        pattern = re.sub(f"[-'’]{_SHORT}", f" {_YEAR}", pattern)
    blanks = re.findall(f"[{_YEAR}{_SHORT}]", pattern)
    # From 2 up, each number can be any field, and differs from the defaults of missing fields.
    numbers = [_EXAMPLE_YEAR if blank == _YEAR else n for n, blank in enumerate(blanks, 2)]

    def parse(numbers: list[int]) -> tuple[datetime | None, str]:
        written = iter(numbers)
        example = re.sub(f"[{_YEAR}{_SHORT}]", lambda _: f"{next(written):02}", pattern)
        with _lock, suppress(ValueError, OverflowError):
            parser = DateDataParser(list(languages), use_given_order=True, settings=settings)
            found = parser.get_date_data(example)
            return found.date_obj, found.locale
        return None, ""

    date, language = parse(numbers)
    if date is None:
        return None
    left = {number: place for place, number in enumerate(numbers)}
    values = {
        "year": date.year if _YEAR in blanks else date.year % 100,
        "day": date.day,
        "hour": date.hour % 12,
        "minute": date.minute,
        "second": date.second,
        "month": date.month,  # last, because a month's name can equal another field's number
    }
    places = {name: left.pop(value) for name, value in values.items() if value in left}
    if left or "year" not in places or ("hour" in places and "day" not in places):
        return None
    if _YEAR not in blanks and not _is_short_date(pattern, places):
        return None
    twelve_hours = date.hour >= 12
    if "hour" in places and not twelve_hours:
        numbers[places["hour"]] = 12
        midnight = parse(numbers)[0]
        twelve_hours = midnight is not None and midnight.hour == 0
    return _Layout(places, date, twelve_hours, language)


def _is_short_date(pattern: str, places: dict[str, int]) -> bool:
    """Whether a pattern with no four-digit year is a date, unlike 7.5/10 or May 10-12."""
    if "month" in places:
        return "day" in places and bool(re.search(rf"{_SHORT}([./-]) ?{_SHORT}\1|[月월]", pattern))
    return "day" in places and not re.search(f"{_SHORT} ?[-–/] ?{_SHORT}", pattern)


def _fields(pattern: str, layout: _Layout, written: list[list[str]]) -> np.ndarray:
    numbers = np.array([list(map(int, cell)) for cell in written])
    fields, places = np.zeros(len(numbers), FIELDS), layout.places
    for name in ("year", "month", "day", "hour", "minute", "second"):
        fields[name] = numbers[:, places[name]] if name in places else getattr(layout.example, name)
    if layout.twelve_hours:
        hours = fields["hour"]
        fields["hour"] = np.where(hours > 12, hours, hours % 12 + layout.example.hour // 12 * 12)
    fields["found"] = [len(cell[places["year"]]) > 1 for cell in written]  # 1.2.3 is no date
    fields["has_day"] = "day" in places
    fields["short_year"] = _YEAR not in pattern
    fields["either_order"] = {"day", "month"} <= places.keys() and places["day"] < places["year"]
    return fields
