"""How tokens are written, and what stands between them, for many positions at once."""

import numpy as np

from engine.text.corpus import Corpus

_SAMPLED = 40


def sample_occurrences(corpus: Corpus, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Some evenly spaced positions of each word, and for each position its index in `rows`."""
    wanted = np.zeros(len(corpus.words), bool)
    wanted[rows] = True
    places = np.flatnonzero(wanted[corpus.tokens])
    places = places[np.argsort(corpus.tokens[places], kind="stable")]
    firsts = (np.cumsum(corpus.frequencies * wanted) - corpus.frequencies)[rows]
    steps = corpus.frequencies[rows] // _SAMPLED + 1
    sizes = -(-corpus.frequencies[rows] // steps)
    owners = np.repeat(np.arange(len(rows)), sizes)
    ranks = np.arange(len(owners)) - (np.cumsum(sizes) - sizes)[owners]
    return places[firsts[owners] + ranks * steps[owners]], owners


def has_capital(corpus: Corpus, places: np.ndarray) -> np.ndarray:
    """Whether the token at each position begins with a capital, in any script."""
    text = np.frombuffer(corpus.text, np.uint8)
    heads = text.take(corpus.token_starts[places, None] + np.arange(4), mode="clip")
    heads[heads[:, 0] < 128, 1:] = 0
    distinct, kinds = np.unique(heads.view("S4").ravel(), return_inverse=True)
    letters = [head.decode(errors="ignore")[:1] for head in distinct.tolist()]
    return np.array([letter.isupper() for letter in letters], bool)[kinds]


def gaps_before(corpus: Corpus, places: np.ndarray) -> tuple[list[str], np.ndarray]:
    """The distinct texts between a token and the one before it, and which each position has.

    The first token is taken to follow a line break.
    """
    text, ends = corpus.text, corpus.token_starts[places]
    starts = (corpus.token_starts[places - 1] + corpus.token_lengths[places - 1]) * (places > 0)
    is_space = np.frombuffer(text, np.uint8).take(starts, mode="clip") == ord(" ")
    others = np.flatnonzero(~is_space | (ends != starts + 1) | (places == 0))
    numbers, kinds = {b" ": 0}, np.zeros(len(places), np.int32)
    kinds[others] = [
        numbers.setdefault(text[start:end] if start else b"\n" + text[:end], len(numbers))
        for start, end in zip(starts[others].tolist(), ends[others].tolist(), strict=True)
    ]
    return [gap.decode() for gap in numbers], kinds


def follows_punctuation(corpus: Corpus, places: np.ndarray) -> np.ndarray:
    gaps, kinds = gaps_before(corpus, places)
    return np.array([bool(gap.strip()) for gap in gaps])[kinds]


def is_one_of(corpus: Corpus, places: np.ndarray, words: frozenset[str]) -> np.ndarray:
    """Whether the token at each position is one of these lower-case words."""
    rows, kinds = np.unique(corpus.tokens[places], return_inverse=True)
    return np.array([corpus.words[row].lower() in words for row in rows.tolist()], bool)[kinds]
