"""Detection of boilerplate: licences, headers, footers and signatures."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, chain, pairwise

import numpy as np

from engine.text import gutenberg
from engine.text.corpus import Corpus
from engine.text.data_quality.spans import mask_of, span_hashes
from engine.text.document import Document
from engine.text.structure import passages
from engine.text.structure.text_divisions import text_bounds

FEW_DOCUMENTS = 20
_EDGE_LINES, _SHORTEST_LINE, _SAMPLE = 10, 20, 2000  # lines, characters, documents
_FEWEST_TOKENS, _FEWEST_BYTES = 3, 18  # below this, “Thank you.” would be boilerplate
_LONG = 8  # tokens
_MIN_DOCUMENTS = 4
_SHARE_IF_LONG, _SHARE_IF_SHORT, _SHARE_IF_ALONE = 0.01, 0.05, 0.15
_MOSTLY = 0.6


def boilerplate(corpus: Corpus, duplicates: np.ndarray, lines: Sequence[str] = ()) -> np.ndarray:
    """Return a mask of the boilerplate positions. `duplicates` marks documents not to count.

    `lines` are known to be boilerplate, as those of `headers_and_footers` are.
    """
    written = (re.escape(line.encode(errors="replace")) for line in lines)
    spans = [found.span() for line in written for found in re.finditer(line, corpus.text)]
    return _within(corpus, spans) | _recurring_sentences(corpus, duplicates)


def gutenberg_wrappers(corpus: Corpus) -> np.ndarray:
    """Return a mask of the positions in Project Gutenberg's headers and licences."""
    edges = []
    if any(name.encode() in corpus.text for name in gutenberg.NAMES):
        for first, last in pairwise(text_bounds(corpus)):
            text = corpus.text[first:last].decode()
            pieces = pairwise([0, *chain(*gutenberg.wrapper_spans(text))])
            edges += [*accumulate((len(text[a:b].encode()) for a, b in pieces), initial=first)][1:]
    return _within(corpus, list(zip(edges[::2], edges[1::2], strict=True)))


def _within(corpus: Corpus, spans: list[tuple[int, int]]) -> np.ndarray:
    starts, ends = corpus.token_starts.searchsorted(np.array(spans, np.uint32).reshape(-1, 2).T)
    return mask_of(corpus.n_tokens, starts, ends)


def headers_and_footers(documents: Sequence[Document]) -> tuple[str, ...]:
    """Find lines that begin or end a third of the documents, or a third of a document's pages.

    This runs before tokenising, because a corpus keeps neither pages nor wrapped lines.
    """
    texts, found = [document.text for document in documents], set()
    for group in [texts, *(text.split("\f") for text in texts if "\f" in text)]:
        # The set makes duplicate documents count once.
        edges = set(map(_edge_lines, group[:: len(group) // _SAMPLE + 1]))
        counts = Counter(line for lines in edges for line in lines if len(line) >= _SHORTEST_LINE)
        found |= {line for line, count in counts.items() if count >= max(3, len(edges) / 3)}
    return tuple(sorted(found))


def _edge_lines(text: str) -> frozenset[str]:
    top, bottom = (
        [line for line in map(str.strip, part.splitlines()) if line]
        for part in (text[:5000], text[-5000:])
    )
    return frozenset(top[:_EDGE_LINES] + bottom[-_EDGE_LINES:])


def _recurring_sentences(corpus: Corpus, duplicates: np.ndarray) -> np.ndarray:
    bounds = _sentence_bounds(corpus)
    starts, lengths = bounds[:-1], np.diff(bounds)
    written = corpus.token_starts[bounds[1:] - 1] + corpus.token_lengths[bounds[1:] - 1]
    eligible = (lengths >= _FEWEST_TOKENS) & (
        written - corpus.token_starts[starts] >= _FEWEST_BYTES
    )
    kinds = np.unique(span_hashes(corpus, bounds), return_inverse=True)[1]
    counted = eligible & ~duplicates[corpus.document_of(starts)]
    found = np.zeros(len(starts), bool)
    divisions = [corpus.document_bounds]
    if len(duplicates) < FEW_DOCUMENTS:
        divisions.append(passages(corpus))
    for units in divisions:
        owners = np.searchsorted(units, starts, side="right") - 1
        cells = np.sort(kinds[counted] * len(units) + owners[counted])
        cells = cells[np.diff(cells, prepend=-1) > 0]
        document_frequency = np.bincount(cells // len(units), minlength=len(starts))[kinds]
        share = document_frequency / max(1, int(np.count_nonzero(np.bincount(owners[counted]))))
        needed = np.where(lengths >= _LONG, _SHARE_IF_LONG, _SHARE_IF_SHORT)
        recurs = eligible & (document_frequency >= _MIN_DOCUMENTS) & (share >= needed)
        # A few documents that contain little else are versions of one text, not boilerplate.
        filled = np.bincount(owners, lengths * recurs)[owners] / np.diff(units)[owners]
        usually = (np.bincount(kinds, filled) / np.bincount(kinds))[kinds]
        found |= recurs & ((usually < _MOSTLY) | (share >= _SHARE_IF_ALONE))
    return np.repeat(found, lengths)


def _sentence_bounds(corpus: Corpus) -> np.ndarray:
    """Split at line ends, and at every sentence-ending mark that is not inside a token."""
    stops = re.finditer("[.!?|]|。|！|？".encode(), corpus.text)
    places = np.fromiter((stop.start() for stop in stops), np.uint32)
    following = corpus.token_starts.searchsorted(places)
    ends = corpus.token_starts[following - 1] + corpus.token_lengths[following - 1]
    is_bound = np.zeros(corpus.n_tokens + 1, bool)
    is_bound[corpus.segment_bounds] = is_bound[following[places >= ends]] = True
    return np.flatnonzero(is_bound)
