"""The trainer of GloVe with a background. `plain.py` states the loss of the background part.

A word's vector is its adapted background vector, followed by a few dimensions fitted to the text
alone. The loss is the sum of the two parts' losses.
"""

from dataclasses import replace

import numpy as np

from engine.compute.kernels import ThreadTeam
from engine.compute.simd import LANES, padded_rows
from engine.counts.count_matrix import Counts
from engine.limits import require_memory
from engine.models.borrowed import plain
from engine.models.borrowed.plain import RANDOM_LENGTH, centred, unit
from engine.models.default_settings import default_counting
from engine.models.method import Tick, Trainer
from engine.models.small_glove.als import Problem, improve_rows
from engine.models.small_glove.method import SmallTextGloVe
from engine.models.small_glove.trainer import SmallTextTrainer
from engine.models.small_glove.weighted_cells import WeightedCells
from engine.models.vectors import Vectors
from engine.progress import Progress
from engine.text.language import non_content_mask
from engine.vocabulary import Vocabulary

RIDGE = 20.0
_SETTLED = 0.02  # the offsets have converged when a step lowers their loss by less than this share
# The text's own dimensions get half their full weight at so many tokens, and so many occurrences.
_TRUSTED_TOKENS, _TRUSTED_OCCURRENCES = 40_000, 5
_MOVE_SHARE = 0.16  # of the borrowed dimensions, where offsets are concatenated


class Offsets:
    """The offset that the text gives each word, in the background's space."""

    def __init__(self, table: WeightedCells, pretrained: np.ndarray, dim: int, seed: int) -> None:
        self.table, self.dim = table, dim
        self.occurrences = table.counts.frequencies.astype(np.float32)
        pretrained = centred(pretrained, self.occurrences)
        scaled = pretrained * np.sqrt(table.prominence[:, None])
        # On these axes the Gram matrix is diagonal. Those that the text uses least may be dropped.
        values, axes = np.linalg.eigh(scaled.T @ scaled)
        self.background, self.moves = (padded_rows(len(pretrained), dim) for _ in range(2))
        np.matmul(pretrained, np.ascontiguousarray(axes[:, -dim:]), out=self.background[:, :dim])
        gram, spread = table.curvatures(np.maximum(values[-dim:], 0))
        no_shifts, no_moments = np.zeros_like(table.r), padded_rows(2, dim)
        ridge = np.float32(RIDGE)
        self.problem = Problem(
            self.background, no_shifts, no_shifts, table.r, gram, no_moments, spread, ridge
        )
        self.loss, self.is_settled = table.squared_targets, False
        self.start, lacking = self.background[:, :dim].copy(), ~pretrained.any(axis=1)
        random = np.random.default_rng(seed).standard_normal((lacking.sum(), dim), np.float32)
        self.start[lacking] = RANDOM_LENGTH * unit(random)
        self.vectors = unit(self.start)

    def improve(self, tick: Tick) -> None:
        moves, table = self.moves, self.table

        def improve(start: int, stop: int) -> float:
            return improve_rows(moves, table.cells, self.problem, np.float32(1), start, stop)

        loss = max(0, table.squared_targets + table.over_slices(improve, tick))
        self.loss, self.is_settled = loss, loss >= (1 - _SETTLED) * self.loss
        self.vectors = self._placed(moves[:, : self.dim])

    def _placed(self, moves: np.ndarray) -> np.ndarray:
        return plain.placed(moves, self.start, self.occurrences)


class ConcatenatedOffsets(Offsets):
    """Offsets that mostly get dimensions of their own, as `plain.concatenated` states."""

    def __init__(
        self, table: WeightedCells, pretrained: np.ndarray, dim: int, seed: int, whole: np.ndarray
    ) -> None:
        super().__init__(table, pretrained, dim, seed)
        self.width, self.axes = int(_MOVE_SHARE * dim), np.empty((0, 0))
        self.is_function = non_content_mask(table.counts.words, table.counts.language)
        lengths = np.linalg.norm(self.start, axis=1) * np.where(whole, 1, plain.SPLIT_LENGTH)
        self.start = unit(self.start[:, self.width + 1 :]) * lengths[:, None].astype(np.float32)
        self.vectors = self._placed(self.moves[:, :dim])

    def _placed(self, moves: np.ndarray) -> np.ndarray:
        if not self.axes.any():  # from the first step only, so that the replay's frames share them
            scaled = plain.reach(self.occurrences) * centred(moves, self.occurrences)
            axes = np.linalg.eigh(scaled.T @ scaled)[1][:, self.dim - self.width :]
            self.axes = axes * moves.any()
        return plain.concatenated(moves, self.start, self.occurrences, self.axes, self.is_function)


class BorrowingTrainer(Trainer):
    def __init__(
        self,
        counts: Counts,
        pretrained: np.ndarray,
        dim: int,
        min_count: int,
        seed: int,
        team: ThreadTeam,
        progress: Progress,
        whole: np.ndarray | None = None,
    ) -> None:
        """`pretrained` has a row for each word: its vector in the background, or zeros.

        Words under `min_count` serve only as contexts. With the multilingual background, `whole`
        says which words are a single piece.
        """
        self.counts, self.dim = counts, dim
        size, tokens = len(counts.words), int(counts.frequencies.sum())
        usual = SmallTextGloVe.for_size(tokens)
        own_dim = min(usual.dim, max(1, dim // 2))
        background_dim = min(pretrained.shape[1], max(1, dim - own_dim))
        held = 8 * counts.matrix.nnz + 12 * size * (background_dim + LANES)
        require_memory(
            held + 16 * size * max(dim, pretrained.shape[1]),
            f"Borrowing for {size:,} words on {counts.matrix.nnz:,} cells",
            "Lower the window or raise the minimum count.",
        )
        table = WeightedCells(counts, usual.cell_loss, background_dim, team, progress.part(0, 0.5))
        given = table, pretrained, background_dim, seed
        self.offsets = Offsets(*given) if whole is None else ConcatenatedOffsets(*given, whole)
        frequent = _corner(counts, default_counting(tokens).min_count)
        settings = replace(usual, dim=own_dim, seed=seed)
        self.own = SmallTextTrainer(frequent, settings, team, progress.part(0.5, 1))
        self.model_bytes = held + self.own.model_bytes
        n = self.offsets.occurrences[counts.frequencies >= min_count, None]
        self.trust = tokens / (tokens + _TRUSTED_TOKENS) * np.sqrt(n / (n + _TRUSTED_OCCURRENCES))

    def epoch(self, number: int, tick: Tick) -> float:
        if not self.offsets.is_settled:
            self.offsets.improve(lambda share: tick(share / 2))
        own = self.own.epoch(number, lambda share: tick(0.5 + share / 2))
        return (self.offsets.loss + own * self.own.counts.matrix.nnz) / self.counts.matrix.nnz

    def leading_vectors(self, count: int) -> np.ndarray:
        return self._joined(min(count, len(self.trust)), unit(self.own.leading_vectors(count)))

    def result(self) -> tuple[Vectors, None]:
        size = len(self.trust)
        matrix = self._joined(size, unit(self.own.result()[0].matrix))
        words, frequencies = Vocabulary(self.counts.words[:size]), self.counts.frequencies[:size]
        return Vectors(words, matrix, frequencies, background_dim=self.offsets.dim), None

    def _joined(self, count: int, own: np.ndarray) -> np.ndarray:
        if count > len(own):
            own = np.concatenate([own, self._by_contexts(own, count)])
        matrix, width = np.zeros((count, self.dim), np.float32), self.offsets.dim
        matrix[:, :width] = self.offsets.vectors[:count]
        own = own[:count, : self.dim - width]
        matrix[:, width : width + own.shape[1]] = self.trust[:count] * own
        return matrix

    def _by_contexts(self, own: np.ndarray, count: int) -> np.ndarray:
        """Words too rare for dimensions of their own get the mean of their contexts'."""
        table, rare = self.counts.matrix, slice(len(own), count)
        values = self.offsets.table.cells.pulls
        pulls = type(table)((values, table.indices, table.indptr), table.shape)
        return centred(pulls[rare, : len(own)] @ own, self.offsets.occurrences[rare])


def _corner(counts: Counts, min_count: int) -> Counts:
    """The counts of the words with `min_count`, or all counts if those words never co-occur."""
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
