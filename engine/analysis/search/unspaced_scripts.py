"""Wildcards in Chinese, Japanese and Thai, where the tokeniser decides where a word ends.

It may cut the same stem differently in each sentence: 食べる is one token, and 食べました several.
"""

import re
from collections.abc import Iterator

import numpy as np

from engine.analysis.search.search_indexes import PositionIndex, WildcardIndex
from engine.text.corpus import Corpus
from engine.text.words.line_unwrapping import UNSPACED

_CUT = re.compile(rf"(?<=[{UNSPACED}])(?=[^*?])|(?<=[^*?\\])(?=[{UNSPACED}])")

Piece = tuple[str, frozenset[int]]  # a part of the pattern, and the rows of the words that fit it


def can_be_cut(pattern: str) -> bool:
    return _CUT.search(pattern) is not None


def segmentations(
    corpus: Corpus, pattern: str, wildcards: WildcardIndex, index: PositionIndex
) -> Iterator[tuple[Piece, ...]]:
    """Each way in which consecutive tokens of the text spell the pattern."""
    ends = [cut.start() for cut in _CUT.finditer(pattern)] + [len(pattern)]

    def segment_from(start: int, positions: np.ndarray | None) -> Iterator[tuple[Piece, ...]]:
        """`positions` are those of the tokens that may come next; None for all."""
        tokens = corpus.tokens if positions is None else corpus.tokens[positions]
        present = None if positions is None else np.unique(tokens).tolist()
        for end in (end for end in ends if end > start):
            rows = wildcards.matching(pattern[start:end], present)
            piece = (pattern[start:end], rows)
            if rows and end == len(pattern):
                yield (piece,)
            elif rows:
                if positions is None:
                    after = index.of(rows) + 1
                else:
                    after = positions[np.isin(tokens, list(rows))] + 1
                for rest in segment_from(end, after[after < corpus.n_tokens]):
                    yield (piece, *rest)

    return segment_from(0, None)
