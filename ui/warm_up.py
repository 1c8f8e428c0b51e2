"""Compile the kernels, or load them from the disk, before anyone waits for them."""

import importlib

from engine.analysis.concordance import cell_concordance
from engine.analysis.senses import find_senses
from engine.counts.table import Counting
from engine.models.defaults import METHODS, default_settings
from engine.models.training import train
from engine.samples import samples
from ui.view import OPENING_SAMPLE

_SLOW_IMPORTS = (
    "pandas",
    "scipy.special",
    "scipy.stats",
    "scipy.optimize",
    "scipy.cluster.hierarchy",
)


def warm_up() -> None:
    """The Start page's method comes first. Numba compiles one kernel at a time."""
    sample = samples()[OPENING_SAMPLE]
    corpus = samples()["four-sentences"].corpus()
    for method in dict.fromkeys([type(sample.settings), *METHODS]):
        train(corpus, default_settings(method, corpus.n_tokens), threads=1)
    cell_concordance(corpus, Counting(), corpus.words[0], corpus.words[1])
    bank = samples()["bank"].corpus()
    find_senses(bank, train(bank, threads=1).vectors, "bank")
    for module in _SLOW_IMPORTS:
        importlib.import_module(module)
