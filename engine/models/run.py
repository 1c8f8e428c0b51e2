"""The result of training: the vectors, the losses and snapshots of the epochs."""

from dataclasses import dataclass

import numpy as np

from engine.counts.count_matrix import Counting
from engine.html_display import ROWS, summary_html
from engine.models.method import Factors, Method
from engine.models.vectors import Vectors


@dataclass(frozen=True, eq=False)
class Replay:
    """The most frequent words' vectors at some epochs. Epoch 0 is the random start."""

    epochs: tuple[int, ...]
    frames: np.ndarray  # (epochs, words, dim) float32


@dataclass(frozen=True, eq=False)
class Run:
    settings: Method
    vectors: Vectors
    losses: list[float]  # one per finished epoch
    seconds: float
    model_bytes: int  # the arrays that the trainer held
    stopped: bool = False  # ended by the stop flag, with what was learnt until then
    counting: Counting | None = None  # how the table was made, for a model that fits one
    factors: Factors | None = None
    replay: Replay | None = None
    kept_share: float = 1.0  # of the tokens, after subsampling

    def _repr_html_(self) -> str:
        """Show the loss at some epochs, from the first to the last."""
        count = len(self.losses)
        epochs = np.linspace(1, count, min(count, ROWS)).round().astype(int).tolist()
        columns = {"epoch": epochs, "loss": [self.losses[epoch - 1] for epoch in epochs]}
        size = f"{len(self.vectors.words):,} words in {self.seconds:.1f} s"
        return summary_html(f"{self.settings.summary()}: {size}", columns, len(epochs))
