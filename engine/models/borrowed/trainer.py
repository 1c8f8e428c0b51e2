"""Fit the two parts of a borrowing model side by side. `plain.py` states the borrowed one.

A word's vector is its moved background vector, followed by a few dimensions that the text alone
taught. The loss is the sum of the two parts' losses.
"""

from dataclasses import replace

import numpy as np

from engine.compute.kernels import ThreadTeam
from engine.compute.simd import LANES, padded_rows
from engine.counts.count_matrix import Counts
from engine.limits import require_memory
from engine.models.borrowed.plain import RANDOM_LENGTH, centred, placed, unit
from engine.models.default_settings import default_counting
from engine.models.method import Tick, Trainer
from engine.models.small_glove.als import Problem, improve_rows
from engine.models.small_glove.method import SmallTextGloVe
from engine.models.small_glove.trainer import SmallTextTrainer
from engine.models.small_glove.weighted_cells import WeightedCells
from engine.models.vectors import Vectors
from engine.progress import Progress
from engine.vocabulary import Vocabulary

RIDGE = 20.0
_SETTLED = 0.02  # a step that takes less than this share off the moves' loss is their last
# The text's own dimensions get half their full weight at so many tokens, and so many occurrences.
_TRUSTED_TOKENS, _TRUSTED_OCCURRENCES = 40_000, 5


class Offsets:
    """Where the text takes each word, in the background's space."""

    def __init__(self, table: WeightedCells, lent: np.ndarray, dim: int, seed: int) -> None:
        self.table, self.dim = table, dim
        self.occurrences = table.counts.frequencies.astype(np.float32)
        lent = centred(lent, self.occurrences)
        scaled = lent * np.sqrt(table.prominence[:, None])
        # On these axes the Gram matrix is diagonal. Those that the text uses least may be dropped.
        values, axes = np.linalg.eigh(scaled.T @ scaled)
        self.background, self.moves = padded_rows(len(lent), dim), padded_rows(len(lent), dim)
        np.matmul(lent, np.ascontiguousarray(axes[:, -dim:]), out=self.background[:, :dim])
        gram, spread = table.curvatures(np.maximum(values[-dim:], 0))
        no_shifts, no_moments = np.zeros_like(table.r), padded_rows(2, dim)
        self.problem = Problem(
            self.background,
            no_shifts,
            no_shifts,
            table.r,
            gram,
            no_moments,
            spread,
            np.float32(RIDGE),
        )
        self.loss, self.is_settled = table.squared_targets, False
        self.start, lacking = self.background[:, :dim].copy(), ~lent.any(axis=1)
        random = np.random.default_rng(seed).standard_normal((lacking.sum(), dim), np.float32)
        self.start[lacking] = RANDOM_LENGTH * unit(random)
        self.vectors = unit(self.start)

    def improve(self, tick: Tick) -> None:
        moves, table = self.moves, self.table

        def improve(start: int, stop: int) -> float:
            return improve_rows(moves, table.cells, self.problem, np.float32(1), start, stop)

        loss = max(0, table.squared_targets + table.over_slices(improve, tick))
        self.loss, self.is_settled = loss, loss >= (1 - _SETTLED) * self.loss
        self.vectors = placed(moves[:, : self.dim], self.start, self.occurrences)


class BorrowingTrainer(Trainer):
    def __init__(
        self,
        counts: Counts,
        lent: np.ndarray,
        dim: int,
        seed: int,
        team: ThreadTeam,
        progress: Progress,
    ) -> None:
        """`lent` has a row for each word: its vector in the background, or zeros."""
        self.counts, self.dim = counts, dim
        size, tokens = len(counts.words), int(counts.frequencies.sum())
        usual = SmallTextGloVe.for_size(tokens)
        own_dim = min(usual.dim, max(1, dim // 2))
        lent_dim = min(lent.shape[1], max(1, dim - own_dim))
        held = 8 * counts.matrix.nnz + 12 * size * (lent_dim + LANES)
        require_memory(
            held + 16 * size * max(dim, lent.shape[1]),
            f"Borrowing for {size:,} words on {counts.matrix.nnz:,} cells",
            "Lower the window or raise the minimum count.",
        )
        table = WeightedCells(counts, usual.cell_loss, lent_dim, team, progress.part(0, 0.5))
        self.lent = Offsets(table, lent, lent_dim, seed)
        frequent = _corner(counts, default_counting(tokens).min_count)
        settings = replace(usual, dim=own_dim, seed=seed)
        self.own = SmallTextTrainer(frequent, settings, team, progress.part(0.5, 1))
        self.model_bytes = held + self.own.model_bytes
        n = self.lent.occurrences[:, None]
        self.trust = tokens / (tokens + _TRUSTED_TOKENS) * np.sqrt(n / (n + _TRUSTED_OCCURRENCES))

    def epoch(self, number: int, tick: Tick) -> float:
        if not self.lent.is_settled:
            self.lent.improve(lambda share: tick(share / 2))
        own = self.own.epoch(number, lambda share: tick(0.5 + share / 2))
        return (self.lent.loss + own * self.own.counts.matrix.nnz) / self.counts.matrix.nnz

    def leading_vectors(self, count: int) -> np.ndarray:
        return self._joined(min(count, len(self.trust)), unit(self.own.leading_vectors(count)))

    def result(self) -> tuple[Vectors, None]:
        matrix = self._joined(len(self.trust), unit(self.own.result()[0].matrix))
        words, frequencies = self.counts.words, self.counts.frequencies
        return Vectors(words, matrix, frequencies, lent_dim=self.lent.dim), None

    def _joined(self, count: int, own: np.ndarray) -> np.ndarray:
        if count > len(own):
            own = np.concatenate([own, self._by_contexts(own, count)])
        matrix, width = np.zeros((count, self.dim), np.float32), self.lent.dim
        matrix[:, :width] = self.lent.vectors[:count]
        own = own[:, : self.dim - width]
        matrix[:, width : width + own.shape[1]] = self.trust[:count] * own
        return matrix

    def _by_contexts(self, own: np.ndarray, count: int) -> np.ndarray:
        """Words too rare for dimensions of their own get the mean of their contexts'."""
        table, rare = self.counts.matrix, slice(len(own), count)
        pulls = type(table)((self.lent.table.cells.pulls, table.indices, table.indptr), table.shape)
        return centred(pulls[rare, : len(own)] @ own, self.lent.occurrences[rare])


def _corner(counts: Counts, min_count: int) -> Counts:
    """The table of the words that the text alone would keep, if they ever meet."""
    size = int(np.count_nonzero(counts.frequencies >= min_count))
    if size in (0, 1, len(counts.words)) or not (matrix := counts.matrix[:size, :size]).nnz:
        return counts
    return replace(
        counts,
        words=Vocabulary(counts.words[:size]),
        frequencies=counts.frequencies[:size],
        matrix=matrix,
        row_totals=counts.row_totals[:size],
    )
