"""Grow a word list from the vectors by Rocchio's relevance feedback, and count its entries."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from engine.analysis.search.concordance import Concordance
from engine.analysis.search.query_matching import entry_matches, excluded_lengths, search
from engine.analysis.search.query_parser import parse_entries
from engine.analysis.search.word_list import WordList
from engine.analysis_registry import analysis, quoted
from engine.errors import InputError
from engine.models.vectors import Vectors, unit_vector
from engine.text.corpus import Corpus
from engine.text.language import non_content_mask

if TYPE_CHECKING:
    import pandas as pd

REJECTION_WEIGHT = 0.6  # chosen on the Battig categories: see benchmarks/word_lists.py
_SAMPLE_LINES = 3
_FORMS_OF_AN_ENTRY = 50  # the most frequent of a wildcard's


class Suggestion(NamedTuple):
    word: str
    frequency: int
    new_hits: int  # without those that the list already has or excludes
    lines: Concordance  # a few of the new hits, from all over the text


def feedback_scores(vectors: Vectors, accepted: np.ndarray, rejected: list[int]) -> np.ndarray:
    """Every word's cosine with the mean of some unit vectors, moved away from the rejected rows."""
    direction = accepted.mean(axis=0)
    if rejected:
        direction = direction - REJECTION_WEIGHT * vectors.unit(rejected).mean(axis=0)
    return vectors.cosines(direction)


@analysis(
    lambda call: (
        f"Words were suggested for the list “{call.word_list}” by their cosine with the mean unit "
        "vector of its entries"
        + (
            f", minus {REJECTION_WEIGHT} times that of the rejected words {quoted(call.rejected)}."
            if call.rejected
            else "."
        )
    )
)
def suggest_entries(
    corpus: Corpus,
    vectors: Vectors,
    word_list: WordList,
    rejected: Sequence[str] = (),
    count: int = 8,
) -> list[Suggestion]:
    """The words of the text that are most like a list's entries, and unlike the `rejected` ones.

    Words within an entry are never suggested, and function words only for a list of them.

    >>> corpus, vectors = engine.sample("sotu").corpus(), engine.sample("wikipedia").vectors()
    >>> seeds = engine.WordList("crops", ["wheat", "corn", "cotton"])
    >>> "barley" in [each.word for each in measures.suggest_entries(corpus, vectors, seeds)]
    True
    """
    is_function = non_content_mask(corpus.words, corpus.language)
    parsed = parse_entries(corpus, word_list.entries)
    named = {
        entry: sorted({row for phrase in phrases for slot in phrase for row in slot.rows or ()})
        for entry, phrases in zip(word_list.entries, parsed, strict=True)
    }
    accepted, has_content = _entry_vectors(corpus, vectors, named, is_function)
    against = [row for row in map(vectors.words.find, rejected) if row is not None]
    scores = feedback_scores(vectors, accepted, against)
    is_new = _uncounted(corpus, word_list)
    new_hits = np.bincount(corpus.tokens[is_new], minlength=len(corpus.words))
    new_hits[[row for row in map(corpus.words.find, rejected) if row is not None]] = 0
    # A phrase's vector is made of its words, so they would always come first.
    new_hits[[row for rows in named.values() for row in rows]] = 0
    if has_content:
        new_hits[is_function] = 0
    found: list[Suggestion] = []
    for near in np.argsort(-scores, kind="stable").tolist():
        if len(found) == count or scores[near] <= 0:
            break
        row = corpus.words.rows.get(vectors.words[near])
        if row is not None and new_hits[row]:
            positions = np.flatnonzero((corpus.tokens == row) & is_new)
            stretches = np.array_split(positions, min(_SAMPLE_LINES, len(positions)))
            lines = Concordance(corpus, np.array([part[len(part) // 2] for part in stretches]))
            frequency = int(corpus.frequencies[row])
            found.append(Suggestion(corpus.words[row], frequency, len(positions), lines))
    return found


def _entry_vectors(
    corpus: Corpus, vectors: Vectors, named: dict[str, list[int]], is_function: np.ndarray
) -> tuple[np.ndarray, bool]:
    """A unit vector for each entry, and whether any entry has a content word.

    A wildcard or a phrase takes the mean of its words, so that it weighs no more than one word.
    """
    found, has_content = [], False
    for entry, rows in named.items():
        content = [row for row in rows if not is_function[row]]
        has_content |= bool(content) or not rows
        words = [corpus.words[row] for row in content or rows][:_FORMS_OF_AN_ENTRY] or [entry]
        if placed := [word for word in words if word in vectors]:
            weights = np.log(2 + np.array([corpus.frequency(word) for word in placed]))
            units = vectors.unit([vectors.words.row(word) for word in placed])
            found.append(unit_vector(weights @ units))
    if not found:
        raise InputError("No entry of the list has a vector. Add a more frequent word to it.")
    return np.array(found), has_content


def _uncounted(corpus: Corpus, word_list: WordList) -> np.ndarray:
    """A mask of the tokens that are neither in a hit nor excluded."""
    hits, free = search(corpus, word_list), excluded_lengths(corpus, word_list) == 0
    starts, lasts = hits.positions, hits.lasts
    while len(starts):
        free[starts] = False
        starts, lasts = starts[starts < lasts] + 1, lasts[starts < lasts]
    return free


@analysis(lambda call: f"Each entry of “{call.word_list}” was also counted on its own.")
def hits_by_entry(corpus: Corpus, word_list: WordList) -> pd.DataFrame:
    """For each entry, its `hits`, how many more are `excluded`, and the commonest `forms`.

    Entries can overlap, so their hits may add up to more than the list's.

    >>> foxes = engine.WordList("foxes", ["fox*", "unicorn"])
    >>> table = measures.hits_by_entry(engine.sample("four-sentences").corpus(), foxes)
    >>> table["forms"].to_dict()
    {'fox*': 'fox', 'unicorn': ''}
    """
    import pandas as pd

    parsed = parse_entries(corpus, word_list.entries)
    excluded, rows = excluded_lengths(corpus, word_list), []
    for hits in entry_matches(corpus, parsed):
        kept = hits.take(hits.lasts - hits.positions >= excluded[hits.positions])
        rows.append((len(kept), len(hits) - len(kept), _commonest_forms(kept)))
    index = pd.Index(word_list.entries, name="entry")
    table = pd.DataFrame(rows, index, ["hits", "excluded", "forms"])
    return table.sort_values("hits", ascending=False, kind="stable")


def _commonest_forms(hits: Concordance, most: int = 5, sample: int = 500) -> str:
    some, corpus = hits.take(slice(None, None, len(hits) // sample + 1)), hits.corpus
    spans = zip(some.positions.tolist(), (some.lasts + 1).tolist(), strict=True)
    forms = Counter(tuple(corpus.tokens[a:b].tolist()) for a, b in spans).most_common(most)
    return ", ".join(" ".join(corpus.words[row] for row in form) for form, _ in forms)
