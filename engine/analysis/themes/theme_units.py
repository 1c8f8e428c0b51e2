"""The units of text that are grouped into themes: short documents, or passages of like size."""

import numpy as np

from engine.text.corpus import Corpus
from engine.text.structure.text_divisions import split_long_spans

_MANY_DOCUMENTS = 20
_ONE_SUBJECT = 1500  # tokens: among many documents, one of this length has a single subject
_LONGEST_WHOLE = 4  # times the median document
_SHORTEST_PASSAGE, _LONGEST_PASSAGE, _ENOUGH_PASSAGES = 150, 300, 200


def has_short_documents(corpus: Corpus) -> bool:
    """Whether most of the text is in many short documents, such as posts or articles."""
    sizes = np.diff(np.unique(corpus.document_bounds))
    in_short = sizes[sizes <= _ONE_SUBJECT].sum()
    return len(sizes) > _MANY_DOCUMENTS and bool(2 * in_short > corpus.n_tokens)


def theme_units(corpus: Corpus) -> np.ndarray:
    """The units' bounds. One size holds for all documents, so that units can be compared."""
    if has_short_documents(corpus):
        usual = float(np.median(np.diff(np.unique(corpus.document_bounds))))
        size = max(_SHORTEST_PASSAGE, _LONGEST_WHOLE * usual / 1.5)  # 1.5 sizes round to two
    else:
        size = np.clip(corpus.n_tokens / _ENOUGH_PASSAGES, _SHORTEST_PASSAGE, _LONGEST_PASSAGE)
    return split_long_spans(corpus, corpus.document_bounds, size)
