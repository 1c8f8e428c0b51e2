"""Detection and removal of Project Gutenberg's header, credit and licence."""

import re
from dataclasses import replace
from itertools import pairwise

from engine.text.document import Document

NAMES = ("Project Gutenberg", "PROJECT GUTENBERG")  # quicker to look for than the marks
_LINE = r"(?<![^\r\n])[ \t\ufeff]{0,80}"  # a marker counts only at the start of a line
_MARK = re.compile(
    rf"""{_LINE} (?:
      (?P<start> \*\*\*\s?START\ OF\ TH(?:E|IS)\ (?:COPYRIGHTED\ )?PROJECT\ GUTENBERG
            [^*]{{0,300}}\*\*\*
        # Before 2003 the licence came first.
        | \*END\W{{0,2}}THE\ SMALL\ PRINT[^\r\n]{{0,80}}\*END\*
        # Where the mark was cut away, the header ends with its notice.
        | (?:The\ )?Project\ Gutenberg\ [Ee][Bb]ook\ of[^*]{{0,300}}This\ e[Bb]ook\ is[^*]{{0,300}}
            www\.gutenberg\.[a-z]+(?![\s\S]{{0,2000}}\*\*\*\s?START) )
      | \*\*\*\s?END\ OF\ TH(?:E|IS)\ (?:COPYRIGHTED\ )?PROJECT\ GUTENBERG
      | (?i:End\ of\ (?:the\ |this\ )?Project\ Gutenberg(?:['’]s|\ e-?(?:book|text))) )""",
    re.VERBOSE,
)
_TITLE = re.compile(
    rf"{_LINE}\**(?:This is )?(?:The )?Project Gutenberg(?:['’]s| e-?(?:book|text))", re.IGNORECASE
)
_CREDIT = re.compile(
    r"\s*+[\[(]?(?:(?:this )?(?:e-?text|e-?book|file) (?:was )?)?"
    r"(?:produced|prepared|transcribed|scanned|digiti[sz]ed) (?:by|from)\b"
    r"|\s*+(?:note: |this is the )project gutenberg"
    # Older files repeat their title line after the licence.
    r"|\s*+\**(?:the )?project gutenberg(?:['’]s)? e-?(?:book|text)",
    re.IGNORECASE,
)
_PARAGRAPH = re.compile(r"\s*+(?:[\s\S]{1,600}?(?=\r?\n[ \t]*\r?\n)|[^\r\n]{1,600}+(?![^\r\n]))")
_LICENCE_WORD = re.compile(r"(?:gutenberg|\be-?(?:book|text)|full license)[^\r\n]*", re.IGNORECASE)
_LICENCE = re.compile(r"full project gutenberg|start: full license|small print", re.IGNORECASE)
_LONGEST_HEADER, _LONGEST_LICENCE = 20_000, 30_000  # characters
_REMNANT = 1000  # characters; more than this outside the marks may be the user's own text


def wrapper_spans(text: str) -> list[tuple[int, int]]:
    """Return the spans outside the book, in order. A text may hold several books."""
    if not any(name in text for name in NAMES):
        return []
    marks, spans = list(_MARK.finditer(text)), list[tuple[int, int]]()
    for mark, following in pairwise([*marks, None]):
        assert mark is not None
        since, until = spans[-1][1] if spans else 0, following.start() if following else len(text)
        if mark["start"]:
            spans.append((_header_start(text, since, mark), _credit_end(text, mark.end(), until)))
        else:
            spans.append((mark.start(), _licence_end(text, mark, until)))
    return spans


def without_wrappers(documents: list[Document]) -> tuple[list[Document], str]:
    """The documents, and a sentence for the import report; "" if nothing was left out."""
    kept, words = [], 0
    for document in documents:
        if spans := wrapper_spans(text := document.text):
            words += sum(len(text[start:end].split()) for start, end in spans)
            edges = [0, *(edge for span in spans for edge in span), len(text)]
            books = (text[a:b].strip("\r\n") for a, b in zip(edges[::2], edges[1::2], strict=True))
            document = replace(document, text="\n\n".join(filter(str.strip, books)))
        kept.append(document)
    note = f"Project Gutenberg's header, credit and licence were left out: {words:,} words."
    return kept, note if words else ""


def _header_start(text: str, since: int, mark: re.Match[str]) -> int:
    title = _TITLE.search(text, max(since, mark.start() - _LONGEST_HEADER), mark.end())
    start = title.start() if title else mark.start()
    return since if start - since < _REMNANT else start


def _credit_end(text: str, end: int, until: int) -> int:
    while _CREDIT.match(text, end, until) and (paragraph := _PARAGRAPH.match(text, end, until)):
        end = paragraph.end()
    return end


def _licence_end(text: str, mark: re.Match[str], until: int) -> int:
    """Find the end of the licence, which continues for as long as its typical words recur."""
    limit = min(until, mark.end() + _LONGEST_LICENCE)
    paragraph = _PARAGRAPH.match(text, mark.start(), until)
    end = paragraph.end() if paragraph else mark.end()
    if _LICENCE.search(text, end, limit):
        while word := _LICENCE_WORD.search(text, end, min(limit, end + 4 * _REMNANT)):
            end = word.end()
    return until if until - end < _REMNANT else end
