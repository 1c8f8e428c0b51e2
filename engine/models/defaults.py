"""Settings that follow from the size of the corpus. docs/methods.md shows what they score."""

from typing import NamedTuple

from engine.counts.table import Counting
from engine.models.glove.method import GloVe
from engine.models.ppmi_svd.method import PpmiSvd
from engine.models.skipgram.method import FastText, SkipGram
from engine.models.small_glove.method import SmallTextGloVe

Settings = GloVe | SmallTextGloVe | PpmiSvd | SkipGram | FastText
METHODS: tuple[type[Settings], ...] = (SmallTextGloVe, GloVe, SkipGram, FastText, PpmiSvd)

TOY_TOKENS = 20_000  # under this, every word is kept


class _Size(NamedTuple):
    """More text supports more dimensions, and needs fewer passes."""

    tokens: int  # from this many
    counting: Counting
    dim: int
    emphasis: float
    sweeps: int  # the epochs of GloVe for small texts
    glove_epochs: int
    skipgram_epochs: int


_SIZES = (
    _Size(0, Counting(4, "flat", 1), 8, 0.1, 15, 200, 100),
    _Size(2_000, Counting(10, "harmonic", 1), 16, 0.1, 10, 50, 60),
    _Size(TOY_TOKENS, Counting(10, "harmonic", 5), 32, 0.1, 10, 15, 40),
    _Size(100_000, Counting(10, "harmonic", 5), 64, 0.1, 10, 15, 15),
    _Size(700_000, Counting(10, "harmonic", 5), 128, 0.1, 6, 15, 5),
    _Size(8_000_000, Counting(7, "harmonic", 5), 208, 0.02, 6, 15, 5),
)


def _size(tokens: int) -> _Size:
    return next(size for size in reversed(_SIZES) if tokens >= size.tokens)


def default_counting(tokens: int) -> Counting:
    return _size(tokens).counting


def default_settings(method: type[Settings], tokens: int) -> Settings:
    """On a large text, the published methods keep their usual settings."""
    size = _size(tokens)
    dim = min(size.dim, method.dim)
    if method is GloVe:
        return GloVe(dim, size.glove_epochs)
    if method is PpmiSvd:
        return PpmiSvd(dim)
    if method is SkipGram or method is FastText:
        window, min_count = min(size.counting.window, method.window), size.counting.min_count
        return method(max(dim, 16), size.skipgram_epochs, window, min_count)
    return SmallTextGloVe(size.dim, size.sweeps, emphasis=size.emphasis)
