"""Words that a text spells in two ways, such as `co-operation` and `cooperation`."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from engine.errors import InputError
from engine.text.corpus import Corpus

JOINED = "<joined>"  # fills the positions that a merged word's later parts had
FEWEST_OF_EACH, LEAST_SHARE = 2, 0.05  # a rarer spelling is a typo, such as `secretarygeneral`
_HYPHEN = re.compile("-|\u2010|\u2011".encode())
_LONGEST_PREFIX, _BOUND_SHARE = 4, 0.8


def spelling_variants(corpus: Corpus) -> dict[str, str]:
    """Map each hyphenated word to its unhyphenated spelling, if the text also uses that."""
    before, after = _around_hyphens(corpus)
    seconds = np.where(before == after, -1, corpus.tokens[after])
    counts, words = Counter[str](), corpus.words
    pairs = Counter(zip(corpus.tokens[before].tolist(), seconds.tolist(), strict=True))
    for (first, second), count in pairs.items():
        # One token holds the hyphen if the text was split at spaces, or its phrases were joined.
        variant = (
            words[first].replace("_", "-") if second < 0 else f"{words[first]}-{words[second]}"
        )
        counts[variant] += count
    found = {}
    for variant, count in counts.most_common():
        solid = variant.replace("-", "", 1)
        if solid.isalpha() and variant[-2:].isalpha() and solid != variant and solid in words.rows:
            both = count, int(corpus.frequencies[words.rows[solid]])
            if min(both) >= max(FEWEST_OF_EACH, LEAST_SHARE * sum(both)):
                found[variant] = solid
    return found


def prefixes(corpus: Corpus) -> np.ndarray:
    """Return a mask of the short words that nearly always precede a hyphen, as `co` does."""
    before, after = _around_hyphens(corpus)
    bound = np.bincount(corpus.tokens[before[before != after]], minlength=len(corpus.words))
    short = np.array([len(word) <= _LONGEST_PREFIX for word in corpus.words])
    return short & (bound >= _BOUND_SHARE * corpus.frequencies)


def places_of_variants(
    corpus: Corpus, spellings: Mapping[str, str]
) -> tuple[np.ndarray, np.ndarray, list[str]]:
    """Return the starts, ends and spellings of the variants. Hyphens and spaces must match."""
    forms = []
    for variant in spellings:
        parts = corpus.split(variant)
        for words in {tuple(parts), ("_".join(parts),)}:
            if words and all(word in corpus.words.rows for word in words):
                forms.append((variant, len(parts), [corpus.words.rows[word] for word in words]))
    candidates = np.flatnonzero(np.isin(corpus.tokens, [rows[0] for _, _, rows in forms]))
    firsts, found = corpus.tokens[candidates], []
    for variant, size, rows in forms:
        starts = candidates[(firsts == rows[0]) & (candidates <= corpus.n_tokens - len(rows))]
        for offset, row in enumerate(rows):
            starts = starts[corpus.tokens[starts + offset] == row]
        separators = _separators(variant)
        found += [
            (start, start + len(rows), variant)
            for start in starts.tolist()
            if size == 1 or _separators(corpus.written(start, start + len(rows) - 1)) == separators
        ]
    kept: list[tuple[int, int, str]] = []
    for place in sorted(found, key=lambda place: (place[0], -place[1])):
        if not kept or place[0] >= kept[-1][1]:
            kept.append(place)
    starts, ends = np.array([place[:2] for place in kept], np.int64).reshape(-1, 2).T
    return starts, ends, [variant for _, _, variant in kept]


def merge_spellings(
    corpus: Corpus, spellings: Mapping[str, str], close_gaps: bool = True
) -> Corpus:
    """Replace each variant by its word. Without `close_gaps`, all tokens keep their positions."""
    starts, ends, variants = places_of_variants(corpus, spellings)
    if not variants:
        return corpus
    words = dict(corpus.words.rows)
    rows = {v: words.setdefault(_one_word(corpus, spellings[v]), len(words)) for v in set(variants)}
    tokens, firsts, lengths = (
        column.copy() for column in (corpus.tokens, corpus.token_starts, corpus.token_lengths)
    )
    tokens[starts] = [rows[variant] for variant in variants]
    lasts = firsts[ends - 1] + lengths[ends - 1]
    lengths[starts] = lasts - firsts[starts]
    filler = words.setdefault(JOINED, len(words))
    for offset in range(1, int((ends - starts).max())):
        inside = starts + offset < ends
        later = starts[inside] + offset
        tokens[later], firsts[later], lengths[later] = filler, lasts[inside], 0
    merged = replace(corpus, token_starts=firsts, token_lengths=lengths)
    merged = merged.relabelled(list(words), tokens)
    return merged.filtered(tokens != filler) if close_gaps else merged


def _one_word(corpus: Corpus, spelling: str) -> str:
    words = corpus.split(spelling)
    if len(words) != 1:
        raise InputError(f"Spellings can only be merged into one word, and “{spelling}” is not.")
    return words[0]


def _separators(written: str) -> list[str]:
    return re.findall(r"[\W_]+", re.sub("[\u2010\u2011]", "-", written.strip()))


def _around_hyphens(corpus: Corpus) -> tuple[np.ndarray, np.ndarray]:
    """For each hyphen inside a word, the positions of the tokens that touch it on either side."""
    spans = np.array([found.span() for found in _HYPHEN.finditer(corpus.text)], np.int64)
    left, right = spans.reshape(-1, 2).T.astype(np.uint32)
    starts, lengths = corpus.token_starts, corpus.token_lengths
    before, after = starts.searchsorted(left) - 1, starts.searchsorted(right, side="right") - 1
    touches = (starts[before] + lengths[before] >= left) & (starts[after] + lengths[after] > right)
    text = np.frombuffer(corpus.text, np.uint8)
    before_digit = np.isin(text[right.clip(max=len(text) - 1)], list(b"0123456789"))  # G-20
    inside = (before >= 0) & touches & ~before_digit
    return before[inside], after[inside]
