"""How a text usually writes its words, and which of them are names."""

from collections import Counter

import numpy as np

from engine.text.corpus import Corpus
from engine.text.language import general_frequencies
from engine.text.nouns import noun_markers
from engine.text.token_context import gaps_before, has_capital, is_one_of, sample_occurrences

_NAME_SHARE = 0.8
_SENTENCE_ENDS = frozenset('.!?:\n"“«¿¡—–')
_ADJECTIVE_ENDINGS = ("e", "em", "en", "er", "es")
# A German name follows a determiner in less than this share of its uses, and is so many times as
# frequent as in general text. The second pair admits common names, such as Karl.
_GERMAN_NAMES = ((0.25, 25), (0.06, 5))
NAMES_LEFT_OUT = (
    f"Names were left out: words with a capital in {_NAME_SHARE:.0%} of a sample of their "
    "occurrences inside sentences. In German, a name must also seldom follow a determiner, and be "
    "far more frequent than in general text."
)


def name_mask(corpus: Corpus, rows: np.ndarray) -> np.ndarray:
    """Which of the words at these rows of the vocabulary are names."""
    return capitals_and_names(corpus, rows)[1]


def capitals_and_names(corpus: Corpus, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Which of the words have a capital inside sentences, and which of those are names."""
    places, owners = sample_occurrences(corpus, rows)
    inside = ~_opens_sentence(corpus, places)
    seen = np.bincount(owners, inside, len(rows))
    capitals = np.bincount(owners, inside & has_capital(corpus, places), len(rows))
    capital = capitals >= np.maximum(1, _NAME_SHARE * seen)
    names = capital.copy()
    if corpus.language == "de":  # its nouns have a capital too
        names[capital] = _german_names(corpus, rows[capital])
    return capital, names


def written_forms(corpus: Corpus, rows: np.ndarray) -> list[tuple[str, bool]]:
    """Each word as it is usually written, and whether it is a name."""
    capital, names = capitals_and_names(corpus, rows)
    forms = [corpus.words[row] for row in rows.tolist()]
    spelt = np.flatnonzero(capital & corpus.lowercase)
    places, owners = sample_occurrences(corpus, rows[spelt])
    kept = has_capital(corpus, places) & ~_opens_sentence(corpus, places)
    for number, word in enumerate(spelt.tolist()):
        seen = places[kept & (owners == number)].tolist()
        [(form, _)] = Counter(corpus.written(place, place) for place in seen).most_common(1)
        if corpus.split(form) == [forms[word]]:
            forms[word] = form
    return list(zip(forms, names.tolist(), strict=True))


def _german_names(corpus: Corpus, rows: np.ndarray) -> np.ndarray:
    """A noun follows a determiner or an adjective, or else is common everywhere, as Angst is."""
    places, owners = sample_occurrences(corpus, rows)
    before, determiners = (places - 1).clip(0), noun_markers("de", "determiners")
    earlier, kinds = np.unique(corpus.tokens[before], return_inverse=True)
    inflected = np.array([corpus.words[row].endswith(_ADJECTIVE_ENDINGS) for row in earlier], bool)
    adjective = inflected[kinds] & ~has_capital(corpus, before)
    adjective &= is_one_of(corpus, (places - 2).clip(0), determiners)
    gaps, kinds = gaps_before(corpus, places)
    joined = np.array([gap.isspace() for gap in gaps])[kinds]
    determined = joined & (is_one_of(corpus, before, determiners) | adjective)
    shares = np.bincount(owners, determined, len(rows)) / np.bincount(owners, minlength=len(rows))
    general = general_frequencies([corpus.words[row] for row in rows.tolist()], "de")
    counts, expected = corpus.frequencies[rows], general * corpus.n_tokens
    tests = [(shares < share) & (counts >= times * expected) for share, times in _GERMAN_NAMES]
    return np.any(tests, axis=0)


def _opens_sentence(corpus: Corpus, places: np.ndarray) -> np.ndarray:
    """A full stop after a short word with a capital, as in “Mr.”, ends no sentence."""
    gaps, kinds = gaps_before(corpus, places)
    opens = np.array([not _SENTENCE_ENDS.isdisjoint(gap) for gap in gaps])[kinds]
    stops = np.flatnonzero(np.array([gap == ". " for gap in gaps])[kinds])
    stops = stops[has_capital(corpus, places[stops] - 1)]
    titles = [corpus.written(place, place) for place in (places[stops] - 1).tolist()]
    opens[stops] = [len(title) > 3 or not title.istitle() for title in titles]
    return opens
