"""Two selections of one corpus, as the parts of a comparison."""

import numpy as np

from engine.analysis.compare.subcorpora import SPLITTING, Parts, by_spans
from engine.analysis_registry import analysis
from engine.errors import InputError
from engine.progress import SILENT, Progress
from engine.text.corpus import Corpus
from engine.text.selection import mask_in

OVERLAP_RULE = (
    "Text that is in both selections counts for neither, unless one lies wholly within the other: "
    "then it counts for the smaller one."
)


@analysis(
    lambda call: f"The parts were two selections, {call.result.describe(call.once)}. {OVERLAP_RULE}"
)
def parts_by_selections(
    corpus: Corpus,
    a: Corpus,
    b: Corpus,
    names: tuple[str, str],
    once: bool = True,
    *,
    progress: Progress = SILENT,
) -> Parts:
    """Two results of `corpus.where`. With the corpus itself for `b`, that part is all the rest.

    >>> corpus = engine.sample("bank").corpus()
    >>> river = corpus.where(topic="river")
    >>> measures.parts_by_selections(corpus, river, corpus, ("river", "the rest")).tokens
    (320, 320)
    """
    progress.step(SPLITTING, 0)
    in_a, in_b = mask_in(corpus, a), mask_in(corpus, b)
    only_a, only_b = in_a & ~in_b, in_b & ~in_a
    if not (only_a.any() or only_b.any()):
        raise InputError("The two selections contain the same text. Change one of them.")
    sides = np.full(corpus.n_tokens, -1, np.int8)
    sides[only_a if only_a.any() else in_a] = 0
    sides[only_b if only_b.any() else in_b] = 1
    bounds = np.r_[0, np.flatnonzero(np.diff(sides)) + 1, corpus.n_tokens]
    unit = "documents" if np.isin(bounds, corpus.document_bounds).all() else "passages"
    return by_spans(corpus, bounds, sides[bounds[:-1]].astype(np.int64), names, once, unit)
