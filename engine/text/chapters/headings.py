"""Chapter detection, from the headings that a format marks or from lines such as "Chapter 12".

The text is not changed, so no count depends on the headings.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from engine.text.chapters.heading_patterns import (
    CHAPTER_PATTERN,
    MARKED,
    Heading,
    Series,
    all_series,
    letters_of,
)
from engine.text.document import Document

_FAR_MORE = 5  # times as many headings


def find_headings(
    text: str, marked: Sequence[str] = (), pattern: str | None = None
) -> list[tuple[int, str]]:
    """Each chapter's first character and title. An empty title ends the last chapter.

    `marked` are the headings that the format names. `pattern` is one of `heading_patterns`, or
    None for the likeliest. One heading alone divides nothing.
    """
    series, end = all_series(text, marked)
    if pattern is None:
        found = _likeliest(series)
    else:
        found = next(
            (s.headings for s in series if letters_of(s.pattern) == letters_of(pattern)), []
        )
    closing = [(end, "")] if found and end < len(text) else []
    return [(heading.start, heading.title) for heading in found] + closing


def heading_patterns(text: str) -> dict[str, list[str]]:
    """Each kind of numbered line that could head the chapters, with its titles."""
    return {s.pattern: [h.title for h in s.headings] for s in all_series(text)[0] if s.steps}


def _likeliest(series: list[Series]) -> list[Heading]:
    """Prefer marked headings or "Chapter 12", then the pattern with most numbers in sequence."""
    plain = [
        one
        for one in series
        if one.pattern == MARKED or (one.pattern == CHAPTER_PATTERN and one.runs_in_sequence(0.5))
    ]
    likely = [one for one in series if one.likely]
    best = max(likely, key=lambda one: one.steps).headings if likely else []
    if all(_gives_way(one.headings, best) for one in plain):
        return best
    return max((one.headings for one in plain), key=len)


def _gives_way(headings: list[Heading], other: list[Heading]) -> bool:
    """Whether a few unnumbered headings stand against far more that count up just once.

    The few are then parts, or sentences such as "Now the chapter". Numbers that start again
    belong to sections within the chapters.
    """
    numbers = {heading.key for heading in other if isinstance(heading.key, int)}
    unnumbered = sum(isinstance(heading.key, int) for heading in headings) < 2
    return unnumbered and len(numbers) == len(other) > _FAR_MORE * len(headings)


def placed_headings(
    documents: Sequence[Document], text: bytes, starts: Sequence[int]
) -> tuple[tuple[int, str], ...]:
    """Return all headings with their byte offsets in `text`, where documents begin at `starts`."""
    placed = []
    for document, (start, end) in zip(documents, pairwise(starts), strict=True):
        if found := find_headings(document.text, document.headings):
            moved = _relocated(found, document.text, text[start:end].decode())
            placed += [(start + byte, title) for byte, title in moved]
    return tuple(placed)


def _relocated(headings: list[tuple[int, str]], text: str, to: str) -> list[tuple[int, str]]:
    """Find each heading's byte in `to`, which is `text` with other line ends and hyphens."""
    moved, character, byte, after = [], 0, 0, 0
    for start, title in headings:
        letters = re.sub(r"[\W_]", "", text[start : start + len(title) + 80])
        for length in (len(title) + 30, len(re.sub(r"[\W_]", "", title)) or 30):
            if found := re.compile(r"[\W_]*".join(letters[:length])).search(to, after):
                byte += len(to[character : found.start()].encode(errors="replace"))
                character = found.start()
                after = character + max(1, len(letters_of(title)))  # or "X" is found in "IX"
                moved.append((byte, title))
                break
    return moved
