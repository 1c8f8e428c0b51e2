"""Text that is no part of what was said: licences, headers, footers and signatures."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from engine.text.corpus import Corpus
from engine.text.document import Document
from engine.text.oddities.stretches import mask_of, stretch_hashes
from engine.text.structure import passages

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
FEW_DOCUMENTS = 20
_EDGE_LINES, _SHORTEST_LINE, _SAMPLE = 10, 20, 2000  # lines, characters, documents
_FEWEST_TOKENS, _FEWEST_BYTES = 3, 18  # below this, “Thank you.” would be boilerplate
_LONG = 8  # tokens
_FEWEST_HOLDERS = 4
_SHARE_IF_LONG, _SHARE_IF_SHORT, _SHARE_IF_ALONE = 0.01, 0.05, 0.15
_MOSTLY = 0.6


def boilerplate(corpus: Corpus, copies: np.ndarray, lines: Sequence[str] = ()) -> np.ndarray:
    """A mask of the positions. `copies` marks the documents that are no further evidence.

    `lines` are known to be boilerplate, as those of `headers_and_footers` are.
    """
    spans = [*_gutenberg_spans(corpus)]
    spans += [
        m.span()
        for line in lines
        for m in re.finditer(re.escape(line.encode(errors="replace")), corpus.text)
    ]
    starts, ends = corpus.token_starts.searchsorted(np.array(spans, np.uint32).reshape(-1, 2).T)
    return mask_of(corpus.n_tokens, starts, ends) | _recurring_sentences(corpus, copies)


def headers_and_footers(documents: Sequence[Document]) -> tuple[str, ...]:
    """Lines at the edges of a third of the documents, or of a third of one document's pages.

    These are sought before tokenising, as a corpus keeps neither pages nor wrapped lines.
    """
    texts, found = [document.text for document in documents], set()
    for group in [texts, *(text.split("\f") for text in texts if "\f" in text)]:
        # A set, since duplicates are no further evidence.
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
