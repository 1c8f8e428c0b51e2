"""Pseudowords: two words merged into one, whose known senses can score sense induction."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.analysis.senses.sense_induction import Senses, find_senses
from engine.analysis.senses.sense_vectors import content_neighbours
from engine.analysis_registry import analysis, quoted
from engine.counts.count_matrix import Counting
from engine.errors import InputError
from engine.models.method import Method
from engine.models.training import retrain
from engine.models.vectors import Vectors
from engine.progress import SILENT, Progress
from engine.text.corpus import Corpus

_NEIGHBOURS = 8


def make_pseudoword(
    corpus: Corpus, pairs: Sequence[tuple[str, str]], balanced: bool
) -> tuple[Corpus, dict[str, np.ndarray]]:
    """The merged corpus, and for each pseudoword the source (0 or 1) of each occurrence.

    To balance a pair, the commoner word's surplus is deleted, as it would give the truth away.
    """
    rows = [corpus.words.row(word) for pair in pairs for word in pair]
    if len(set(rows)) < len(rows):
        raise InputError("A word cannot be merged twice, or with itself. Choose different words.")
    words, tokens, random = list(corpus.words), corpus.tokens.copy(), np.random.default_rng(0)
    keep, was_second = np.ones(corpus.n_tokens, bool), np.zeros(corpus.n_tokens, bool)
    for pair in pairs:
        first, second = map(corpus.positions, pair)
        was_second[second] = True
        for positions in (first, second):
            tokens[positions] = len(words)
            if balanced:
                keep[random.permutation(positions)[min(len(first), len(second)) :]] = False
        name = "/".join(corpus.words[corpus.words.row(word)] for word in pair)
        while name in words:
            name += "'"
        words.append(name)
    merged, was_second = corpus.relabelled(words, tokens).filtered(keep), was_second[keep]
    new_words = words[len(corpus.words) :]
    return merged, {word: was_second[merged.positions(word)].astype(int) for word in new_words}


def matched(truth: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Two found groups have no names, so they are numbered to agree best with the truth."""
    return labels if np.mean(truth == labels) >= 0.5 else 1 - labels


def accuracy(truth: np.ndarray, labels: np.ndarray) -> float:
    return float(np.mean(truth == matched(truth, labels)))


@dataclass(frozen=True, eq=False)
class Recovery:
    senses: Senses
    accuracy: float
    table: np.ndarray  # (2, 2) true words by rows, found groups by columns
    typical_words: list[tuple[str, ...]]  # of the group found for each word
    neighbours: list[tuple[str, float]]  # of the merged word
    vectors: Vectors  # of the merged text

    @property
    def baseline(self) -> float:
        """The accuracy of always answering with the commoner word."""
        return float(self.table.sum(axis=1).max() / self.table.sum())


@analysis(
    lambda call: (
        f"The words {quoted(call.pair)} were merged into "
        f"one{', at equal counts' if call.balanced else ''}. The text was trained with "
        f"{call.settings.summary(call.counting)}, and two senses were sought without the answers "
        "[Schütze 1998]."
    )
)
def plant_and_recover(
    corpus: Corpus,
    pair: tuple[str, str],
    balanced: bool,
    counting: Counting,
    settings: Method,
    *,
    progress: Progress = SILENT,
) -> Recovery:
    """Merge the pair into a pseudoword, train a model on that text, and look for two senses.

    >>> corpus, counting = engine.sample("bank").corpus(), measures.Counting()
    >>> settings = engine.SmallTextGloVe(dim=16)
    >>> found = measures.plant_and_recover(corpus, ("loan", "swan"), True, counting, settings)
    >>> found.accuracy > 0.9, found.baseline
    (True, 0.5)
    """
    progress.step("Merging", 0)
    merged, truths = make_pseudoword(corpus, [pair], balanced)
    [(word, truth)] = truths.items()
    vectors = retrain(merged, counting, settings, progress.part(0, 0.95))
    senses = find_senses(merged, vectors, word, 2, progress=progress.part(0.95, 1))
    near = content_neighbours(vectors, vectors[word], _NEIGHBOURS, word)
    labels = matched(truth, senses.labels)
    table = np.bincount(2 * truth + labels, minlength=4).reshape(2, 2)
    typical = [*senses.typical_words, ()][:2]
    typical = typical if labels[0] == senses.labels[0] else typical[::-1]
    return Recovery(senses, accuracy(truth, labels), table, typical, near, vectors)
