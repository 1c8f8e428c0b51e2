"""Word vectors, trained or imported, with cosine similarity and nearest neighbours."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.errors import require_whole
from engine.html_display import ROWS, summary_html
from engine.models.subwords import NgramTable
from engine.vocabulary import Vocabulary


@dataclass(frozen=True, eq=False, repr=False)
class Vectors:
    words: Vocabulary
    matrix: np.ndarray  # (words, dim) float32
    frequencies: np.ndarray | None = None  # occurrences in the corpus, if known
    subwords: NgramTable | None = None  # fastText's n-grams, which give unseen words a vector
    notices: tuple[str, ...] = ()  # what a reader corrected in the file
    background_dim: int = 0  # how many leading dimensions come from background vectors

    def __repr__(self) -> str:
        return f"Vectors({len(self.words):,} words, dim {self.dim})"

    def _repr_html_(self) -> str:
        columns = {"word": self.words} | dict(enumerate(self.matrix[:ROWS].T.tolist()))
        return summary_html(repr(self), columns, len(self.words))

    def __getitem__(self, word: str) -> np.ndarray:
        if self.subwords is not None and word not in self.words:
            return self.subwords.unseen_vector(word)
        return self.matrix[self.words.row(word)]

    def __contains__(self, word: str) -> bool:
        """Whether the word has a row of its own."""
        return word in self.words

    @property
    def dim(self) -> int:
        return int(self.matrix.shape[1])

    @property
    def nbytes(self) -> int:
        return self.matrix.nbytes + (self.subwords.table.nbytes if self.subwords else 0)

    @cached_property
    def norms(self) -> np.ndarray:
        """Lengths, never 0. Kept in place of unit vectors, which would double the memory."""
        return np.maximum(np.sqrt(np.einsum("ij,ij->i", self.matrix, self.matrix)), 1e-12)

    def unit(self, rows: slice | np.ndarray | list[int] = slice(None)) -> np.ndarray:
        return self.matrix[rows] / self.norms[rows, None]

    def cosines(self, vector: np.ndarray) -> np.ndarray:
        """The cosine of every word with the vector."""
        # As quick as `@`, which would wake a thread on every core.
        return np.vecdot(self.matrix, unit_vector(vector).astype(np.float32)) / self.norms

    def nearest(self, word: str, count: int = 10) -> list[tuple[str, float]]:
        """The words closest to a word, each with its cosine, without the word itself."""
        require_whole("count", count, 1, 10**9)
        cosines, own = self.cosines(self[word]), self.words.find(word)
        rows = top_rows(cosines, count, [] if own is None else [own])
        return [(self.words[row], float(cosines[row])) for row in rows]

    def similarity(self, a: str, b: str) -> float:
        return cosine(self[a], self[b])


def top_rows(scores: np.ndarray, count: int, without: Iterable[int] = ()) -> list[int]:
    """The rows of the highest scores, best first."""
    left_out = set(without)
    wanted = min(count + len(left_out), len(scores))
    best = np.argpartition(-scores, wanted - 1)[:wanted]
    best = best[np.lexsort((best, -scores[best]))]
    return [row for row in best.tolist() if row not in left_out][:count]


def unit_vector(vector: np.ndarray) -> np.ndarray:
    return vector / max(float(np.linalg.norm(vector)), 1e-12)


def cosine(a: np.ndarray, b: np.ndarray) -> float:
    """The cosine of two vectors, or 0 if either is zero."""
    return float(unit_vector(a) @ unit_vector(b))
