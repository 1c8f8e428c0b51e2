"""The themes of a corpus: which part of the text has which, and their words."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from engine.analysis.themes import document_clusters, tf_idf, theme_words
from engine.analysis.themes.theme_units import has_short_documents, theme_units
from engine.analysis_registry import Arguments, analysis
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
_NAMING_WORDS, _PROPER_NAMES = 3, 4


@dataclass(frozen=True, eq=False, repr=False)
class Themes:
    """Themes are numbered from 0, the largest first; -1 marks text without a content word.

    A *unit* is a short document, or a passage of a long one.
    """

    labels: np.ndarray  # (documents,) the theme that has most of each document
    words: list[list[str]]  # each theme's words, the most distinctive first
    proper_names: list[list[str]]  # in a long text these are kept out of `words`
    dialogue: list[bool]  # whether a theme is only dialogue, with no subject of its own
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
        return [
            ("Dialogue: " if is_dialogue else "") + ", ".join(words[:_NAMING_WORDS])
            for words, is_dialogue in zip(self.words, self.dialogue, strict=True)
        ]

    @analysis(supporting=True)
    def column(self, names: Sequence[str] | None = None) -> Column:
        """The theme as a column, by which to filter, compare or follow the text."""
        return Column("theme", "category", self.bounds, self.unit_labels, list(names or self.names))

    def table(self, names: Sequence[str] | None = None) -> pd.DataFrame:
        """A table with each theme's name, share of the tokens and words."""
        import pandas as pd

        names, words = list(names or self.names), [" ".join(words) for words in self.words]
        return pd.DataFrame({"theme": names, "share": self.shares, "words": words})


def _describe(call: Arguments) -> str:
    if has_short_documents(call.corpus):
        vectors = "" if call.vectors is None else " and their words' weighted mean vector"
        method = (
            f"Documents, or parts of long ones, were grouped into {len(call.result)} themes by "
            f"k-means on their reduced TF-IDF weights{vectors}, and then refined on the full "
            "TF-IDF weights."
        )
    else:
        method = (
            f"Passages were grouped into {len(call.result)} themes by k-means on the reduced "
            "TF-IDF weights of their lemmas, smoothed with the adjacent passages, and then refined "
            "on the full weights. Names were left out, rare words were weighted down, and so were "
            f"those that do not behave as nouns (to {tf_idf.OTHER_WORDS}). "
            "A theme was marked as dialogue if "
            f"{theme_words.SPEECH_SHARE:.0%} of it is direct speech and its rate of nouns is under "
            f"{theme_words.NOUN_RATE:.0%} of the other themes'."
        )
    number = document_clusters.describe_number(not has_short_documents(call.corpus))
    return f"{method} Repeats counted once. {'The user chose the number.' if call.k else number}"


@analysis(_describe)
def find_themes(
    corpus: Corpus,
    vectors: Vectors | None = None,
    k: int | None = None,
    *,
    progress: Progress = SILENT,
) -> Themes:
    """Sort the documents, or the passages of long ones, into k themes. None proposes a number.

    `labels` has each document's main theme, `words` each theme's words, and `shares` each
    theme's share of the tokens. The same input gives the same themes. `vectors` help to group
    many short documents, which share few words. Long texts are grouped by their nouns alone.

    >>> import engine
    >>> corpus = engine.sample("bank").corpus()
    >>> themes = engine.find_themes(corpus, engine.train(corpus).vectors, k=2)
    >>> len(themes.words), float(themes.shares.sum().round(2))
    (2, 1.0)
    """
    progress.step("Weighing the words", 0)
    bounds = theme_units(corpus)
    counts = tf_idf.count_words(corpus, bounds)
    if has_short_documents(corpus):
        weighted, names = tf_idf.word_weights(corpus, counts), None
        grouped = weighted.weights
    else:
        (weighted, names), vectors = tf_idf.noun_weights(corpus, counts), None
        grouped = tf_idf.smoothed(weighted.weights, corpus.document_of(bounds[:-1]))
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
    directions = tf_idf.word_directions(weighted.words, vectors)
    space = document_clusters.make_space(grouped[fitted], directions, k)
    k = k or document_clusters.propose_number(space, names is not None, progress.part(0.2, 0.6))
    groups = document_clusters.group(space, k, progress.part(0.6, 0.9))

    labels = document_clusters.assign(space, groups, grouped)
    labels[fitted] = groups
    labels = np.where(has_words, labels[originals], -1)
    tokens = np.bincount(labels + 1, np.diff(bounds))[1:]
    order = np.argsort(-tokens, kind="stable")
    labels = np.r_[np.argsort(order), -1][labels]
    counted = np.full(len(labels), -1)
    counted[distinct] = labels[distinct]
    if names is None:
        factors = theme_words.noun_factors(corpus, weighted.words)
        proper_names: list[list[str]] = [[] for _ in order]
        dialogue = [False] * len(order)
    else:
        factors = weighted.factors
        proper_names = theme_words.distinctive_words(names, counted)
        dialogue = theme_words.only_dialogue(corpus, bounds, labels, weighted)
    words = theme_words.distinctive_words(weighted, counted, factors)
    members = [fitted[labels[fitted] == theme] for theme in range(len(order))]
    return Themes(
        labels=_main_themes(corpus, bounds, labels),
        words=[own or weighted.words[:1] for own in words],
        proper_names=[own[:_PROPER_NAMES] for own in proper_names],
        dialogue=dialogue,
        shares=tokens[order] / corpus.n_tokens,
        typical=[own[theme_words.typical_rows(weighted.weights[own])].tolist() for own in members],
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
