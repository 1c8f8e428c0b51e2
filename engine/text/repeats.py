"""Repeated documents and boilerplate. Both make some pairs of words look far too common."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from engine.progress import SILENT, Progress
from engine.text.document import Document
from engine.text.report import Repeats

GUTENBERG_START = re.compile(
    r"\*\*\* ?START OF TH(?:E|IS) PROJECT GUTENBERG[^*]{0,300}\*\*\*"
    # Where the mark was cut away, the header ends with its notice.
    r"|(?:The )?Project Gutenberg E[Bb]ook of[^*]{0,300}This eBook is[^*]{0,300}"
    r"www\.gutenberg\.[a-z]+(?![\s\S]{0,2000}\*\*\* ?START)"
)
GUTENBERG_END = re.compile(
    r"\*\*\* ?END OF TH(?:E|IS) PROJECT GUTENBERG|End of (?:the )?Project Gutenberg"
)
GUTENBERG_NAMES = ("PROJECT GUTENBERG", "Project Gutenberg")  # quicker to look for than the marks
_EDGE_LINES = 10  # boilerplate is looked for this near to the start and the end
_SHORTEST_LINE = 20  # characters; below this, “Thank you.” would be boilerplate
_SAMPLE = 2000
_STAGE = "Looking for repeats"


def find_repeats(documents: Sequence[Document], *, progress: Progress = SILENT) -> Repeats:
    progress.step(_STAGE, 0)
    return Repeats(
        gutenberg=sum(len(_without_gutenberg(d.text)) < len(d.text) for d in documents),
        lines=tuple(_boilerplate_lines([_without_gutenberg(d.text) for d in documents])),
    )


def without_boilerplate(
    documents: Sequence[Document], *, progress: Progress = SILENT
) -> list[Document]:
    lines = set(find_repeats(documents, progress=progress).lines)
    cleaned = []
    for document in documents:
        progress.step(_STAGE, 1)
        text = _without_gutenberg(document.text)
        if lines:
            text = "".join(row for row in text.splitlines(True) if row.strip() not in lines)
        cleaned.append(replace(document, text=text))
    return cleaned


def _without_gutenberg(text: str) -> str:
    """What stands between the marks. A file may hold several books."""
    if not any(name in text for name in GUTENBERG_NAMES):
        return text
    before, *books = GUTENBERG_START.split(text)
    return "\n\n".join(GUTENBERG_END.split(book)[0] for book in books or [before])


def _boilerplate_lines(texts: list[str]) -> list[str]:
    """Lines at the edges of a third of the documents, or of a third of one document's pages."""
    groups = [texts, *(text.split("\f") for text in texts if "\f" in text)]
    found: dict[str, None] = {}
    for group in groups:
        sample = group[:: len(group) // _SAMPLE + 1]
        edges = set(map(_edge_lines, sample))  # duplicates are no further evidence
        counts = Counter(line for lines in edges for line in lines if len(line) >= _SHORTEST_LINE)
        found |= {line: None for line, count in counts.items() if count >= max(3, len(edges) / 3)}
    return sorted(found)


def _edge_lines(text: str) -> frozenset[str]:
    top, bottom = (
        [line for line in map(str.strip, part.splitlines()) if line]
        for part in (text[:5000], text[-5000:])
    )
    return frozenset(top[:_EDGE_LINES] + bottom[-_EDGE_LINES:])
