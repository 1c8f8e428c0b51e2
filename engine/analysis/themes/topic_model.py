"""The themes of a corpus: which part of the text has which, and their words."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from engine.analysis.geometry.k_means import unit_rows
from engine.analysis.themes import document_clusters
from engine.analysis.themes.tf_idf import tf_idf_weights, theme_units
from engine.analysis_registry import analysis
from engine.errors import InputError, require_range
from engine.html_display import summary_html
from engine.models.vectors import Vectors
from engine.progress import SILENT, Progress
from engine.text.corpus import Corpus
from engine.text.structure import Column

if TYPE_CHECKING:
    import pandas as pd
    from scipy.sparse import csr_array

MAX_THEMES = 30
_FEWEST_UNITS = 4
_FITTED_UNITS = 10_000
_MAPPED_UNITS = 1500
_WORDS, _NAMING_WORDS, _TYPICAL = 20, 3, 10


@dataclass(frozen=True, eq=False, repr=False)
class Themes:
    """Themes are numbered from 0, the largest first; -1 marks text without a content word.

    A *unit* is a short document, or a passage of a long one.
    """

    labels: np.ndarray  # (documents,) the theme that has most of each document
    words: list[list[str]]  # each theme's words, the most distinctive first
    shares: np.ndarray  # (themes,) of the tokens
    typical: list[list[int]]  # each theme's most typical units
    bounds: np.ndarray  # (units + 1,) positions
    unit_labels: np.ndarray  # (units,)
    most: int  # the most themes that this text can be given
    sample: np.ndarray  # some units, drawn at random, for a map
    points: np.ndarray  # (sample, features) unit vectors

    def __len__(self) -> int:
        return len(self.words)

    def __repr__(self) -> str:
        return f"Themes({'; '.join(self.names)})"

    def _repr_html_(self) -> str:
        shares, words = map("{:.1%}".format, self.shares), map(", ".join, self.words)
        columns = {"theme": range(len(self)), "share": shares, "words": words}
        return summary_html(f"{len(self)} themes", columns, len(self))

    @property
    def names(self) -> list[str]:
        return [", ".join(words[:_NAMING_WORDS]) for words in self.words]

    @analysis(supporting=True)
    def column(self, names: Sequence[str] | None = None) -> Column:
        """The theme as a column, by which to filter, compare or follow the text."""
        return Column("theme", "category", self.bounds, self.unit_labels, list(names or self.names))

    def table(self, names: Sequence[str] | None = None) -> pd.DataFrame:
        """A table with each theme's name, share of the tokens and words."""
        import pandas as pd

        names, words = list(names or self.names), [" ".join(words) for words in self.words]
        return pd.DataFrame({"theme": names, "share": self.shares, "words": words})


@analysis(
    lambda call: (
        f"Documents, or passages of long ones, were grouped into {len(call.result)} themes by "
        "k-means on their reduced TF-IDF weights and their words' weighted mean vector, "
        "and then refined on the full TF-IDF weights. Repeats counted once. "
        f"{'The user chose the number.' if call.k else document_clusters.describe_number()}"
    )
)
def find_themes(
    corpus: Corpus, vectors: Vectors, k: int | None = None, *, progress: Progress = SILENT
) -> Themes:
    """Sort the documents, or the passages of long ones, into k themes. None proposes a number.

    `labels` has each document's main theme, `words` each theme's words, and `shares` each
    theme's share of the tokens. The same input gives the same themes.

    >>> import engine
    >>> corpus = engine.sample("bank").corpus()
    >>> themes = engine.find_themes(corpus, engine.train(corpus).vectors, k=2)
    >>> len(themes.words), float(themes.shares.sum().round(2))
    (2, 1.0)
    """
    progress.step("Weighing the words", 0)
    bounds = theme_units(corpus)
    weighted = tf_idf_weights(corpus, bounds, vectors)
    # Repeated units count once, so that a much copied post does not become a theme.
    originals, has_words = _originals(weighted.weights), np.diff(weighted.weights.indptr) > 0
    distinct = np.unique(originals[has_words])
    if len(distinct) < _FEWEST_UNITS:
        raise InputError(
            f"This text is too short or too even for themes. They need {_FEWEST_UNITS} different "
            f"documents or passages of some 150 words that share words, and it has {len(distinct)}."
        )
    most = min(MAX_THEMES, len(distinct))
    if k is not None:
        require_range("The number of themes", k, 2, most)
    fitted = np.random.default_rng(0).permutation(distinct)[:_FITTED_UNITS]
    space = document_clusters.make_space(weighted.weights[fitted], weighted.directions, k)
    k = k or document_clusters.propose_number(space, progress.part(0.2, 0.6))
    groups = document_clusters.group(space, k, progress.part(0.6, 0.9))

    labels = document_clusters.assign(space, groups, weighted.weights)
    labels[fitted] = groups
    labels = np.where(has_words, labels[originals], -1)
    tokens = np.bincount(labels + 1, np.diff(bounds))[1:]
    order = np.argsort(-tokens, kind="stable")
    labels = np.r_[np.argsort(order), -1][labels]
    members = [labels[fitted] == theme for theme in range(len(order))]
    return Themes(
        labels=_main_themes(corpus, bounds, labels),
        words=[_distinctive_words(space.weights, inside, weighted.words) for inside in members],
        shares=tokens[order] / corpus.n_tokens,
        typical=[fitted[inside][_typical(space.weights[inside])].tolist() for inside in members],
        bounds=bounds,
        unit_labels=labels,
        most=most,
        sample=fitted[:_MAPPED_UNITS],
        points=space.points(document_clusters.axes_for(k))[:_MAPPED_UNITS].copy(),
    )


def _originals(weights: csr_array) -> np.ndarray:
    """For each row, the first equal row. Rows are compared by a random projection."""
    marks = weights @ np.random.default_rng(0).random(weights.shape[1])
    _, firsts, kinds = np.unique(marks, return_index=True, return_inverse=True)
    return firsts[kinds]


def _main_themes(corpus: Corpus, bounds: np.ndarray, labels: np.ndarray) -> np.ndarray:
    tokens = np.zeros((len(corpus.document_names), labels.max() + 1), np.int32)
    has = labels >= 0
    np.add.at(tokens, (corpus.document_of(bounds[:-1][has]), labels[has]), np.diff(bounds)[has])
    return np.where(tokens.any(axis=1), tokens.argmax(axis=1), -1)


def _distinctive_words(weights: csr_array, inside: np.ndarray, words: list[str]) -> list[str]:
    """The words with a high weight in the theme and a lower one outside it."""
    here, elsewhere = (weights.T @ (side / max(side.sum(), 1)) for side in (inside, ~inside))
    lead = here * (here - elsewhere) / (here + elsewhere + 1e-12)
    best = np.argsort(-lead, kind="stable")[:_WORDS].tolist()
    return [words[row] for row in best if lead[row] > 0 or row == best[0]]


def _typical(weights: csr_array) -> np.ndarray:
    """The rows nearest to their mean, with a penalty for those shorter than the median."""
    sizes = np.diff(weights.indptr)
    closeness = weights @ unit_rows(weights.sum(axis=0)) * np.minimum(1, sizes / np.median(sizes))
    return np.argsort(-closeness, kind="stable")[:_TYPICAL]
