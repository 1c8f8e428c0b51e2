"""Text with markers for lines, paragraphs and headings, and its conversion to a `Document`."""

import re
from collections import Counter

from engine.text.document import Document

LINE, PARAGRAPH = "\u2028", "\u2029"  # these survive the collapsing of white space
_LEVELS = "\ufdd0\ufdd1\ufdd2\ufdd3\ufdd4\ufdd5"  # Unicode noncharacters, reserved for internal use
_SPACE = re.compile(r"[ \t\r\n\f]+")
_LARGEST_CHAPTER = 0.95  # as a share of the text


def heading(text: str, level: int) -> str:
    """Mark text as a heading on one line. Level 1 is the highest."""
    mark = _LEVELS[min(max(level, 1), len(_LEVELS)) - 1]
    return PARAGRAPH + mark + " ".join(text.split()) + PARAGRAPH


def folded(text: str) -> str:
    return _SPACE.sub(" ", text)


def paragraphs(marked: str) -> list[tuple[int, str]]:
    """Return each paragraph's heading level (0 for body text) and text."""
    found = []
    for block in folded(marked).split(PARAGRAPH):
        level = _LEVELS.find(block[:1] or " ") + 1
        lines = block.lstrip(_LEVELS).strip().split(LINE)
        if text := "\n".join(line.strip(" ") for line in lines):
            found.append((level, text))
    return found


def chapter_level(found: list[tuple[int, str]]) -> int | None:
    """Return the highest heading level that recurs, and if possible one that divides the text.

    A level that occurs once is the title, and one that recurs only at the front is a title page.
    """
    counts = Counter(level for level, _ in found if level)
    recurring = sorted(level for level, count in counts.items() if count > 1)
    dividing = (level for level in recurring if _divides(found, level))
    return next(dividing, min(recurring, default=None))


def _divides(found: list[tuple[int, str]], by: int) -> bool:
    sizes = [0]
    for level, text in found:
        if level == by:
            sizes.append(0)
        elif not level:
            sizes[-1] += len(text)
    return max(sizes) <= _LARGEST_CHAPTER * sum(sizes)


def document_of(name: str, found: list[tuple[int, str]], chapters: int | None) -> Document:
    headings = tuple(text for level, text in found if level == chapters)
    return Document(name, "\n\n".join(text for _, text in found), headings=headings)


def assembled(name: str, marked: str) -> Document:
    found = paragraphs(marked)
    return document_of(name, found, chapter_level(found))
