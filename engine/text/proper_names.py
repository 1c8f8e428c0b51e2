"""How a text usually writes its words, and which of them are names."""

from collections import Counter

import numpy as np

from engine.text.corpus import Corpus

_SPELLINGS_SEEN = 40
_NAME_SHARE = 0.8
_CAPITAL_NOUNS = ("de",)
_SENTENCE_ENDS = frozenset('.!?:\n"“«¿¡—')
NAMES_LEFT_OUT = (
    f"Names were left out: words with a capital in {_NAME_SHARE:.0%} of a sample of their "
    "occurrences inside sentences."
)


def name_mask(corpus: Corpus, rows: np.ndarray) -> np.ndarray:
    """Which of the words at these rows of the vocabulary are names."""
    return np.array([is_name for _, is_name in written_forms(corpus, rows)], bool)


def written_forms(corpus: Corpus, rows: np.ndarray) -> list[tuple[str, bool]]:
    """Each word as it is usually written, and whether it has a capital inside sentences."""
    wanted = np.zeros(len(corpus.words), bool)
    wanted[rows] = True
    places = np.flatnonzero(wanted[corpus.tokens])
    places = places[np.argsort(corpus.tokens[places], kind="stable")]
    firsts = np.cumsum(corpus.frequencies * wanted) - corpus.frequencies
    found = []
    for row in rows.tolist():
        word, count = corpus.words[row], int(corpus.frequencies[row])
        seen = places[firsts[row] : firsts[row] + count : count // _SPELLINGS_SEEN + 1].tolist()
        inside = Counter(corpus.written(p, p) for p in seen if not _opens_sentence(corpus, p))
        capitals = Counter({form: n for form, n in inside.items() if form[0].isupper()})
        capital = capitals.total() >= max(1, _NAME_SHARE * inside.total())
        form = capitals.most_common(1)[0][0] if capital and corpus.lowercase else word
        is_name = capital and corpus.language not in _CAPITAL_NOUNS
        found.append((form if corpus.split(form) == [word] else word, is_name))
    return found


def _opens_sentence(corpus: Corpus, position: int) -> bool:
    """A full stop after a short word with a capital, as in “Mr.”, ends no sentence."""
    if position == 0:
        return True
    gap = corpus.text[corpus.span(position - 1)[1] : corpus.span(position)[0]].decode()
    before = corpus.written(position - 1, position - 1)
    if gap == ". " and len(before) <= 3 and before.istitle():
        return False
    return not _SENTENCE_ENDS.isdisjoint(gap)
