"""Find the senses of a word, without labels, by grouping its occurrences. See docs/senses.md."""

from dataclasses import dataclass

import numpy as np

from engine.analysis.geometry.k_means import unit_rows
from engine.analysis.senses.clustering.centroids import grouped
from engine.analysis.senses.clustering.cluster_validation import (
    CLOSE_CALL,
    FIRM_COHESION,
    Partition,
    SenseCriteria,
    Verdict,
)
from engine.analysis.senses.clustering.partition import Partitioner
from engine.analysis.senses.context_vectors import (
    Contexts,
    Windows,
    context_tables,
    function_rows,
    windows_at,
)
from engine.analysis_registry import Arguments, analysis
from engine.errors import InputError, require_range
from engine.html_display import summary_html
from engine.models.vectors import Vectors, top_rows
from engine.progress import SILENT, Progress
from engine.text.corpus import Corpus

MAX_SENSES = 6
_MOST_SUGGESTED = 4
_MARGIN_FOR_MORE = 0.2
_SAMPLE, _BATCH = 3000, 20_000
_TYPICAL_WORDS = 8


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
    overlap: float  # the cosine between the mean contexts of the two least separable senses
    most_overlap: float  # the limit on the overlap for senses of their size
    originals: np.ndarray  # the size of each group without near-duplicates
    crossing: float  # the share of neighbour links between those two senses
    standard: SenseCriteria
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

    @property
    def close_call(self) -> bool:
        """Whether the overlap is near its limit, on either side, or the cohesion is low."""
        is_near = abs(self.most_overlap - self.overlap) < CLOSE_CALL
        return is_near or self.standard.cohesion < FIRM_COHESION

    def __repr__(self) -> str:
        return (
            f"Senses({self.word!r}, lines={np.bincount(self.labels).tolist()}, "
            f"originals={self.originals.tolist()}, "
            f"verdict={self.verdict.name}, suggested_k={self.suggested_k}, "
            f"overlap={self.overlap:.2f}, most_overlap={self.most_overlap:.2f}, "
            f"crossing={self.crossing:.2f}, cohesion={self.standard.cohesion:.3f}, "
            f"typical_words={self.typical_words})"
        )

    def _repr_html_(self) -> str:
        words = map(", ".join, self.typical_words)
        columns = {"sense": range(self.k), "lines": np.bincount(self.labels), "words": words}
        title = f"Senses of “{self.word}” (clear evidence)"
        if self.weak:
            title = f"Groups of uses of “{self.word}” (weak evidence for senses)"
        return summary_html(title, columns, self.k)


def _describe(call: Arguments) -> str:
    senses = call.result
    number = "The user chose their number"
    if not call.k:
        number = (
            f"Their number is two, unless up to {_MOST_SUGGESTED} pass with an overlap "
            f"{_MARGIN_FOR_MORE} under the limit for distinct groups, or {CLOSE_CALL} under the "
            "stricter one for senses where two fail"
        )
    features = (
        "the sum of its context words' rows of PPMI over whole sentences, as the text is too small "
        "for the trained vectors to serve"
        if senses.standard.is_toy
        else "a weighted sum of its context's word vectors, and by latent semantic analysis of the "
        "text in short chunks [Deerwester et al. 1990]"
    )
    return (
        f"The {len(senses.labels):,} occurrences of “{call.word}” were put in {senses.k} groups by "
        f"the words around them (seed {call.seed}) [Schütze 1998]. The groups were fitted to at "
        f"most {_SAMPLE:,} of them, and {'failed' if senses.weak else 'passed'} the tests for "
        f"separate senses: {senses.verdict.value}. {number}. An occurrence was represented by "
        f"{features}. Near copies were thinned, and small clusters were merged by their cosines "
        "and nearest neighbours. If those groups were not distinct, one grown from the "
        "worst-fitting contexts was tried."
    )


@analysis(_describe)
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
    random = np.random.default_rng(seed)
    sample = sample_of(len(positions), random)
    windows = windows_at(corpus, positions[sample])
    contexts = Contexts(context_tables(corpus, vectors), windows)
    progress.step("Grouping the contexts", 0.2)
    clusterer = Partitioner(corpus, contexts, random)
    standard = clusterer.standard
    by_k = {n: clusterer.into(n) for n in range(2, max(k or 0, _MOST_SUGGESTED) + 1)}
    suggested = _suggested_k(by_k, standard)
    partition = by_k[k or max(2, suggested)]
    labels = np.zeros(len(positions), np.int64)
    labels[sample] = partition.labels[clusterer.original_of]
    rest = np.delete(np.arange(len(positions)), sample)
    for start in range(0, len(rest), _BATCH):
        progress.step("Labelling every occurrence", 0.8 + 0.2 * start / len(rest))
        lines = rest[start : start + _BATCH]
        labels[lines] = clusterer.labels_of(windows_at(corpus, positions[lines]), partition)
    labels = np.argsort(np.argsort(-np.bincount(labels), kind="stable"))[labels]
    typical, tags, examples = describe_senses(corpus, contexts, labels[sample])
    pair = standard.hardest_pair(partition)
    return Senses(
        word=word,
        positions=positions,
        labels=labels,
        typical_words=typical,
        tags=tags,
        examples=examples,
        suggested_k=suggested,
        overlap=pair.overlap,
        most_overlap=pair.limit - standard.required_margin(partition),
        originals=partition.sizes,
        crossing=pair.crossing,
        standard=standard,
        verdict=standard.verdict(partition),
    )


def sample_of(occurrences: int, random: np.random.Generator) -> np.ndarray:
    return np.sort(random.choice(occurrences, min(_SAMPLE, occurrences), replace=False))


def describe_senses(
    corpus: Corpus, contexts: Contexts, labels: np.ndarray
) -> tuple[tuple[tuple[str, ...], ...], tuple[str, ...], tuple[np.ndarray, ...]]:
    """Each sense's typical words, its tag, and its positions with the most typical first."""
    points, windows, topic = contexts.points, contexts.windows, contexts.tables.topic
    centres, typical = grouped(points, labels).centres, typical_words(corpus, windows, labels)
    tags, examples = [], []
    for sense, (centre, words) in enumerate(zip(centres, typical, strict=True)):
        rows = [row for row in map(corpus.words.row, words) if row < len(topic)]
        central = unit_rows(topic[rows]) @ centre
        tags.append(corpus.words[rows[central.argmax()]] if rows else "other")
        order = np.argsort(-points[labels == sense] @ centre, kind="stable")
        examples.append(windows.positions[labels == sense][order])
    return tuple(typical), tuple(tags), tuple(examples)


def typical_words(corpus: Corpus, windows: Windows, labels: np.ndarray) -> list[tuple[str, ...]]:
    """For each label, the content words that are more frequent in its windows than elsewhere."""
    packed, size = windows.packed(), len(corpus.words)
    owners = np.repeat(np.arange(len(labels)), packed.stops - packed.starts)
    # A word counts once a window, so that one repetitive line cannot make it typical.
    owners, words = np.divmod(np.unique(owners * size + packed.tokens), size)
    groups = labels.max() + 1
    seen = np.bincount(labels[owners] * size + words, minlength=groups * size).reshape(groups, -1)
    seen[:, packed.tokens[packed.positions[0]]] = 0
    listed = function_rows(corpus)
    in_text, found = corpus.frequencies / corpus.n_tokens, []
    for own in seen:
        rest = seen.sum(axis=0) - own
        expected = np.maximum(in_text, rest / max(1, rest.sum())) * max(1, own.sum())
        # Squaring the log ratio keeps frequent words with a slight lean from leading.
        scores = own * np.log(np.maximum(own / (expected + 0.5), 1)) ** 2
        best = top_rows(scores, _TYPICAL_WORDS, listed)
        found.append(tuple(corpus.words[row] for row in best if scores[row] > 0))
    return found


def _suggested_k(by_k: dict[int, Partition], standard: SenseCriteria) -> int:
    """The fewest senses that pass. More need a wide margin, since most senses have topics."""
    for k in range(_MOST_SUGGESTED, 2, -1):
        if standard.passes(by_k[k]) and standard.margin(by_k[k]) >= _MARGIN_FOR_MORE:
            return len(by_k[k].centres)
    if standard.passes(by_k[2]):
        return 2
    more = (by_k[k] for k in range(3, _MOST_SUGGESTED + 1) if standard.passes(by_k[k]))
    plain = (partition for partition in more if standard.gap(partition) >= CLOSE_CALL)
    return min((len(partition.centres) for partition in plain), default=1)
