"""Semantic shift: the words whose use differs between two parts, whatever their frequency.

Spaces that are trained apart come out rotated. So the axes are found once, by PPMI-SVD of both
parts together, and each part's rows of PPMI are projected onto them. A word's *shift* is 1 minus
the cosine of its two vectors.

Shuffled text shifts too, and rare words most (Dubossarsky et al. 2017). So the same is done for
shuffled splits, which tell what shift to expect of this word with this many occurrences.
"""

from __future__ import annotations

from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from engine.analysis.compare.keyness import comparison_counting
from engine.analysis.compare.subcorpora import Parts
from engine.analysis.geometry.k_means import unit_rows
from engine.analysis.significance import describe_rule, is_significant, permutation_test
from engine.analysis_registry import analysis
from engine.counts.association_measures import ppmi_matrix
from engine.counts.cooccurrence import count
from engine.errors import InputError
from engine.models.ppmi_svd.method import PpmiSvd
from engine.models.training import train
from engine.models.vectors import Vectors
from engine.progress import SILENT, Progress
from engine.text.proper_names import NAMES_LEFT_OUT, name_mask
from engine.vocabulary import Vocabulary

if TYPE_CHECKING:
    import pandas as pd

_SHUFFLES = (199, 99, 39, 19)  # the most that the budget allows, and never under 19
_TOKEN_BUDGET = 4_000_000  # each shuffle counts the whole text again
MAX_WORDS = 10_000
_DIM = 100
_LEAST_SHIFT = 1e-4  # under this is rounding, and its logarithm would swamp the rest


@dataclass(frozen=True, eq=False)
class WordShifts:
    """`table` has a row for each word with `min_count` occurrences in both parts, best first.

    Columns: count_a, count_b; shift; expected (the shift that shuffles give at those counts); score
    (how far the shift is over that, in spreads of the shuffles); p_value; q_value (the
    false-discovery rate); beats_control (under the strict rule, whether the score is over `bar`,
    the highest that any word reached in any shuffle); rank (1 for the first row).
    """

    table: pd.DataFrame
    bar: float
    min_count: int
    vocabulary: int  # the number of frequent words that were projected
    vectors: tuple[Vectors, Vectors]  # on shared axes, for the words with `min_count` in that part

    @property
    def findings(self) -> int:
        return int(self.table["beats_control"].sum())


def shuffle_count(parts: Parts) -> int:
    """With few shuffles the threshold depends on the seed, so a shorter text gets more."""
    return next((n for n in _SHUFFLES if n * parts.corpus.n_tokens <= _TOKEN_BUDGET), _SHUFFLES[-1])


@analysis(
    lambda call: (
        f"Each part's rows of PPMI (window {comparison_counting(call.parts).window}) were "
        "projected on the axes of a PPMI-SVD of both parts together [Levy et al. 2015]. For "
        f"{len(call.result.table):,} words with at least {call.result.min_count} occurrences in "
        "each, the shift is 1 minus the cosine of the two vectors. It was adjusted for the word's "
        f"counts, and tested against {shuffle_count(call.parts)} shuffles of "
        f"{call.parts.shuffled}." + (f" {NAMES_LEFT_OUT}" if call.hide_names else "")
    )
)
def word_shifts(
    parts: Parts, hide_names: bool = False, *, progress: Progress = SILENT
) -> WordShifts:
    """How far each word's vector moves between the parts, and how far in shuffles.

    >>> halves = measures.parts_by_halves(engine.sample("ice-steam").corpus())
    >>> shifts = measures.word_shifts(halves)
    >>> shifts.table.index[0], bool(shifts.table["beats_control"].iloc[0])
    ('cold', True)
    """
    import pandas as pd

    space = _SharedAxes(parts, progress.part(0, 0.2))
    least = 3 if space.counting.min_count == 1 else 20
    shifts: list[np.ndarray] = []
    occurrences: list[tuple[np.ndarray, np.ndarray]] = []
    shuffles, seen = shuffle_count(parts), dict[bytes, int]()
    for number, in_a in enumerate(parts.splits(shuffles)):
        share = 0.2 + 0.8 * number / (shuffles + 1)
        stage = f"Shuffle {number} of {shuffles}" if number else "Making vectors for both parts"
        quiet = Progress(stop=progress.stop)
        progress.step(stage, share)
        # A short text, or one with few speakers, has few splits, so shuffles repeat.
        if (earlier := seen.setdefault(in_a.tobytes(), number)) < number:
            shifts.append(shifts[earlier])
            occurrences.append(occurrences[earlier])
            continue
        (a, n_a), (b, n_b) = (space.place(units, quiet) for units in (in_a, ~in_a))
        if number == 0:
            rows = np.flatnonzero(np.minimum(n_a, n_b) >= least)
            if hide_names:
                own = np.array([parts.corpus.words.rows[space.words[row]] for row in rows], int)
                rows = rows[~name_mask(parts.corpus, own)]
            if len(rows) == 0:
                raise InputError(
                    f"No word occurs {least} times in each part, so uses cannot be compared. "
                    "Choose larger parts."
                )
            vectors = space.vectors(a, n_a, least), space.vectors(b, n_b, least)
        shifts.append(np.maximum(1 - np.einsum("ij,ij->i", a[rows], b[rows]), _LEAST_SHIFT))
        occurrences.append((n_a[rows], n_b[rows]))
    expected, scores = _against_shuffles(np.array(shifts, float), np.array(occurrences))
    bar, p, q = permutation_test(scores)
    columns = {
        "count_a": occurrences[0][0],
        "count_b": occurrences[0][1],
        "shift": shifts[0],
        "expected": expected,
        "score": scores[0],
        "p_value": p,
        "q_value": q,
    }
    table = pd.DataFrame(columns, pd.Index([space.words[row] for row in rows], name="word"))
    return shifts_under_rule(WordShifts(table, bar, least, len(space.words), vectors), "strict")


@analysis(lambda call: describe_rule(call.rule))
def shifts_under_rule(use: WordShifts, rule: str) -> WordShifts:
    """The same shifts, judged by another rule: "strict", "fdr5" or "fdr10".

    >>> halves = measures.parts_by_halves(engine.sample("ice-steam").corpus())
    >>> shifts = measures.word_shifts(halves)
    >>> measures.shifts_under_rule(shifts, "fdr10").findings > shifts.findings
    True
    """
    table = use.table
    over_bar = table["score"].to_numpy() > use.bar
    significant = is_significant(over_bar, table["q_value"].to_numpy(), rule)
    # By score, "the" would lead: its shift is small, but its vector hardly varies by chance.
    excess = (table["shift"] - table["expected"]) / (0.25 + table["expected"])
    table = table.assign(beats_control=significant).iloc[np.lexsort((-excess, ~significant))]
    return replace(use, table=table.assign(rank=range(1, len(table) + 1)))


class _SharedAxes:
    """Axes fitted to the whole text, so that they do not depend on the split."""

    def __init__(self, parts: Parts, progress: Progress) -> None:
        corpus = parts.corpus
        self.counting = comparison_counting(parts)
        kept = corpus.tokens < min(corpus.vocabulary_size(self.counting.min_count), MAX_WORDS)
        self.corpus = corpus.filtered(kept)
        self.words = self.corpus.words
        self.unit_sizes = np.add.reduceat(kept, parts.unit_bounds[:-1], dtype=np.int64)
        counts = count(self.corpus, **asdict(self.counting), progress=progress.part(0, 0.2))
        settings = PpmiSvd(dim=min(_DIM, max(2, len(self.words) // 3)))
        whole = train(counts, settings, progress=progress.part(0.2, 1)).vectors.matrix
        # Unit axes. Weighting the weak ones up, as PPMI-SVD does, would turn one changed context
        # into a large shift of every word that occurs with it.
        self.axes = whole / np.maximum(np.linalg.norm(whole, axis=0), 1e-6)

    def place(self, units: np.ndarray, progress: Progress) -> tuple[np.ndarray, np.ndarray]:
        """Each word's unit vector and frequency in the chosen units. Absent words are zero."""
        matrix, occurrences = np.zeros_like(self.axes), np.zeros(len(self.words), np.int64)
        keep = np.repeat(units, self.unit_sizes)
        part = self.corpus.filtered(keep) if keep.any() else None
        if part and np.diff(part.segment_bounds).max() > 1:  # a tiny text's part may have no pair
            rows = [self.words.rows[word] for word in part.words]
            table = ppmi_matrix(count(part, self.counting.window, progress=progress), 0.75)
            matrix[rows], occurrences[rows] = table @ self.axes[rows], part.frequencies
        return unit_rows(matrix), occurrences

    def vectors(self, matrix: np.ndarray, occurrences: np.ndarray, least: int) -> Vectors:
        rows = np.argsort(-occurrences, kind="stable")[: np.count_nonzero(occurrences >= least)]
        return Vectors(Vocabulary(self.words[row] for row in rows), matrix[rows], occurrences[rows])


def _against_shuffles(shifts: np.ndarray, occurrences: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The shift to expect in the real split, and every split's scores. Row 0 is the real split.

    A word that all but vanished from one part has a noisy vector there, but not in a shuffle.
    So the shift that rarity explains is fitted over all shuffles and divided out first.
    """
    rarity = np.log((1 / np.maximum(occurrences, 1)).sum(axis=1))
    # Beyond the shuffles' range the curve is unknown, and a cubic would bend anywhere.
    powers = rarity.clip(rarity[1:].min(), rarity[1:].max())[..., None] ** np.arange(4)
    fit = np.linalg.lstsq(powers[1:].reshape(-1, 4), np.log(shifts[1:]).ravel())[0]
    trend = np.exp(powers @ fit)
    # A shift is much like a sum of squares, whose cube root is about normal (Wilson and Hilferty).
    rest = np.cbrt(shifts / trend)
    scores = np.empty_like(rest)
    total, squares = rest[1:].sum(axis=0), (rest[1:] ** 2).sum(axis=0)
    for number in range(len(rest)):
        own, others = (rest[number], len(rest) - 2) if number else (0.0, len(rest) - 1)
        usual = (total - own) / others
        variance = (((squares - own**2) / usual**2 - others) / (others - 1)).clip(0)
        spread = np.sqrt((variance + variance.mean()) / 2)  # pooled, as 19 values are too few
        scores[number] = (rest[number] / usual - 1) / np.maximum(spread, 0.01)
    return trend[0] * rest[1:].mean(axis=0) ** 3, scores
