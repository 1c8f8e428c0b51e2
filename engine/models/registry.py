"""The registry of embedding methods, by key."""

from engine.models.borrowed.method import BorrowedGloVe
from engine.models.glove.method import GloVe
from engine.models.method import Method
from engine.models.ppmi_svd.method import PpmiSvd
from engine.models.skipgram.method import FastText, SkipGram
from engine.models.small_glove.method import SmallTextGloVe

DEFAULT_METHOD = SmallTextGloVe
METHODS: dict[str, type[Method]] = {
    method.key: method
    for method in (SmallTextGloVe, GloVe, SkipGram, FastText, PpmiSvd, BorrowedGloVe)
}


def of_class_name(name: str) -> type[Method]:
    """Stored runs name their method by its class."""
    return {method.__name__: method for method in METHODS.values()}[name]
