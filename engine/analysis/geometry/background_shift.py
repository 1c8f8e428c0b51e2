"""The words that a text uses most unlike its background.

The score is the sum of two z-scores, each adjusted for the word's count. One is how far the word's
contexts point away from its background vector. The other is how much closer its neighbours are in
the text than in the background. The first alone would favour words with no typical contexts.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from engine.analysis_registry import analysis
from engine.compute.kernels import team
from engine.errors import InputError
from engine.models.borrowed import multilingual
from engine.models.borrowed.background import FROM_MULTILINGUAL
from engine.models.borrowed.method import BorrowedGloVe
from engine.models.borrowed.plain import centred
from engine.models.default_settings import TINY_TOKENS
from engine.models.vectors import Vectors
from engine.progress import SILENT, Progress
from engine.text.corpus import Corpus
from engine.text.language import function_words

if TYPE_CHECKING:
    import pandas as pd

MOST_COMPARED = 3000
_FEWEST_COMPARED = 20
_NEIGHBOURS = 10
_HALF_TRUSTED = 20  # the count at which the squared score is halved
_WHOLE_ONLY = " Words that the multilingual model splits into pieces were left out."


def min_count_for(tokens: int) -> int:
    return 3 if tokens < TINY_TOKENS else 10


@analysis(
    lambda call: (
        f"{len(call.result):,} content words were scored under {call.settings.summary()}, by how "
        "far their contexts in the text point from their background vectors, and by how much "
        f"closer their {_NEIGHBOURS} nearest words are in the text than there. Each score was "
        "standardised against the word's count, and the sum was shrunk for rare words."
        + (_WHOLE_ONLY if call.settings.background_source in FROM_MULTILINGUAL else "")
    )
)
def unlike_background(
    corpus: Corpus, settings: BorrowedGloVe, *, progress: Progress = SILENT
) -> pd.DataFrame:
    """The content words that both have, most unlike first: `word`, `count`, `cosine` and `score`.

    `cosine` is between the word's vector in the background and where its contexts here point.

    >>> table = measures.unlike_background(engine.sample("royals").corpus(), engine.BorrowedGloVe())
    >>> "right" in table["word"].head(5).tolist()
    True
    """
    import pandas as pd

    with team(None) as workers:
        offsets = settings.trainer(corpus, workers, progress.part(0, 0.5)).offsets
        while not offsets.is_settled:
            offsets.improve(lambda share: progress.step("Placing words by their contexts", 0.5))
    least = max(min_count_for(corpus.n_tokens), settings.min_count)
    common = function_words(corpus.language or "en")
    is_known = offsets.background.any(axis=1)
    if settings.background_source in FROM_MULTILINGUAL:
        is_known &= multilingual.is_one_piece(corpus.words[: len(offsets.occurrences)])
    frequent = np.flatnonzero((offsets.occurrences >= least) & is_known)
    rows = [row for row in frequent if _has_content(corpus.words[row], common)][:MOST_COMPARED]
    if len(rows) < _FEWEST_COMPARED:
        raise InputError(
            f"The comparison needs {_FEWEST_COMPARED} words, other than function words, that occur "
            f"at least {least} times and have a background vector. This text has {len(rows)}. "
            "Add text."
        )
    here, there = centred(offsets.moves, offsets.occurrences)[rows], offsets.background[rows]
    counts, cosines = corpus.frequencies[rows], np.einsum("ij,ij->i", here, there)
    score = _adjusted_z(-cosines, counts) + _adjusted_z(_neighbour_gain(here, there), counts)
    score *= np.sqrt(counts / (counts + _HALF_TRUSTED))
    words = [corpus.words[row] for row in rows]
    table = pd.DataFrame({"word": words, "count": counts, "cosine": cosines, "score": score})
    return table.sort_values("score", ascending=False, kind="stable", ignore_index=True)


@analysis(lambda call: "")
def background_vectors(corpus: Corpus, settings: BorrowedGloVe) -> Vectors:
    """The vectors that a model borrows from. The multilingual background has the text's words.

    >>> measures.background_vectors(engine.sample("royals").corpus(), engine.BorrowedGloVe()).dim
    208
    """
    return settings.background_source.load(corpus.words)


def _has_content(word: str, common: frozenset[str]) -> bool:
    is_long_enough = len(word) > 2 or not word.isascii()
    return word.lower() not in common and word[0].isalpha() and is_long_enough


def _neighbour_gain(here: np.ndarray, there: np.ndarray) -> np.ndarray:
    cosines = here @ here.T
    np.fill_diagonal(cosines, -2)
    nearest = np.argpartition(cosines, -_NEIGHBOURS, axis=1)[:, -_NEIGHBOURS:]
    before = np.einsum("id,ikd->ik", there, there[nearest])
    return (np.take_along_axis(cosines, nearest, axis=1) - before).mean(axis=1)


def _adjusted_z(values: np.ndarray, counts: np.ndarray) -> np.ndarray:
    powers = np.log(counts)[:, None] ** np.arange(3)
    rest = values - powers @ np.linalg.lstsq(powers, values)[0]
    return rest / max(rest.std(), 1e-6)
