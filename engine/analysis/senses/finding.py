"""Find the senses of a word, without labels, by grouping its occurrences. See docs/senses.md."""

from dataclasses import dataclass

import numpy as np

from engine.analysis.geometry.clusters import unit_rows
from engine.analysis.geometry.neighbours import top_rows
from engine.analysis.senses.contexts import Windows, context_table, windows_at
from engine.analysis.senses.evidence import Standard, Verdict, standard_for
from engine.analysis.senses.groups import Clusters, Grouping, angle
from engine.errors import InputError, require_range
from engine.models.vectors import Vectors
from engine.progress import SILENT, Progress
from engine.text.corpus import Corpus
from engine.text.language import function_words

MAX_SENSES = 6
_MOST_SUGGESTED = 4
_SAMPLE = 3000
_SHUFFLES = 5
_TYPICAL_WORDS = 8
_EXAMPLES = 200


@dataclass(frozen=True, eq=False)
class Senses:
    """Senses are numbered from 0, the most frequent first."""

    word: str
    positions: np.ndarray  # (occurrences,) in corpus order
    labels: np.ndarray  # (occurrences,) the sense of each
    typical_words: tuple[tuple[str, ...], ...]  # of each sense, best first
    tags: tuple[str, ...]  # the most central of each sense's typical words
    examples: tuple[np.ndarray, ...]  # positions of each sense, the most typical first
    suggested_k: int  # 1 if no grouping is clear
    overlap: float  # the cosine between the mean contexts of the two closest senses
    standard: Standard  # what that is held against
    verdict: Verdict

    @property
    def k(self) -> int:
        return len(self.examples)

    @property
    def shares(self) -> np.ndarray:
        return np.bincount(self.labels) / len(self.labels)

    @property
    def weak(self) -> bool:
        """Whether the evidence for these k senses is weak. `verdict` says why."""
        return self.verdict is not Verdict.CLEAR


def find_senses(
    corpus: Corpus,
    vectors: Vectors,
    word: str,
    k: int | None = None,
    *,
    seed: int = 0,
    progress: Progress = SILENT,
) -> Senses:
    """Label each occurrence of the word with one of k senses.

    Without k, the suggested number is used; if that is 1, the best two groups are returned with a
    weak verdict. Contexts that do not differ give fewer than k groups.

    >>> corpus = engine.sample("bank").corpus()
    >>> senses = engine.find_senses(corpus, engine.train(corpus).vectors, "bank", k=2)
    >>> len(senses.labels) == corpus.frequency("bank"), sorted(set(senses.labels.tolist()))
    (True, [0, 1])
    """
    positions = corpus.positions(word)
    word = corpus.words[corpus.words.row(word)]
    if k is not None:
        require_range("k", k, 2, MAX_SENSES)
    if len(positions) < (k or 2):
        raise InputError(
            f"“{word}” cannot have {k or 2} senses: its count is {len(positions)}. "
            "Choose a more frequent word, or fewer senses."
        )
    progress.step("Reading the contexts", 0)
    table, random = context_table(corpus, vectors), np.random.default_rng(seed)
    sample = np.sort(random.choice(positions, min(_SAMPLE, len(positions)), replace=False))
    windows = windows_at(corpus, sample)
    progress.step("Grouping the contexts", 0.2)
    clusters = Clusters(unit_rows(windows.sums(table)), random, tries=4)
    progress.step("Comparing with a word of one sense", 0.5)
    standard = standard_for(corpus, windows, table, random, _SHUFFLES)
    suggested = _suggested_k(clusters, standard)
    grouping = _best(clusters, k or max(2, suggested), standard)
    progress.step("Labelling every occurrence", 0.8)
    labels = windows_at(corpus, positions).sums(table @ grouping.judges.T).argmax(axis=1)
    labels[np.searchsorted(positions, sample)] = grouping.labels  # whatever the rounding
    order = np.argsort(-np.bincount(labels), kind="stable")
    typical = typical_words(corpus, windows, grouping.labels)
    return Senses(
        word=word,
        positions=positions,
        labels=np.argsort(order)[labels],
        typical_words=tuple(typical[group] for group in order),
        tags=tuple(_tag(corpus, table, typical[g], grouping.centres[g]) for g in order),
        examples=tuple(sample[_most_typical(clusters.points, grouping, g)] for g in order),
        suggested_k=suggested,
        overlap=grouping.overlap,
        standard=standard,
        verdict=standard.verdict(grouping),
    )


def typical_words(corpus: Corpus, windows: Windows, labels: np.ndarray) -> list[tuple[str, ...]]:
    """For each label, the content words that its windows hold more often than other text does."""
    packed, size = windows.packed(), len(corpus.words)
    owners = np.repeat(np.arange(len(labels)), packed.stops - packed.starts)
    # A word counts once a window, so that one repetitive line cannot make it typical.
    owners, words = np.divmod(np.unique(owners * size + packed.tokens), size)
    groups = labels.max() + 1
    seen = np.bincount(labels[owners] * size + words, minlength=groups * size).reshape(groups, -1)
    seen[:, packed.tokens[packed.positions[0]]] = 0
    listed = function_words(corpus.language or "en")
    function_rows = [corpus.words.rows[w] for w in listed if w in corpus.words.rows]
    in_text, found = corpus.frequencies / corpus.n_tokens, []
    for own in seen:
        rest = seen.sum(axis=0) - own
        expected = np.maximum(in_text, rest / max(1, rest.sum())) * max(1, own.sum())
        # Squaring the log ratio keeps frequent words with a slight lean from leading.
        scores = own * np.log(np.maximum(own / (expected + 0.5), 1)) ** 2
        best = top_rows(scores, _TYPICAL_WORDS, function_rows)
        found.append(tuple(corpus.words[row] for row in best if scores[row] > 0))
    return found


def _suggested_k(clusters: Clusters, standard: Standard) -> int:
    """A third or fourth sense must be plainer than a second, as most words have stray uses."""
    for k in range(_MOST_SUGGESTED, 1, -1):
        grouping = _best(clusters, k, standard)
        is_large = grouping.sizes.min() >= 0.05 * len(grouping.labels)
        is_plain = is_large and grouping.overlap <= 0.8 * standard.most_overlap
        if standard.passes(grouping) and (is_plain or k == 2):
            return len(grouping.centres)
    return 1


def _best(clusters: Clusters, k: int, standard: Standard) -> Grouping:
    """The main groups; but if those are not senses, a small distinct one may be."""
    main, distinct = clusters.merged(k), clusters.merged(k, angle)
    return distinct if standard.passes(distinct) and not standard.passes(main) else main


def _tag(corpus: Corpus, table: np.ndarray, typical: tuple[str, ...], centre: np.ndarray) -> str:
    rows = [row for row in map(corpus.words.row, typical) if row < len(table)]
    return corpus.words[rows[np.argmax(unit_rows(table[rows]) @ centre)]] if rows else "other"


def _most_typical(points: np.ndarray, grouping: Grouping, group: int) -> np.ndarray:
    members = np.flatnonzero(grouping.labels == group)
    return members[top_rows(points[members] @ grouping.centres[group], _EXAMPLES)]
