"""GloVe Lab's engine: files -> Corpus -> Counts -> Run -> Vectors. See docs/api.md.

The names here are the public API. The modules under them are not, and may change.
"""

from engine import measures
from engine.analysis.bias.weat import weat
from engine.analysis.overview.document_table import document_table
from engine.analysis.overview.general_keyness import key_words
from engine.analysis.search.collocates import collocates
from engine.analysis.search.query_matching import search
from engine.analysis.search.word_list import WordList
from engine.analysis.senses.sense_induction import find_senses
from engine.analysis.themes.topic_model import find_themes
from engine.analysis.trends.period_rates import trend
from engine.counts.cooccurrence import count
from engine.counts.probability_ratios import ratios
from engine.errors import InputError
from engine.models.borrowed.method import BorrowedGloVe
from engine.models.glove.method import GloVe
from engine.models.ppmi_svd.method import PpmiSvd
from engine.models.skipgram.method import FastText, SkipGram
from engine.models.small_glove.method import SmallTextGloVe
from engine.models.training import train
from engine.samples import sample
from engine.storage.interchange.exports import write_vectors
from engine.storage.interchange.vector_files import read_vectors
from engine.text.corpus_loader import read_corpus

__all__ = [
    "BorrowedGloVe",
    "FastText",
    "GloVe",
    "InputError",
    "PpmiSvd",
    "SkipGram",
    "SmallTextGloVe",
    "WordList",
    "collocates",
    "count",
    "document_table",
    "find_senses",
    "find_themes",
    "key_words",
    "measures",
    "ratios",
    "read_corpus",
    "read_vectors",
    "sample",
    "search",
    "train",
    "trend",
    "weat",
    "write_vectors",
]
