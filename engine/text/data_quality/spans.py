"""Operations on spans of a corpus, given by their bounds or by a mask over the positions."""

from dataclasses import replace

import numpy as np

from engine.errors import InputError
from engine.text.corpus import Corpus

_ODD = np.uint64(0x9E3779B97F4A7C15)


def hash_integers(numbers: np.ndarray) -> np.ndarray:
    hashes = (numbers.astype(np.uint64) + np.uint64(1)) * _ODD
    hashes ^= hashes >> np.uint64(29)
    return hashes * _ODD


def run_hashes(tokens: np.ndarray, length: int) -> np.ndarray:
    """For each position, a hash of the tokens that start there. The last few wrap around."""
    hashes = hash_integers(tokens)
    for step in range(1, length):
        hashes = hash_integers(hashes + np.roll(tokens, -step).astype(np.uint64))
    return hashes


def span_hashes(corpus: Corpus, bounds: np.ndarray) -> np.ndarray:
    """Hash each span's sequence of tokens. No span may be empty."""
    offsets = np.arange(corpus.n_tokens) - np.repeat(bounds[:-1], np.diff(bounds))
    return np.add.reduceat(hash_integers((offsets << 32) + corpus.tokens), bounds[:-1])


def span_positions(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Return all positions in the spans, concatenated."""
    return np.repeat(starts - (np.cumsum(lengths) - lengths), lengths) + np.arange(lengths.sum())


def mask_of(size: int, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Return a mask that is true from each start up to its end, exclusive. Spans may overlap."""
    steps = np.zeros(size + 1, np.int32)
    np.add.at(steps, starts, 1)
    np.subtract.at(steps, ends, 1)
    return np.cumsum(steps[:-1], dtype=np.int32) > 0


def runs_of(mask: np.ndarray, bounds: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the starts and ends of the mask's runs of True, split at the bounds."""
    edges = np.union1d(bounds, np.flatnonzero(np.diff(mask)) + 1)
    inside = mask[edges[:-1]]
    return edges[:-1][inside], edges[1:][inside]


def capitalised(corpus: Corpus) -> np.ndarray:
    """Return a mask of the tokens that are written with an initial capital from A to Z."""
    firsts = np.frombuffer(corpus.text, np.uint8)[corpus.token_starts]
    return (firsts >= ord("A")) & (firsts <= ord("Z"))


def byte_spans(corpus: Corpus, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Return (spans, 2) byte offsets, widened to include adjacent punctuation on the same lines."""
    text, token_starts = corpus.text, corpus.token_starts
    opening = token_starts[starts].tolist()
    closing = (token_starts[ends - 1] + corpus.token_lengths[ends - 1]).tolist()
    before = np.where(starts > 0, token_starts[starts - 1], 0).tolist()
    after = np.where(ends < corpus.n_tokens, token_starts[ends % corpus.n_tokens], len(text))
    spans = []
    for start, low, first, last, high in zip(
        starts.tolist(), before, opening, closing, after.tolist(), strict=True
    ):
        line_start, line_end = text.rfind(b"\n", low, first), text.find(b"\n", last, high)
        begins_line = line_start >= 0 or start == 0
        spans.append((line_start + 1 if begins_line else first, high if line_end < 0 else line_end))
    return np.array(spans, np.int64).reshape(-1, 2)


def text_of(corpus: Corpus, start: int, end: int, most: int) -> str:
    """Return a span's original text, truncated after `most` tokens."""
    if start == end:
        return ""
    [(first, last)] = byte_spans(corpus, np.array([start]), np.array([min(end, start + most)]))
    return corpus.text[first:last].decode().strip() + (" …" if end > start + most else "")


def cut_out(corpus: Corpus, unwanted: np.ndarray) -> Corpus:
    """Remove the masked positions and their text, and any document that this empties."""
    if unwanted.all():
        raise InputError("That would leave no text at all. Leave this option off.")
    if not unwanted.any():
        return corpus
    spans = byte_spans(corpus, *runs_of(unwanted, corpus.document_bounds))
    gone = np.r_[0, np.cumsum(spans[:, 1] - spans[:, 0])]

    def moved(places: np.ndarray) -> np.ndarray:
        return places - gone[np.searchsorted(spans[:, 1], places, side="right")]

    rest = corpus.filtered(~unwanted)
    pieces = np.r_[0, spans.ravel(), len(corpus.text)].reshape(-1, 2).tolist()
    headings = corpus.headings and tuple(
        (int(moved(np.array(byte))), title)
        for byte, title in corpus.headings
        if np.searchsorted(spans.ravel(), byte, side="right") % 2 == 0
    )
    rest = replace(
        rest,
        text=b"".join(corpus.text[start:end] for start, end in pieces),
        token_starts=moved(rest.token_starts).astype(np.uint32),
        headings=headings,
    )
    emptied = (np.diff(rest.document_bounds) == 0) & (np.diff(corpus.document_bounds) > 0)
    return forget_documents(rest, emptied)


def forget_documents(corpus: Corpus, empty: np.ndarray) -> Corpus:
    """Remove the masked documents, which must have no tokens."""
    kept = np.flatnonzero(~empty).tolist()
    return replace(
        corpus,
        document_bounds=np.r_[corpus.document_bounds[kept], corpus.n_tokens],
        document_names=[corpus.document_names[number] for number in kept],
        metadata={name: [cells[n] for n in kept] for name, cells in corpus.metadata.items()},
    )
