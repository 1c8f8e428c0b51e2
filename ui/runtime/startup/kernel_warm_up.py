"""Compile the kernels, or load them from the disk, before anyone waits for them."""

import gc
import importlib
import time

import plotly.graph_objects as go

from engine.analysis.overview.general_keyness import key_words
from engine.analysis.search.concordance import cell_concordance
from engine.analysis.search.query_matching import search
from engine.analysis.search.word_list import WordList
from engine.analysis.senses.sense_induction import find_senses
from engine.analysis.themes.topic_model import find_themes
from engine.counts.count_matrix import Counting
from engine.models.registry import METHODS
from engine.models.training import train
from engine.samples import samples
from engine.text.data_quality.checks import find_oddities
from engine.text.language import language_of
from ui.runtime.data_source import OPENING_SAMPLE
from ui.runtime.isolation import worker_handle

_SLOW_IMPORTS = ("scipy.special", "scipy.stats", "scipy.optimize", "scipy.cluster.hierarchy")
_FIRST_PAGE_SECONDS = 3  # the first page and its browser get the cores to themselves


def warm_up() -> None:
    """Load the kernels, the opening sample's first, since Numba compiles one at a time."""
    time.sleep(_FIRST_PAGE_SECONDS)
    corpus = samples()["four-sentences"].corpus()
    train(corpus, samples()[OPENING_SAMPLE].settings, threads=1)
    go.Figure(go.Scatter(), {"annotations": [{}]}).to_json()
    worker_handle.keep_one_ready()
    language_of(corpus.words)
    key_words(corpus)  # these two load the lists of general words
    find_oddities(corpus)
    for method in METHODS.values():
        train(corpus, method.for_size(corpus.n_tokens), threads=1)
    search(corpus, WordList("phrase", [f"{corpus.words[0]} *"], exclude=[corpus.words[1]]))
    cell_concordance(corpus, Counting(), corpus.words[0], corpus.words[1])
    bank = samples()["bank"].corpus()
    find_senses(bank, train(bank, threads=1).vectors, "bank")
    find_themes(bank)  # it loads the English dictionary of word forms
    for module in _SLOW_IMPORTS:
        importlib.import_module(module)
    # A garbage collection over the libraries' objects would stall a page for a fifth of a second.
    gc.collect()
    gc.freeze()
    gc.set_threshold(2000)
