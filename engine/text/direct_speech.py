"""Direct speech: what stands in quotation marks, or in a paragraph that opens with a dash."""

import re

import numpy as np

from engine.text.corpus import Corpus
from engine.text.token_context import gaps_before

_SAME, _QUOTE, _DASH, _END, _INNER_DASH, _LINE_END = range(6)
_OPENING_QUOTE = re.compile(r"""([\s(:—][“„"«»‘']|[「『]|\s«\s)[¿¡(_*.…]*$""")
_CLOSING_QUOTE = re.compile(r"""[”“"«»」』]|[.,!?…—][’']|\n\s*\n""")
_OPENING_DASH = re.compile(r"\n\s*(?:[—–―]|--?)\s*[¿¡.…]*$")
_DASH_BETWEEN_WORDS = re.compile(r"\s[—–-]|[—–-][\s.,]")


def speech_mask(corpus: Corpus) -> np.ndarray:
    """A mask of the tokens in direct speech.

    In a paragraph that opens with a dash, further dashes switch between speaker and narrator.
    """
    gaps, kinds = gaps_before(corpus, np.arange(corpus.n_tokens))
    marks = np.array([_mark(gap) for gap in gaps], np.int8)[kinds]
    openings = corpus.document_bounds[corpus.document_bounds < corpus.n_tokens]
    marks[openings] = np.where(np.isin(marks[openings], (_QUOTE, _DASH)), marks[openings], _END)
    places = np.flatnonzero(marks)
    states, opened_by, speaking = [], _END, False
    for mark in marks[places].tolist():
        if mark == _INNER_DASH:
            speaking ^= opened_by == _DASH
        elif mark != _LINE_END or opened_by == _DASH:  # a quotation may be wrapped over lines
            opened_by, speaking = mark, mark in (_QUOTE, _DASH)
        states.append(speaking)
    return np.repeat(states, np.diff(places, append=corpus.n_tokens))


def _mark(gap: str) -> int:
    if _OPENING_DASH.search(gap):
        return _DASH
    if _OPENING_QUOTE.search(gap):
        return _QUOTE
    if _CLOSING_QUOTE.search(gap):
        return _END
    if "\n" in gap:
        return _LINE_END if gap.strip() else _SAME
    return _INNER_DASH if _DASH_BETWEEN_WORDS.search(gap) else _SAME
