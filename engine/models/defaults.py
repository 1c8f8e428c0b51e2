"""Settings that follow from the size of the corpus."""

from engine.counts.table import Counting
from engine.models.glove import GloVe
from engine.models.ppmi_svd import PpmiSvd
from engine.models.skipgram import FastText, SkipGram
from engine.models.small_glove import SmallTextGloVe

Settings = GloVe | SmallTextGloVe | PpmiSvd | SkipGram | FastText
METHODS: tuple[type[Settings], ...] = (SmallTextGloVe, GloVe, SkipGram, FastText, PpmiSvd)

TOY_TOKENS = 20_000  # under this, every word is kept and a few dimensions are enough


def default_counting(tokens: int) -> Counting:
    if tokens < TOY_TOKENS:
        return Counting(window=4, weighting="flat", min_count=1)
    return Counting(window=10 if tokens < 8_000_000 else 7, weighting="harmonic", min_count=5)


def default_settings(method: type[Settings], tokens: int) -> Settings:
    toy = tokens < TOY_TOKENS
    if method is GloVe:
        return GloVe(dim=8, epochs=200) if toy else GloVe()
    if method is PpmiSvd:
        return PpmiSvd(dim=8 if toy else 100)
    if method is SkipGram or method is FastText:
        return method(dim=16, epochs=100, window=4, min_count=1) if toy else method()
    if toy:
        return SmallTextGloVe(dim=8, epochs=15, ridge=0.1)
    if tokens < 8_000_000:
        return SmallTextGloVe()
    return SmallTextGloVe(dim=208, epochs=6)
