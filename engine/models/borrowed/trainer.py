"""Each word's vector in the background, moved towards its contexts, beside the text's own."""

from dataclasses import replace
from typing import Any

import numpy as np

from engine.compute.kernels import Team
from engine.counts.table import Counts
from engine.models.method import Tick, Trainer
from engine.models.small_glove.method import SmallTextGloVe
from engine.models.small_glove.trainer import SmallTextTrainer
from engine.models.vectors import Vectors
from engine.progress import Progress


def _unit(matrix: np.ndarray) -> np.ndarray:
    return matrix / np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), 1e-9)


class BorrowingTrainer(Trainer):
    def __init__(
        self,
        counts: Counts,
        background: Vectors,
        rows: np.ndarray,
        settings: Any,
        team: Team,
        progress: Progress,
    ) -> None:
        self.counts, self.dim = counts, settings.dim
        tokens = int(counts.frequencies.sum())
        own = SmallTextGloVe.for_size(tokens)
        own = replace(own, dim=min(own.dim, self.dim // 2 or 1), seed=settings.seed)
        self.own = SmallTextTrainer(counts, own, team, progress)
        self.model_bytes = self.own.model_bytes
        n, known = counts.frequencies[:, None].astype(np.float32), rows[:, None] >= 0
        self.trust = np.sqrt(n / (n + 5)) * min(0.8, tokens / 100_000)
        weights = np.sqrt(n) * known
        lent = _unit(background.matrix[rows, : self.dim - own.dim])
        lent = _unit(lent - (weights * lent).sum(axis=0) / weights.sum()) * known
        pulls = counts.matrix.copy()
        pulls.data = self.own.cells.pulls
        contexts = _unit(pulls @ lent)
        contexts = _unit(contexts - (weights * contexts).sum(axis=0) / weights.sum())
        self.lent = _unit(lent + n / (n + 3) * contexts)

    def epoch(self, number: int, tick: Tick) -> float:
        return self.own.epoch(number, tick)

    def result(self) -> tuple[Vectors, None]:
        parts = np.c_[self.trust * _unit(self.own.result()[0].matrix), self.lent]
        matrix = np.zeros((len(parts), self.dim), np.float32)
        matrix[:, : parts.shape[1]] = parts
        return Vectors(self.counts.words, matrix, self.counts.frequencies), None
