"""Divisions that need no column: documents, chapters, equal slices and passages."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from engine.analysis_registry import analysis
from engine.errors import InputError, require_range
from engine.progress import SILENT, Progress
from engine.text.chapters.headings import find_headings, heading_patterns
from engine.text.corpus import Corpus
from engine.text.structure.column import Column

MAX_SLICES = 1000
_PASSAGE, _LONGEST_LINE = 150, 30  # tokens


def documents(corpus: Corpus) -> Column:
    """The documents, in the order in which they were read."""
    codes = np.arange(len(corpus.document_names))
    return Column("document", "sequence", corpus.document_bounds, codes, corpus.document_names)


@analysis(
    lambda call: f"The text was cut into {len(call.result.labels):,} equal slices.", supporting=True
)
def slices(corpus: Corpus, n: int = 10) -> Column:
    """The text cut into `n` spans, whose lengths differ by one token at most.

    >>> measures.slices(engine.sample("four-sentences").corpus(), 3).tokens.tolist()
    [6, 7, 7]
    """
    require_range("The number of slices", n, 1, MAX_SLICES)
    n = min(n, corpus.n_tokens)
    bounds = np.arange(n + 1) * corpus.n_tokens // n
    return Column("slice", "sequence", bounds, np.arange(n), [f"slice {k + 1}" for k in range(n)])


@analysis("Chapters were cut at the text's headings.", supporting=True)
def chapters(corpus: Corpus) -> Column | None:
    r"""The text cut at its headings. None unless most of it is in documents that have some.

    Text before a document's first heading is in no chapter. A document without headings is
    one chapter.

    >>> from pathlib import Path
    >>> text = "# Ice\n\nIce is solid.\n\n# Steam\n\nSteam is a gas.\n"
    >>> _ = Path("book.md").write_text(text)
    >>> list(measures.chapters(engine.read_corpus("book.md")).labels)
    ['Ice', 'Steam']
    """
    headings = _stored_headings(corpus) if corpus.headings is None else corpus.headings
    if not headings:
        return None
    offsets = np.array([byte for byte, _ in headings], corpus.token_starts.dtype)
    starts = np.searchsorted(corpus.token_starts, offsets)
    owners = corpus.document_of(starts.clip(max=corpus.n_tokens - 1))
    sizes, divided = np.diff(corpus.document_bounds), set(owners.tolist())
    if sizes[list(divided)].sum() < corpus.n_tokens / 2:
        return None
    names = corpus.document_names
    titles = {
        start: "" if number in divided else names[number]
        for number, start in enumerate(corpus.document_bounds[:-1].tolist())
    }
    for start, owner, (_, title) in zip(starts.tolist(), owners.tolist(), headings, strict=True):
        titles[start] = f"{names[owner]}: {title}" if title and len(divided) > 1 else title
    firsts = sorted(start for start in titles if start < corpus.n_tokens)
    labels, codes, seen = list[str](), list[int](), Counter[str]()
    for title in map(titles.__getitem__, firsts):
        codes.append(len(labels) if title else -1)
        if title:
            seen[title] += 1
            labels.append(title if seen[title] == 1 else f"{title} ({seen[title]})")
    bounds = np.array([*firsts, corpus.n_tokens])
    return Column("chapter", "sequence", bounds, np.array(codes), labels)


def passages(corpus: Corpus) -> np.ndarray:
    """The bounds of the documents that have text, with long ones cut every 150 tokens or so."""
    return split_long_spans(corpus, corpus.document_bounds, _PASSAGE)


def shuffle_blocks(corpus: Corpus, bounds: np.ndarray, size: float) -> np.ndarray:
    """The bounds of the blocks that a permutation test shuffles when documents are too few.

    A block has about `size` tokens, but no fewer than a typical line, so that sentences stay whole.
    """
    line = min(float(np.median(np.diff(corpus.segment_bounds))), _LONGEST_LINE)
    return split_long_spans(corpus, bounds, max(size, line))


def split_long_spans(corpus: Corpus, bounds: np.ndarray, size: float) -> np.ndarray:
    """Add bounds that split any span well over `size`, at segment ends where possible."""
    bounds = np.unique(bounds)
    lengths = np.diff(bounds)
    pieces = np.maximum(np.round(lengths / size), 1).astype(np.int64)
    span = np.repeat(np.arange(len(pieces)), pieces - 1)
    number = np.arange(len(span)) - (np.cumsum(pieces - 1) - pieces)[span]
    cuts = bounds[span] + lengths[span] * number // pieces[span]
    return np.union1d(bounds, _snapped(corpus, cuts, size / 4))


def _snapped(corpus: Corpus, cuts: np.ndarray, reach: float) -> np.ndarray:
    """Each cut, moved to the nearest end of a segment if one is within reach."""
    segment = corpus.segment_of(cuts)
    before, after = corpus.segment_bounds[segment], corpus.segment_bounds[segment + 1]
    nearest = np.where(cuts - before <= after - cuts, before, after)
    return np.where(np.abs(nearest - cuts) <= reach, nearest, cuts)


def chapter_patterns(corpus: Corpus, *, progress: Progress = SILENT) -> dict[str, list[str]]:
    """The patterns that could head the chapters, each with its titles; the commonest first."""
    found: dict[str, list[str]] = {}
    for byte, text in _texts(corpus):
        progress.step("Looking for headings", byte / len(corpus.text))
        for pattern, titles in heading_patterns(text).items():
            found.setdefault(pattern, []).extend(titles)
    return dict(sorted(found.items(), key=lambda item: -len(item[1])))


def with_chapters(corpus: Corpus, pattern: str) -> Corpus:
    """The corpus with its chapters at the headings of one pattern, or with none for ""."""
    headings = _stored_headings(corpus, pattern) if pattern else []
    if pattern and not headings:
        others = "".join(f"“{other}”, " for other in list(chapter_patterns(corpus))[:10])
        raise InputError(
            f'No headings have the pattern “{pattern}”. Choose {others}or "" for none.'
        )
    return replace(corpus, headings=tuple(headings))


def _stored_headings(corpus: Corpus, pattern: str | None = None) -> list[tuple[int, str]]:
    """Find headings in the corpus's stored text, without the markup of its original files."""
    found = []
    for byte, text in _texts(corpus):
        before = 0
        for start, title in find_headings(text, pattern=pattern):
            byte, before = byte + len(text[before:start].encode()), start
            found.append((byte, title))
    return found


def _texts(corpus: Corpus) -> Iterator[tuple[int, str]]:
    return (
        (start, corpus.text[start:end].decode()) for start, end in pairwise(text_bounds(corpus))
    )


def text_bounds(corpus: Corpus) -> list[int]:
    """The bounds, in bytes of `text`, of the documents that have tokens."""
    firsts = corpus.token_starts[np.unique(corpus.document_bounds)[1:-1]].tolist()
    return [0, *(corpus.text.rfind(b"\n", 0, first) + 1 for first in firsts), len(corpus.text)]
