"""Numbers as students type them: 13.75, 13,75, 55/4, 1 3/4, 25% and −0.5."""

import math
import re
import unicodedata

_FRACTION_SIGN = re.compile("([¼-¾⅐-⅞])")
_MIXED = re.compile(r"([+-]?)(\d+) (\d+/\d+)")


def possible_values(typed: str) -> list[float]:
    """Return every reading, by absolute value. 1,375 has two, and a word has none."""
    text = unicodedata.normalize("NFKC", _FRACTION_SIGN.sub(r" \1", typed))
    text = " ".join(text.translate(str.maketrans("−–⁄÷:٫", "--///,")).lstrip("=≈~ ").split())
    found = {_read(text, point, thousands) for point, thousands in (".,", ",.")}
    return sorted((x for x in found if x is not None and math.isfinite(x)), key=abs)


def _read(text: str, point: str, thousands: str) -> float | None:
    if mixed := _MIXED.fullmatch(text):
        share = _read(mixed[3], point, thousands)
        return None if share is None else float(f"{mixed[1]}1") * (float(mixed[2]) + share)
    above, slash, below = text.partition("/")
    top, bottom = (_plain(part, point, thousands) for part in (above, below if slash else "1"))
    return top / bottom if top is not None and bottom else None


def _plain(text: str, point: str, thousands: str) -> float | None:
    whole = rf"\d*|[1-9]\d{{0,2}}(?:[{thousands} ']\d{{3}})+"
    pattern = rf"([+-]?) ?({whole})(?:[{point}](\d*))?([eE][+-]?\d+)? ?(%?)"
    found = re.fullmatch(pattern, text.strip())
    if not found or not (found[2] or found[3]):
        return None
    sign, digits, decimals, exponent, percent = found.groups("")
    value = float(f"{sign}{''.join(filter(str.isdigit, digits))}.{decimals}{exponent}")
    return value / 100 if percent else value
