"""Where windows stop: a document is rewritten with one segment a line."""

import re
from itertools import pairwise

from icu4py.breakers import SentenceBreaker

BOUNDARIES = ("auto", "line", "paragraph", "sentence")

_OTHER_LINE_ENDS = ("\r\n", "\r", "\v", "\f", "\x85", "\u2028", "\u2029")
_BLANK_LINE = re.compile(r"\n\s*\n")
_SAMPLE_CHARACTERS = 200_000
_WRAP_WIDTHS = range(40, 133)


def one_segment_a_line(text: str, boundary: str) -> str:
    for line_end in _OTHER_LINE_ENDS:
        text = text.replace(line_end, "\n")
    if boundary == "paragraph" or (boundary != "line" and is_hard_wrapped(text)):
        text = "\n".join(paragraph.replace("\n", " ") for paragraph in _BLANK_LINE.split(text))
    if boundary == "sentence":
        text = "\n".join(s for line in text.split("\n") for s in SentenceBreaker(line, "en"))
    return text


def is_hard_wrapped(text: str) -> bool:
    """Whether lines end because the next word did not fit, not because something ended.

    Short sentences, one a line, also have similar lengths. So the text must show that it is
    prose as well: sentences end inside lines, or paragraphs are set apart and end in a stop.
    """
    sample = text[:_SAMPLE_CHARACTERS].strip()
    paragraphs = [[line.rstrip() for line in p.split("\n")] for p in _BLANK_LINE.split(sample)]
    breaks = [pair for lines in paragraphs for pair in pairwise(lines)]
    if not breaks:
        return False
    lengths = sorted(len(line) for line, _ in breaks)
    width = lengths[len(lengths) * 9 // 10]
    full = sum(len(line) + 1 + len(after.split()[0]) > 0.85 * width for line, after in breaks)
    unfinished = sum(not line.endswith((".", "!", "?")) for line, _ in breaks)
    wrapped = width in _WRAP_WIDTHS and min(full, unfinished) >= 0.7 * len(breaks)
    stops_inside = sum(bool(re.search(r"[.!?] +\w", line)) for line, _ in breaks)
    closed = sum(bool(re.search(r"[.!?]\W*$", lines[-1])) for lines in paragraphs)
    set_apart = len(paragraphs) > 1 and closed >= len(paragraphs) / 2
    return wrapped and (set_apart or stops_inside >= 0.15 * len(breaks))
