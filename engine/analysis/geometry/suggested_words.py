"""Suggested example words, so that every page opens on a result."""

from dataclasses import dataclass
from itertools import count

import numpy as np

from engine.counts.count_matrix import Counts
from engine.models.vectors import Vectors
from engine.text.corpus import Corpus
from engine.text.general_rates import general_rates
from engine.text.language import general_frequencies, language_of, non_content_mask, word_lists
from engine.text.nouns import noun_scores
from engine.text.proper_names import name_mask
from engine.text.words.lemmas import base_form, has_forms
from engine.vocabulary import Vocabulary

Pair = tuple[str, str]

_CANDIDATES = 1000
_LEADING = 6  # words among which the pair is sought
_FREQUENT_NOUNS, _KEY_NOUNS = 30, 8  # a page opens on one of the key nouns among the frequent
_COMMON = 2e-5  # the least share of general text, which rules out a novel's places and coinages
_FEWEST_USES = (5, 100)  # of a word in an example: 1 in 10,000 tokens, but within these limits
_TINY_TOKENS = 2000  # in a shorter text, one use is enough
_LONG_TOKENS, _PARTS = 10_000, 10
_UNLISTED = 1e-7  # the share of general text taken for a word that its table lacks


@dataclass(frozen=True)
class Suggestions:
    """Every word is in the vocabulary, but for `unseen`."""

    word: str  # one with good neighbours
    pair: Pair  # two words with informative probability ratios
    probes: tuple[str, ...]  # for that pair; empty to find them automatically
    analogy: tuple[str, str, str] | None  # a is to b as c is to ?; a model may get it wrong
    analogy_pairs: tuple[Pair, ...]  # more pairs with the relation of a to b
    ambiguous: str  # one with several senses
    opposites: Pair
    synonyms: Pair
    forms: Pair  # two forms of one word
    unseen: str  # not in the vocabulary, but spelt like a word that is
    axis: tuple[Pair, ...]  # pairs that make a direction, such as (he, she)
    axis_words: tuple[str, ...]  # words to lay along it
    highlights: tuple[str, ...]  # 8 to 25 words for a heat map and for labels on a map
    sentence: str  # a short one with a word that has no row
    curated: bool = True  # False if guessed from the text
    true_pairs: bool = True  # False if `opposites` and `synonyms` are merely close
    other_relations: tuple[tuple[Pair, ...], ...] = ()  # to try if the analogy's own fails
    nouns: tuple[str, ...] = ()  # frequent common nouns that could replace `word`

    @property
    def relations(self) -> tuple[tuple[Pair, ...], ...]:
        """Groups of pairs with one relation, that of the analogy first."""
        first = (self.analogy[:2],) if self.analogy else ()
        return (*first, *self.analogy_pairs), *self.other_relations


def suggest(
    words: Vocabulary,
    vectors: Vectors | None = None,
    counts: Counts | None = None,
    corpus: Corpus | None = None,
) -> Suggestions:
    """The text's own key words, and the well-known examples of its language that it has.

    `vectors` and `counts` must have all the words. With the `corpus` that was counted, words from
    one small part of it come last. A vocabulary too small to fill a field repeats its words.
    """
    language = counts.language if counts else language_of(words)
    content = _key_words(counts, corpus) if counts else content_words(words, language)
    plain = [word for word in content if word[0] not in "#@"] or content
    a, b = plain[0], plain[1 % len(plain)]
    usable = _usable_words(words, counts)

    def known(kind: str) -> list[tuple[str, ...]]:
        examples = word_lists("examples")[language or "en"].get(kind, "")
        groups = [example.split() for example in examples.split(",") if example]
        return [tuple(map(usable.__getitem__, g)) for g in groups if usable.keys() >= set(g)]

    def pairs(kind: str) -> list[Pair]:
        return [(x, y) for x, y in known(kind)]

    close = _with_neighbour(plain, vectors)
    also_close = _with_neighbour([w for w in plain if w not in close] or plain, vectors)
    inflected = _inflected([w for w in plain if w.lower() in usable], language)
    relations = [tuple(r) for r in (pairs("gender"), pairs("capitals"), inflected) if len(r) > 1]
    related = relations[0] if relations else ()
    forms = [*inflected, *pairs("forms"), _two_forms(plain, words) or (a, b)][0]
    typos = (forms[0] + forms[0][-1] * n for n in count(1))  # this works in any script
    unseen = next(typo for typo in typos if typo not in words)
    contrasts = [p for p in pairs("contrasts") if not counts or set(p) <= set(content[:30])]
    pair = contrasts[0] if contrasts else _comparable(content, counts)
    axis = tuple(pairs("pronouns") + pairs("gender"))[:4] or (pair,)
    nouns = _key_nouns(plain, corpus) if corpus else ()
    return Suggestions(
        word=(*nouns, a)[0],
        pair=pair,
        probes=(),
        analogy=(*related[0], related[1][0]) if related else None,
        analogy_pairs=tuple(related[1:]),
        ambiguous=next((word for (word,) in known("ambiguous")), a),
        opposites=[*pairs("opposites"), close][0],
        synonyms=[*pairs("synonyms"), also_close][0],
        forms=forms,
        unseen=unseen,
        axis=axis,
        axis_words=tuple([w for w in plain if not any(w in p for p in axis)][:12] or plain),
        highlights=tuple(content[:16]),
        sentence=" ".join(dict.fromkeys([words[0], a, unseen, b])),
        curated=False,
        true_pairs=False,
        other_relations=tuple(relations[1:]),
        nouns=nouns,
    )


def content_words(words: Vocabulary, language: str | None = None) -> list[str]:
    """The frequent words that are not filler; if fewer than two are, filler follows them."""
    leading = words[:_CANDIDATES]
    has_symbol = np.array(["'" in w or w[0] == "<" for w in leading])
    empty = non_content_mask(leading, language) | has_symbol
    order = np.argsort(empty, kind="stable")[: max(2, np.count_nonzero(~empty))]
    return [leading[row] for row in order]


def _key_words(counts: Counts, corpus: Corpus | None) -> list[str]:
    """Content words, ranked by their contribution to the KL divergence from general language."""
    words = content_words(counts.words, counts.language)
    rows = np.array([counts.words.rows[word] for word in words])
    shares = counts.frequencies[rows] / counts.frequencies.sum()
    if corpus:
        general, is_content = general_rates(corpus, rows)
    else:
        general, is_content = general_frequencies(words, counts.language), np.ones(len(rows), bool)
    usual = np.maximum(general, _UNLISTED)
    scores = shares * np.maximum(np.log(shares / usual), 0.01)
    titles = word_lists("examples")[counts.language or "en"].get("titles", "").split()
    untypical = np.array([word.lower() in titles for word in words]) | ~is_content
    if corpus and corpus.n_tokens >= _LONG_TOKENS:
        untypical |= _is_local(corpus, rows)
    order = np.lexsort((-scores, untypical, counts.row_totals[rows] == 0))  # a heading: no contexts
    return [words[place] for place in order]


def _key_nouns(key_words: list[str], corpus: Corpus) -> tuple[str, ...]:
    """The first of the `key_words` that are frequent common nouns, in their dictionary form."""
    if corpus.n_tokens < _TINY_TOKENS:  # too few uses to tell a noun
        return ()
    is_common = general_frequencies(key_words, corpus.language) >= _COMMON
    rows = np.array([corpus.words.rows[word] for word in key_words])
    if not len(rows := np.sort(rows[is_common])[: _CANDIDATES // 2]):
        return ()
    rows = rows[(noun_scores(corpus, rows) >= 1) & ~name_mask(corpus, rows)]
    nouns = [corpus.words[row] for row in rows.tolist()]
    if has_forms(corpus.language):
        nouns = [w for w in nouns if base_form(w, corpus.language).lower() == w.lower()]
    frequent = set(nouns[:_FREQUENT_NOUNS])
    return tuple(word for word in key_words if word in frequent)[:_KEY_NOUNS]


def _is_local(corpus: Corpus, rows: np.ndarray) -> np.ndarray:
    """Whether most uses of a word lie in one small part, such as a licence or an index."""
    size = rows.max() + 1
    parts = np.array_split(corpus.tokens, _PARTS)
    most = np.max([np.bincount(part, minlength=size)[rows] for part in parts], axis=0)
    return most > 0.75 * corpus.frequencies[rows]


def _usable_words(words: Vocabulary, counts: Counts | None) -> dict[str, str]:
    """The words that are frequent enough for an example, keyed by their lower case."""
    size = len(words) // 4 + _CANDIDATES
    if counts and (tokens := counts.frequencies.sum()) > _TINY_TOKENS:
        fewest = np.clip(tokens / 10_000, *_FEWEST_USES)
        size = min(size, int(np.count_nonzero(counts.frequencies >= fewest)))
    return {word.lower(): word for word in reversed(words[:size])}


def _comparable(content: list[str], counts: Counts | None) -> Pair:
    """The first word, and the leading word of its kind: the one whose contexts are most alike."""
    word, others = content[0], content[1:_LEADING] or content
    if counts is None:
        return word, others[0]
    row = counts.row(word)

    def likeness(other: str) -> tuple[bool, float]:
        # The halves of a name, as in “Emma Bovary”, share contexts but are no pair to compare.
        place, its_row = counts.words.row(other), counts.row(other)
        apart = row[place] < 0.25 * counts.frequencies[place] or len(content) <= _LEADING
        return apart, round(float(np.sqrt(row * its_row).sum() / np.sqrt(its_row.sum() or 1)), 6)

    return word, max(others, key=likeness)


def _with_neighbour(content: list[str], vectors: Vectors | None) -> Pair:
    """The first word, and the nearest of the others; without vectors, the next."""
    word, others = content[0], content[1:] or content
    if vectors is None:
        return word, others[0]
    rows = [vectors.words.row(other) for other in others]
    return word, others[int(np.argmax(vectors.unit(rows) @ vectors[word]))]


def _inflected(content: list[str], language: str) -> list[Pair]:
    """Pairs of a word and an inflected form, all with one ending: flight flights, bag bags."""
    known = set(content)
    by_ending: dict[str, list[Pair]] = {}
    for word in content if has_forms(language) else ():
        for stem in (word[:-cut] for cut in (1, 2, 3)):
            if len(stem) <= 2 or stem not in known:
                continue
            if base_form(word, language).lower() == stem.lower():
                by_ending.setdefault(word[len(stem) :], []).append((stem, word))
    return max(by_ending.values(), key=len, default=[])[:6]


def _two_forms(content: list[str], words: Vocabulary) -> Pair | None:
    """Without a dictionary: a word that is another word with a short ending."""
    splits = ((word[:-cut], word) for word in content for cut in (1, 2, 3) if len(word) > cut + 3)
    return next((split for split in splits if split[0] in words.rows), None)
