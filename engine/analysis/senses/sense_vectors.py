"""Sense vectors, trained with each sense as a word, and their relation to the word's vector."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.analysis.geometry.k_means import unit_rows
from engine.analysis.geometry.nearest_neighbours import nearest_to_vector
from engine.analysis.geometry.principal_components import pca
from engine.analysis_registry import analysis
from engine.counts.count_matrix import Counting
from engine.models.method import Method
from engine.models.recipe import Recipe
from engine.models.training import retrain
from engine.models.vectors import Vectors, cosine
from engine.progress import SILENT, Progress
from engine.text.corpus import Corpus
from engine.text.language import function_words, language_of

_ANCHORS = 5000


def sense_word(sense: int) -> str:
    """A placeholder token for a sense. It has no n-grams in common with any other token."""
    return f" {sense}"


def content_neighbours(
    vectors: Vectors, vector: np.ndarray, count: int, *without: str
) -> list[tuple[str, float]]:
    """The nearest words other than function words, which a toy corpus has in every window."""
    listed = function_words(language_of(vectors.words) or "en")
    return nearest_to_vector(vectors, vector, count, [*listed, *without])


@analysis(lambda call: f"The neighbours of “{call.word}” are the nearest content words by cosine.")
def nearest_content_words(vectors: Vectors, word: str, count: int) -> list[tuple[str, float]]:
    """A word's nearest, without the function words.

    >>> vectors = engine.sample("wikipedia").vectors()
    >>> "throne" in dict(measures.nearest_content_words(vectors, "king", 10))
    True
    """
    return content_neighbours(vectors, vectors[word], count, word)


def split_corpus(corpus: Corpus, word: str, labels: np.ndarray, min_count: int) -> Corpus:
    """The corpus with a `sense_word` for each occurrence, to be counted with no minimum.

    Rare words are removed here, so that a sense under the minimum count still keeps its row.
    """
    size = corpus.vocabulary_size(min_count)
    if size < len(corpus.words):
        corpus = corpus.filtered(corpus.tokens < size)
    tokens = corpus.tokens.copy()
    tokens[corpus.positions(word)] = len(corpus.words) + labels
    return corpus.relabelled([*corpus.words, *map(sense_word, range(labels.max() + 1))], tokens)


class Mixture(NamedTuple):
    weights: np.ndarray  # (senses,) for vectors of length 1
    fit: float  # the cosine of the one vector with the weighted sum
    cosines: np.ndarray  # (senses,) of the one vector with each sense alone

    @property
    def is_between(self) -> bool:
        """Whether the mixture fits, and a second sense has a real part in it."""
        second, first = np.sort(self.weights)[-2:]
        return bool(self.fit > 0.5 and second > 0.2 * first)


class SenseMap(NamedTuple):
    """Points in the plane that best keeps the angles between them."""

    single: np.ndarray  # (2,)
    senses: np.ndarray  # (senses, 2)
    neighbours: list[tuple[str, int, np.ndarray]]  # a word, its sense and its point
    kept: float  # the share of their variance that the plane shows


@dataclass(frozen=True, eq=False)
class SenseVectors:
    vectors: Vectors  # trained on the split corpus
    senses: np.ndarray  # (senses, dim)
    single: np.ndarray  # (dim,) the word's vector before the split, rotated into the new space
    agreement: float  # the median cosine between the other words' old and new vectors

    def neighbours(self, sense: int, count: int) -> list[tuple[str, float]]:
        others = map(sense_word, range(len(self.senses)))
        return content_neighbours(self.vectors, self.senses[sense], count, *others)

    def mixture(self) -> Mixture:
        from scipy.optimize import nnls

        senses, single = unit_rows(self.senses), unit_rows(self.single)
        weights, _ = nnls(senses.T, single)
        return Mixture(weights, cosine(weights @ senses, single), senses @ single)

    def map(self, count: int) -> SenseMap:
        """With `count` neighbours of each sense. One that two senses share goes to the nearer."""
        k = len(self.senses)
        found = sorted((c, word, n) for n in range(k) for word, c in self.neighbours(n, count))
        owners = {word: sense for _, word, sense in found}
        neighbours = [self.vectors[word] for word in owners]
        projection = pca(unit_rows(np.vstack([self.single, self.senses, *neighbours])))
        plane = projection.points
        plane = plane * np.where([plane[1, 0] > 0, plane[0, 1] < 0], -1, 1)  # first sense left
        placed = list(zip(owners, owners.values(), plane[1 + k :], strict=True))
        return SenseMap(plane[0], plane[1 : 1 + k], placed, projection.variance_kept)


@analysis(
    lambda call: (
        "With each sense as a word of its own, the text was trained again with "
        f"{call.settings.summary(call.counting)}. The old vector was rotated into the new space by "
        "orthogonal Procrustes on the other words."
    )
)
def train_senses(
    corpus: Corpus,
    before: Vectors,
    word: str,
    labels: np.ndarray,
    counting: Counting,
    settings: Method,
    *,
    progress: Progress = SILENT,
) -> SenseVectors:
    """Train again with each sense as a word of its own.

    `before` is the model that this counting and these settings gave without the split.

    >>> bank = engine.sample("bank")
    >>> corpus = bank.corpus()
    >>> split = measures.split_by_record(corpus, "bank", bank.senses())
    >>> counting, settings = measures.Counting(), engine.SmallTextGloVe(dim=8)
    >>> before = engine.train(engine.count(corpus), settings).vectors
    >>> after = measures.train_senses(corpus, before, "bank", split.labels, counting, settings)
    >>> ["swan" in dict(after.neighbours(sense, 5)) for sense in (0, 1)]
    [False, True]
    """
    from scipy.linalg import orthogonal_procrustes

    single = before.matrix[before.words.row(word)]
    progress.step("Splitting", 0)
    recipe = Recipe(counting, settings)
    split = split_corpus(corpus, word, labels, recipe.values["min_count"])
    recipe = recipe.changed(min_count=1)
    after = retrain(split, recipe.counting, recipe.settings, progress)
    senses = np.array([after[sense_word(sense)] for sense in range(labels.max() + 1)])
    anchors = [other for other in before.words[:_ANCHORS] if other in after.words.rows]
    if not anchors:
        return SenseVectors(after, senses, single, 0.0)
    # The spaces of two runs differ by an arbitrary rotation.
    old, new = (v.unit([v.words.rows[anchor] for anchor in anchors]) for v in (before, after))
    rotation, _ = orthogonal_procrustes(old, new)
    agreement = float(np.median(np.sum(old @ rotation * new, axis=1)))
    return SenseVectors(after, senses, single @ rotation, agreement)
