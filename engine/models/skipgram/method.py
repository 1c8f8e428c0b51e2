"""Skip-gram and fastText: their settings, and the trainer that they share."""

from dataclasses import dataclass
from functools import partial
from types import ModuleType
from typing import ClassVar, Self

import numpy as np

from engine.compute.kernels import ThreadTeam
from engine.compute.simd import LANES, padded_rows
from engine.counts.cooccurrence import token_stream
from engine.errors import InputError, in_digits, require_range
from engine.limits import require_memory
from engine.models.default_settings import by_size, default_counting, supported_dim
from engine.models.method import (
    Method,
    Tick,
    Trainer,
    dimension,
    epoch_count,
    number,
    random_seed,
    require_two_words,
    whole,
)
from engine.models.skipgram import plain
from engine.models.skipgram.kernel import (
    BATCH,
    Model,
    Sampler,
    compose_all,
    new_scratch,
    train_centres,
)
from engine.models.skipgram.sampling import CERTAIN, PIECE, keep_chances, noise_tables, subsample
from engine.models.subwords import Subwords, index_ngrams, whole_words
from engine.models.vectors import Vectors
from engine.progress import Progress
from engine.text.corpus import Corpus
from engine.vocabulary import Vocabulary

_SHARING = f"Each step took {BATCH} consecutive words, which shared their negatives."
_WORK_PER_SLICE = 400_000_000  # multiply-adds, about a tenth of a second
_SMALL_TEXT = 20_000  # tokens; under this, threads would only fight over the same few rows


@dataclass(frozen=True)
class _Predictive(Method):
    objective = "log loss per pair, with its negatives"
    fits_counts = False
    plain_form: ClassVar[ModuleType] = plain

    dim: int = dimension(100)
    epochs: int = epoch_count(5)
    window: int = whole(5, 1, 24)
    min_count: int = number(5, 1, 10**9)  # a threshold, so it need not be whole
    negatives: int = whole(5, 1, 20)
    rate: float = number(0.05, 1e-6, 100)  # falls linearly to 0
    subsample: float | None = number(None, 0, 1)  # the threshold t; 0 is off; None is by size
    seed: int = random_seed()

    @classmethod
    def for_size(cls, tokens: int) -> Self:
        counting = default_counting(tokens)
        return cls(
            dim=max(16, min(cls.dim, supported_dim(tokens))),
            epochs=by_size(tokens, 100, 60, 40, 15, 5),
            window=min(cls.window, counting.window),
            min_count=counting.min_count,
        )

    @property
    def ngram_sizes(self) -> tuple[int, int] | None:
        return None

    def trainer(self, data: Corpus, team: ThreadTeam, progress: Progress) -> Trainer:
        return SkipGramTrainer(data, self, team)

    def threshold(self, tokens: int) -> float:
        """By default 1e-4, but never so low that words seen under 200 times are thinned."""
        return max(1e-4, 100 / tokens) if self.subsample is None else self.subsample


@dataclass(frozen=True)
class SkipGram(_Predictive):
    """word2vec's skip-gram with negative sampling. It reads the text, not the counts.

    >>> settings = engine.SkipGram(dim=8, window=2, min_count=1)
    >>> "queen" in engine.train(engine.sample("royals").corpus(), settings).vectors
    True
    """

    key = "skipgram"
    name = "Skip-gram"
    description = f"Skip-gram was trained by negative sampling [Mikolov et al. 2013]. {_SHARING}"


@dataclass(frozen=True)
class FastText(_Predictive):
    """Skip-gram in which a word is the mean of its own row and its n-grams' rows.

    >>> vectors = engine.train(engine.sample("royals").corpus(), engine.FastText(dim=8)).vectors
    >>> "queenly" in vectors, vectors["queenly"].shape
    (False, (8,))
    """

    key = "fasttext"
    name = "fastText"
    description = (
        f"fastText is skip-gram with character n-grams [Bojanowski et al. 2017]. {_SHARING}"
    )

    min_n: int = whole(3, 1, 10)
    max_n: int = whole(6, 1, 10)

    def __post_init__(self) -> None:
        super().__post_init__()
        require_range("max_n", self.max_n, self.min_n, self.highest("max_n"))

    @property
    def ngram_sizes(self) -> tuple[int, int]:
        return self.min_n, self.max_n


class SkipGramTrainer(Trainer):
    def __init__(self, corpus: Corpus, settings: _Predictive, team: ThreadTeam) -> None:
        self.settings, self.team = settings, team
        size, dim = corpus.vocabulary_size(settings.min_count), settings.dim
        self.words, self.frequencies = Vocabulary(corpus.words[:size]), corpus.frequencies[:size]
        self.stream = token_stream(corpus, size)
        require_two_words(self.words, settings.min_count)
        self.random = np.random.default_rng(settings.seed)
        self.inputs = whole_words(size)
        if sizes := settings.ngram_sizes:
            self.grams, self.gram_rows, self.inputs = index_ngrams(self.words, *sizes)
        rows = int(self.inputs.rows.max()) + 1
        self.model_bytes = 4 * (rows + size) * (dim + LANES) + self.stream.nbytes
        require_memory(
            2 * self.model_bytes,
            f"Training {rows:,} rows of dimension {dim}",
            "Lower the dimension or raise the minimum count.",
        )
        self.table, self.context = padded_rows(rows, dim), padded_rows(size, dim)
        self.random.random(dtype=np.float32, out=self.table)
        self.table -= 0.5
        self.table *= 2 / dim
        self.table[:, dim:] = 0

        keep = keep_chances(self.frequencies, settings.threshold(int(self.frequencies.sum())))
        self.kept_share = float(np.average(keep, weights=self.frequencies))
        self.keep = np.ceil(keep * CERTAIN).astype(np.int32)
        threads = team.size if len(self.stream) > _SMALL_TEXT else 1
        self.samplers = [
            Sampler(noise, settings.window, settings.negatives)
            for noise in noise_tables(self.frequencies, threads, self.random)
        ]

    def epoch(self, number: int, tick: Tick) -> float:
        settings, length = self.settings, len(self.stream)
        threads = len(self.samplers)
        work = length * settings.window * (1 + settings.negatives) * max(settings.dim, 64)
        rounds = -(-work // (_WORK_PER_SLICE * threads))
        starts = self.random.permutation(np.arange(0, length, PIECE))
        shares = np.array_split(starts, threads * rounds)
        seeds = self.random.integers(2**63, size=(len(shares), 2), dtype=np.uint64)

        def train_share(round_: int, member: int) -> tuple[float, int]:
            n, window = round_ * threads + member, settings.window
            text, centres = subsample(self.stream, shares[n], self.keep, window, seeds[n, 0])
            done = number + np.linspace(round_, round_ + 1, len(centres), endpoint=False) / rounds
            rates = (settings.rate * (1 - done / settings.epochs)).astype(np.float32)
            model = Model(self.table, self.context, self.inputs)
            scratch = new_scratch(window, settings.negatives, settings.dim)
            sampler = self.samplers[member]
            return train_centres(model, sampler, text, centres, rates, seeds[n, 1], scratch)

        sums = np.zeros(2)
        for round_ in range(rounds):
            tick(round_ / rounds)
            sums += np.sum(self.team.run(partial(train_share, round_), threads), axis=0)
        if sums[1] == 0:
            raise InputError(
                f"Subsampling at {in_digits(settings.threshold(length))} left no pairs to learn "
                "from. Raise it, or set it to 0 to switch it off."
            )
        return float(sums[0] / sums[1])

    def leading_vectors(self, count: int) -> np.ndarray:
        out = padded_rows(min(count, len(self.words)), self.settings.dim)
        compose_all(self.table, self.inputs, out)
        return out[:, : self.settings.dim]

    def result(self) -> tuple[Vectors, None]:
        settings, subwords = self.settings, None
        if sizes := settings.ngram_sizes:
            table = self.table[:, : settings.dim]  # a view: a copy would double the peak memory
            subwords = Subwords(self.words, *sizes, self.grams, self.gram_rows, table)
        matrix = self.leading_vectors(len(self.words))
        return Vectors(self.words, matrix, self.frequencies, subwords), None
