"""Finding and removing matches of regular expressions, such as paragraph numbers and page codes."""

from collections.abc import Iterable, Sequence

import numpy as np
import regex  # unlike `re`, it can give up on a pattern that backtracks without end

from engine.errors import InputError
from engine.text.corpus import Corpus
from engine.text.data_quality.spans import cut_out, mask_of, runs_of

# A short numbered line is probably a heading, so a match needs a tab or a long line.
PARAGRAPH_NUMBER = r"^[ \t\ufeff]*\d{1,3}\.(?= +\S.{60})|(?<![^\s\ufeff])\d{1,3}\.(?=\t)"
PAGE_CODES = {
    r"^[ \t–—-]*(?i:(?:page|seite|página) )?\d{1,3}(?: (?:of|von|de|sur) \d+)?[ \t–—-]*$": (
        "page numbers on a line of their own"
    ),
    r"\[(?:Pg|Page) \w+\]": "page marks such as [Pg 12]",
    r"(?<!\S)(?:\d{1,3}(?:/\d+)? +)?\d\d-\d{5}(?: +\d{1,3}(?:/\d+)?)?(?!\S)": (
        "job numbers such as 08-51851"
    ),
}
PATTERN_NAMES = {PARAGRAPH_NUMBER: "paragraph numbers", **PAGE_CODES}
_FEWEST = 10
_SECONDS, _CHARACTERS_A_SECOND = 10, 500_000


def places_of_patterns(corpus: Corpus, patterns: Iterable[str]) -> tuple[np.ndarray, np.ndarray]:
    """The starts and ends of the runs of tokens that lie wholly within a match."""
    text = corpus.text.decode()
    spans = np.array([s for p in patterns for s in _byte_spans(text, p)], np.uint32).reshape(-1, 2)
    starts = corpus.token_starts.searchsorted(spans[:, 0])
    ends = (corpus.token_starts + corpus.token_lengths).searchsorted(spans[:, 1], side="right")
    return starts[starts < ends], ends[starts < ends]


def without_patterns(corpus: Corpus, patterns: Sequence[str]) -> Corpus:
    return cut_out(corpus, mask_of(corpus.n_tokens, *places_of_patterns(corpus, patterns)))


def paragraph_numbers(corpus: Corpus) -> tuple[np.ndarray, np.ndarray, tuple[str, ...]]:
    """Return the starts, ends and pattern of paragraph numbers, if most count up by one."""
    starts, ends = places_of_patterns(corpus, [PARAGRAPH_NUMBER])
    numbers = [int(regex.sub(r"\D", "", corpus.written(p, p)) or 0) for p in starts.tolist()]
    if _are_numbering(corpus, starts, ends) and np.mean(np.diff(numbers) == 1) >= 0.5:
        return starts, ends, (PARAGRAPH_NUMBER,)
    return starts[:0], ends[:0], ()


def page_codes(corpus: Corpus) -> tuple[np.ndarray, np.ndarray, tuple[str, ...]]:
    """Return the starts and ends of page codes, and the patterns that recur in the text."""
    found, mask = [], np.zeros(corpus.n_tokens, bool)
    for pattern in PAGE_CODES:
        starts, ends = places_of_patterns(corpus, [pattern])
        if _are_numbering(corpus, starts, ends):
            found.append(pattern)
            mask |= mask_of(corpus.n_tokens, starts, ends)
    return *runs_of(mask, corpus.segment_bounds), tuple(found)


def _are_numbering(corpus: Corpus, starts: np.ndarray, ends: np.ndarray) -> bool:
    """Whether there are many matches, of which few are chapter headings or whole documents."""
    headings = corpus.token_starts.searchsorted(
        np.array([byte for byte, _ in corpus.headings or ()], np.uint32)
    )
    whole = np.isin(starts, corpus.document_bounds) & np.isin(ends, corpus.document_bounds)
    return len(starts) >= _FEWEST and float(np.mean(whole | np.isin(starts, headings))) < 0.2


def _byte_spans(text: str, pattern: str) -> list[tuple[int, int]]:
    spans, character, byte = [], 0, 0
    seconds = _SECONDS + len(text) / _CHARACTERS_A_SECOND
    try:
        for match in regex.finditer(pattern, text, regex.MULTILINE, timeout=seconds):
            byte += len(text[character : match.start()].encode())
            character = match.start()
            spans.append((byte, byte + len(match[0].encode())))
    except regex.error as error:
        raise InputError(f"“{pattern}” is not a regular expression: {error}.") from error
    except TimeoutError as error:
        raise InputError(f"The pattern “{pattern}” takes too long. Make it simpler.") from error
    return spans
