"""Text that is no part of what was said: licences, headers, footers and signatures."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from engine.text.corpus import Corpus
from engine.text.oddities.stretches import mask_of, stretch_hashes
from engine.text.repeats import GUTENBERG_END, GUTENBERG_NAMES, GUTENBERG_START
from engine.text.structure import passages

FEW_DOCUMENTS = 20
_FEWEST_TOKENS, _FEWEST_BYTES = 3, 18  # below this, “Thank you.” would be boilerplate
_LONG = 8  # tokens
_FEWEST_HOLDERS = 4
_SHARE_IF_LONG, _SHARE_IF_SHORT, _SHARE_IF_ALONE = 0.01, 0.05, 0.15
_MOSTLY = 0.6


def boilerplate(corpus: Corpus, copies: np.ndarray, lines: Sequence[str] = ()) -> np.ndarray:
    """A mask of the positions. `copies` marks the documents that are no further evidence.

    `lines` are known to be boilerplate, from the pages and lines that the files had.
    """
    spans = [*_gutenberg_spans(corpus)]
    spans += [
        m.span() for line in lines for m in re.finditer(re.escape(line.encode()), corpus.text)
    ]
    starts, ends = corpus.token_starts.searchsorted(np.array(spans, np.uint32).reshape(-1, 2).T)
    return mask_of(corpus.n_tokens, starts, ends) | _recurring_sentences(corpus, copies)


def _gutenberg_spans(corpus: Corpus) -> Iterator[tuple[int, int]]:
    """In bytes: all of a document but what stands between a start mark and the next end mark."""
    if not any(name.encode() in corpus.text for name in GUTENBERG_NAMES):
        return
    opening, closing = (
        re.compile(mark.pattern.encode()) for mark in (GUTENBERG_START, GUTENBERG_END)
    )
    marks = [(m.end(), True) for m in opening.finditer(corpus.text)]
    marks += [(m.start(), False) for m in closing.finditer(corpus.text)]
    firsts = corpus.token_starts[np.unique(corpus.document_bounds)[:-1]]
    edges = np.r_[0, firsts[1:], len(corpus.text)]
    by_document: dict[int, list[tuple[int, bool]]] = {}
    for place, opens in sorted(marks):
        # A mark's stars stand before a document's first token, so its words say whose it is.
        owner = int(edges.searchsorted(place - 4 if opens else place + 4, side="right")) - 1
        by_document.setdefault(owner, []).append((place, opens))
    for owner, own in by_document.items():
        since = int(edges[owner]) if own[0][1] else None
        for place, opens in own:
            if opens and since is not None:
                yield since, place
                since = None
            elif not opens and since is None:
                since = place
        if since is not None:
            yield since, int(edges[owner + 1])


def _recurring_sentences(corpus: Corpus, copies: np.ndarray) -> np.ndarray:
    bounds = _sentence_bounds(corpus)
    starts, lengths = bounds[:-1], np.diff(bounds)
    written = corpus.token_starts[bounds[1:] - 1] + corpus.token_lengths[bounds[1:] - 1]
    eligible = (lengths >= _FEWEST_TOKENS) & (
        written - corpus.token_starts[starts] >= _FEWEST_BYTES
    )
    kinds = np.unique(stretch_hashes(corpus, bounds), return_inverse=True)[1]
    counted = eligible & ~copies[corpus.document_of(starts)]
    found = np.zeros(len(starts), bool)
    divisions = [corpus.document_bounds]
    if len(copies) < FEW_DOCUMENTS:
        divisions.append(passages(corpus))
    for units in divisions:
        owners = np.searchsorted(units, starts, side="right") - 1
        cells = np.sort(kinds[counted] * len(units) + owners[counted])
        cells = cells[np.diff(cells, prepend=-1) > 0]
        holders = np.bincount(cells // len(units), minlength=len(starts))[kinds]
        share = holders / max(1, int(np.count_nonzero(np.bincount(owners[counted]))))
        needed = np.where(lengths >= _LONG, _SHARE_IF_LONG, _SHARE_IF_SHORT)
        recurs = eligible & (holders >= _FEWEST_HOLDERS) & (share >= needed)
        # A few documents that hold little else are versions of one text, not carriers of a footer.
        filled = np.bincount(owners, lengths * recurs)[owners] / np.diff(units)[owners]
        usually = (np.bincount(kinds, filled) / np.bincount(kinds))[kinds]
        found |= recurs & ((usually < _MOSTLY) | (share >= _SHARE_IF_ALONE))
    return np.repeat(found, lengths)


def _sentence_bounds(corpus: Corpus) -> np.ndarray:
    """At the ends of lines, and at every stop that is not inside a token."""
    stops = re.finditer("[.!?|]|。|！|？".encode(), corpus.text)
    places = np.fromiter((stop.start() for stop in stops), np.uint32)
    following = corpus.token_starts.searchsorted(places)
    ends = corpus.token_starts[following - 1] + corpus.token_lengths[following - 1]
    is_bound = np.zeros(corpus.n_tokens + 1, bool)
    is_bound[corpus.segment_bounds] = is_bound[following[places >= ends]] = True
    return np.flatnonzero(is_bound)
