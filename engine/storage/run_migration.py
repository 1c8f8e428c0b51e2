"""Opening stored runs and sense edits on a sample whose token rule has changed since.

An upload keeps its tokens, but a sample is read anew. Its words may then come in another order,
and analyses expect row i of a run to belong to word i of the corpus.
"""

from dataclasses import replace

import numpy as np

from engine.models.method import Factors
from engine.models.run import Run
from engine.models.subwords import Subwords
from engine.text.corpus import Corpus, corpus_by_rule
from engine.text.document import Document
from engine.text.words.token_rule import UNICODE_WORDS, Rule
from engine.vocabulary import Vocabulary


def match_vocabulary(run: Run, corpus: Corpus) -> Run:
    """The run with the rows that training on `corpus` would give it. Each word keeps its values.

    A word that is no longer in the vocabulary is dropped, and a new one gets zeros.
    """
    old = run.vectors
    size = corpus.vocabulary_size(vars(run.counting or run.settings)["min_count"])
    words = Vocabulary(corpus.words[:size])
    if words == old.words:
        return run
    rows = np.array([old.words.rows.get(word, -1) for word in words])

    def reordered(array: np.ndarray) -> np.ndarray:
        result = array[rows]
        result[rows < 0] = 0
        return result

    subwords, factors, replay = old.subwords, run.factors, run.replay
    if isinstance(subwords, Subwords):  # the n-grams' rows follow the words' own
        table = np.concatenate([reordered(subwords.table), subwords.table[len(old.words) :]])
        gram_rows = subwords.gram_rows + (size - len(old.words))
        subwords = replace(subwords, words=words, gram_rows=gram_rows, table=table)
    if factors:
        factors = Factors(**{name: reordered(array) for name, array in vars(factors).items()})
    if replay:  # it holds the first words only, and ends before the first that was not recorded
        is_recorded = (rows >= 0) & (rows < replay.frames.shape[1])
        replay = replace(replay, frames=replay.frames[:, rows[np.minimum.accumulate(is_recorded)]])
    matrix, frequencies = reordered(old.matrix), corpus.frequencies[:size]
    vectors = replace(old, words=words, matrix=matrix, frequencies=frequencies, subwords=subwords)
    return replace(run, vectors=vectors, factors=factors, replay=replay)


def match_occurrences(
    documents: list[Document], corpus: Corpus, word: str
) -> tuple[np.ndarray, np.ndarray]:
    """Match a word's occurrences in `corpus` with those under the first token rule.

    Returns the number of the nearest old occurrence for each present one, and the reverse.
    The match is by distance, since the two rules' texts can differ by a few bytes.
    """
    earlier = corpus_by_rule(documents, Rule(UNICODE_WORDS, language=corpus.language), "line")
    old, new = (c.token_starts[c.positions(word)].astype(float) for c in (earlier, corpus))
    old_midpoints, new_midpoints = (old[:-1] + old[1:]) / 2, (new[:-1] + new[1:]) / 2
    return old_midpoints.searchsorted(new), new_midpoints.searchsorted(old)
