"""Parsing cells that name a period rather than a day: 2021 Q1, Q4 FY20, 2021-W01, 1990s, 63 BC."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date

import numpy as np

_YEAR = r"(?:FY ?|['’])?(?P<year>\d{4}|\d\d)"
_BC = r"B\.? ?C\.?(?:E\.?)?|v\. ?Chr\.|av\. ?J\.?-C\.?|a\. ?C\."
_AD = r"A\.? ?D\.?|C\.?E\.?|n\. ?Chr\.|ap\. ?J\.?-C\.?|d\. ?C\."
_FORMS = [
    (form, re.compile(pattern, re.IGNORECASE))
    for form, pattern in (
        ("year", r"(?:ca?\.? ?|circa )?\[?(?P<year>1\d{3}|20\d\d)(?:\.0)?\??\]?[年년]?"),
        ("year", r"FY ?(?P<year>\d{4}|\d\d)(?:[-–/]\d{2,4})?"),
        ("month or span", r"(?P<year>[12]\d{3}) ?[-–/] ?(?P<part>\d\d?|\d{4})"),
        ("month", r"(?P<year>[12]\d{3}) ?[年년] ?(?P<part>\d\d?) ?[月월]"),
        ("month", r"(?P<year>[12]\d{3})M(?P<part>\d\d?)"),
        ("quarter", rf"{_YEAR}[ /-]?Q(?P<part>[1-4])"),
        ("quarter", rf"Q(?P<part>[1-4])(?:[ /-]|(?=\D|\d{{4}})){_YEAR}"),
        ("quarter", rf"(?P<part>[1-4])Q[ /-]?{_YEAR}"),
        ("week", r"(?P<year>[12]\d{3})[ -]?W(?P<part>\d\d?)(?:-?(?P<day>[1-7]))?"),
        ("decade", r"(?:the )?(?P<year>[12]\d\d0)(?:['’]?s|er|年代)"),
        ("BC", rf"(?P<year>[1-9]\d{{0,3}}) ?(?:{_BC})"),
        ("AD", rf"(?P<year>[1-9]\d{{0,3}}) ?(?:{_AD})"),
        ("AD", r"A\.? ?D\.? ?(?P<year>[1-9]\d{0,3})"),
        ("early year", r"(?P<year>[1-9]\d{0,2})"),
    )
]
_LONGEST = 20


def read_named(cells: Sequence[str]) -> dict[int, tuple[np.datetime64, str]]:
    """Map each matching row to its period's start and length (one of `periods.PERIODS`).

    A fiscal year is taken as the calendar year of its name, and a school year as its first year.
    """
    matches = {
        row: found
        for row, cell in enumerate(cells)
        if len(cell) <= _LONGEST and (found := _match(cell))
    }
    pairs = [match for form, match in matches.values() if form == "month or span"]
    # 2008-09 is a school year if the others are too, and September if they are months.
    are_spans = all((int(m["year"]) + 1 - int(m["part"])) % 100 == 0 for m in pairs) and (
        len(pairs) > 1 or len(matches) == len(cells)
    )
    has_eras = any(form in ("BC", "AD") for form, _ in matches.values())
    periods = {}
    for row, (form, match) in matches.items():
        if form != "early year" or has_eras:
            with suppress(ValueError):  # such as week 60
                periods[row] = _period(form, match, are_spans)
    return periods


def full_years(short: np.ndarray) -> np.ndarray:
    """The latest years with these last two digits that do not lie in the future."""
    now = date.today().year
    return now - (now - short) % 100


def _match(cell: str) -> tuple[str, re.Match[str]] | None:
    return next(((form, m) for form, pattern in _FORMS if (m := pattern.fullmatch(cell))), None)


def _period(form: str, match: re.Match[str], are_spans: bool) -> tuple[np.datetime64, str]:
    year, part = int(match["year"]), int(match.groupdict().get("part", 0))
    if form in ("year", "quarter") and len(match["year"]) == 2:
        # A fiscal year is named by its end, so the current one can be next year's.
        year = int(full_years(np.array(year - 1))) + 1
    start = np.datetime64((1 - year if form == "BC" else year) - 1970, "Y")
    match form:
        case "quarter":
            return start + np.timedelta64(3 * (part - 1), "M"), "quarter"
        case "week":
            day = date.fromisocalendar(year, part, int(match["day"] or 1))
            return np.datetime64(day), "day" if match["day"] else "week"
        case "month" | "month or span" if form == "month" or (part <= 12 and not are_spans):
            return np.datetime64(date(year, part, 1)), "month"
        case "month or span" if not 0 < (part - year if part > 99 else (part - year) % 100) <= 10:
            raise ValueError("The second year does not follow the first.")
    return start, "decade" if form == "decade" else "year"
