"""A news article, as the readers of Nexis and Factiva find it."""

import re
from typing import NamedTuple

_MONTH = r"[^\W\d]{3,12}\.?"
_DATE = re.compile(
    rf"\b\d\d?(?:\.|er)? (?:de )?{_MONTH},? (?:de )?[12]\d{{3}}\b"
    rf"|\b{_MONTH} \d\d?, [12]\d{{3}}\b"
    r"|\b[12]\d{3} ?年 ?\d\d? ?月 ?\d\d? ?日"
)
_MONTH_AND_YEAR = re.compile(rf"{_MONTH},? [12]\d{{3}}\b")  # of a magazine


class Article(NamedTuple):
    body: str
    headline: str = ""
    source: str = ""
    date: str = ""
    byline: str = ""
    section: str = ""


def date_in(line: str) -> str:
    """The date as it is written, without the weekday, the time and the edition."""
    start = one_line(line[:200])
    found = _DATE.search(start[:60]) or _MONTH_AND_YEAR.match(start)
    return found[0] if found and not start.startswith(("Copyright", "©")) else ""


def one_line(text: str) -> str:
    return " ".join(text.split())
