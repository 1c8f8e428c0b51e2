"""A step-by-step trace of co-occurrence counting on a short text."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from engine.analysis_registry import analysis, listed
from engine.counts.count_matrix import Counting
from engine.errors import InputError
from engine.text.corpus import Corpus, corpus_by_rule
from engine.text.document import Document
from engine.text.words.token_rule import Rule

MAX_TOKENS = 60
_OPENING_TOKENS, _OPENING_WORDS, _OPENING_LINES = 28, 12, 4


class Step(NamedTuple):
    """Places count the tokens of the whole text, from 0."""

    centre: int
    adds: list[tuple[int, float]]  # the place of each context, and what it adds to its cell


@dataclass(frozen=True)
class Walk:
    words: list[str]  # of the table's rows and columns, in order of first appearance
    tokens: list[str]
    rows: list[int | None]  # of each token; None if it is under the minimum count
    line_bounds: list[int]
    steps: list[Step]

    def table(self) -> np.ndarray:
        """The counts once every step is taken."""
        table = np.zeros((len(self.words), len(self.words)))
        for centre, adds in self.steps:
            for place, weight in adds:
                table[self.rows[centre], self.rows[place]] += weight
        return table


@analysis(
    lambda call: f"A short text was counted word by word, with {listed(vars(call.counting))}."
)
def walk_window(text: str, counting: Counting, rules: Corpus | None = None) -> Walk:
    """The walk over a typed text, cut into words as the corpus `rules` was. Lines stop windows.

    >>> walk = measures.walk_window("the fox saw the owl", measures.Counting(window=1))
    >>> walk.words, walk.table()[0].tolist()
    (['the', 'fox', 'saw', 'owl'], [0.0, 1.0, 1.0, 1.0])
    """
    corpus = corpus_by_rule([Document("", text)], rules.rule if rules else Rule(), "line")
    if corpus.n_tokens > MAX_TOKENS:
        raise InputError(
            f"The text has {corpus.n_tokens:,} words, and the animation shows at most "
            f"{MAX_TOKENS}. Shorten it."
        )
    counted = corpus.tokens < corpus.vocabulary_size(counting.min_count)
    tokens = [corpus.words[token] for token in corpus.tokens]
    words = list(dict.fromkeys(tokens[place] for place in np.flatnonzero(counted)))
    bounds, weights = corpus.segment_bounds.tolist(), counting.weights().tolist()
    steps = []
    for start, end in pairwise(bounds):
        places = [place for place in range(start, end) if counted[place]]
        for n, centre in enumerate(places):
            near = [m for m in range(len(places)) if 0 < abs(m - n) <= counting.window]
            steps.append(Step(centre, [(places[m], weights[abs(m - n) - 1]) for m in near]))
    rows = [words.index(token) if token in words else None for token in tokens]
    return Walk(words, tokens, rows, bounds, steps)


def opening_text(corpus: Corpus) -> str:
    """As many of the corpus's first lines as make a table that can be read at a glance."""
    bounds = corpus.segment_bounds[: _OPENING_LINES + 1].tolist()
    fitting = [
        end
        for end in bounds[1:]
        if end <= _OPENING_TOKENS and len(set(corpus.tokens[:end])) <= _OPENING_WORDS
    ]
    return corpus.written(0, max(fitting, default=min(bounds[1], _OPENING_WORDS)) - 1)
