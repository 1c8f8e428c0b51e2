"""The loop over epochs that every method shares: progress, Stop, previews and the replay."""

import time
from dataclasses import asdict, replace
from functools import partial

import numpy as np

from engine.compute.kernels import Team, team
from engine.counts.counting import count
from engine.counts.table import Counting, Counts
from engine.errors import InputError, Stopped
from engine.models.defaults import Settings, default_counting, default_settings
from engine.models.glove.method import GloVe, GloVeTrainer
from engine.models.ppmi_svd import method as ppmi_svd
from engine.models.ppmi_svd.method import PpmiSvd
from engine.models.run import Replay, Run, Trainer
from engine.models.skipgram.method import FastText, SkipGram, SkipGramTrainer
from engine.models.small_glove.method import SmallTextGloVe
from engine.models.small_glove.trainer import SmallTextTrainer
from engine.models.vectors import Vectors
from engine.progress import SILENT, Progress
from engine.text.corpus import Corpus
from engine.vocabulary import Vocabulary

REPLAY_WORDS = 300
REPLAY_FRAMES = 30
PREVIEW_WORDS = 30_000
_PREVIEW_SECONDS = 0.25
_PREVIEW_COST = 0.02  # the most that previews may take of the training time
_SET_UP_SHARE = 0.05

Iterative = GloVe | SmallTextGloVe | SkipGram | FastText


def train(
    data: Corpus | Counts,
    settings: Settings | None = None,
    threads: int | None = None,
    *,
    progress: Progress = SILENT,
) -> Run:
    """Train a model; by default GloVe for small texts, set up for the size of the corpus.

    A method that fits counts also takes a corpus, and counts it with the default settings.
    If the stop flag goes up during the epochs, the run so far is returned.
    """
    began = time.perf_counter()
    tokens = data.n_tokens if isinstance(data, Corpus) else int(data.frequencies.sum())
    settings = settings or default_settings(SmallTextGloVe, tokens)
    if isinstance(data, Corpus) and not isinstance(settings, SkipGram | FastText):
        counting = asdict(default_counting(tokens))
        data = count(data, **counting, threads=threads, progress=progress.part(0, 0.1))
        progress = progress.part(0.1, 1)
    with team(threads) as workers:
        if isinstance(settings, PpmiSvd):
            assert isinstance(data, Counts)
            vectors = ppmi_svd.factorise(data, settings, workers, progress)
            run = Run(settings, vectors, [], 0, ppmi_svd.model_bytes(data, settings))
        else:
            trainer = _trainer(data, settings, workers, progress.part(0, _SET_UP_SHARE))
            run = _Epochs(trainer, settings, data.words, progress.part(_SET_UP_SHARE, 1)).run()
            if isinstance(trainer, SkipGramTrainer):
                run = replace(run, kept_share=trainer.kept_share)
    counted = data.counting if isinstance(data, Counts) else None
    return replace(run, seconds=time.perf_counter() - began, counting=counted)


def retrain(corpus: Corpus, counting: Counting, settings: Settings, progress: Progress) -> Vectors:
    """A model's recipe on another corpus. Stop raises: half a run is not a fair comparison."""
    data: Corpus | Counts = corpus
    if not isinstance(settings, SkipGram | FastText):
        data = count(corpus, **asdict(counting), progress=progress.part(0, 0.1))
    vectors = train(data, settings, progress=progress.part(0.1, 1)).vectors
    progress.step("Comparing", 1)
    return vectors


def _trainer(data: Corpus | Counts, settings: Iterative, team: Team, progress: Progress) -> Trainer:
    progress.step("Setting up", 0)
    if isinstance(data, Counts) and isinstance(settings, GloVe):
        return GloVeTrainer(data, settings, team, progress)
    if isinstance(data, Counts) and isinstance(settings, SmallTextGloVe):
        return SmallTextTrainer(data, settings, team, progress)
    if isinstance(data, Corpus) and isinstance(settings, SkipGram | FastText):
        return SkipGramTrainer(data, settings, team)
    raise InputError(f"{settings.name} learns from the text itself: give it a corpus, not counts.")


class _Epochs:
    def __init__(
        self, trainer: Trainer, settings: Iterative, words: Vocabulary, progress: Progress
    ) -> None:
        self.trainer, self.settings, self.progress = trainer, settings, progress
        self.words = words
        self.losses: list[float] = []
        self.preview: Vectors | None = None
        self.next_preview = 0.0

    def run(self) -> Run:
        epochs = self.settings.epochs
        # Most of the movement comes early, so the frames are densest there.
        wanted = set(np.ceil(epochs * np.linspace(0, 1, REPLAY_FRAMES) ** 2).astype(int).tolist())
        frames = {0: self.trainer.leading_vectors(REPLAY_WORDS)}
        stopped = False
        try:
            for number in range(epochs):
                self.losses.append(self.trainer.epoch(number, partial(self._tick, number)))
                self._check(self.losses[-1] < 1000 * self.losses[0] + 1 < 1e9)
                if number + 1 in wanted or epochs < REPLAY_FRAMES:
                    frames[number + 1] = self.trainer.leading_vectors(REPLAY_WORDS)
        except Stopped:
            stopped = True
        vectors, factors = self.trainer.result()
        self._check(bool(np.isfinite(vectors.norms).all()))
        replay = Replay(tuple(frames), np.stack(list(frames.values())))
        run = Run(self.settings, vectors, self.losses, 0, self.trainer.model_bytes, stopped)
        return replace(run, factors=factors, replay=replay)

    def _check(self, sound: bool) -> None:
        if not sound:
            raise InputError(
                f"Training diverged in epoch {max(1, len(self.losses))}: the steps overshoot and "
                "the loss grows without bound. Lower the learning rate."
            )

    def _tick(self, number: int, share: float) -> None:
        epochs = self.settings.epochs
        self.progress.step(f"Epoch {number + 1} of {epochs}", (number + share) / epochs)
        if self.progress.preview is None:
            return
        now = time.perf_counter()
        if self.preview is None or now >= self.next_preview:
            matrix = self.trainer.leading_vectors(PREVIEW_WORDS)
            words = self.preview.words if self.preview else Vocabulary(self.words[: len(matrix)])
            self.preview = Vectors(words, matrix)
            cost = time.perf_counter() - now
            self.next_preview = now + max(_PREVIEW_SECONDS, cost / _PREVIEW_COST)
        elif share > 0:
            return
        model_bytes = self.trainer.model_bytes
        self.progress.preview(Run(self.settings, self.preview, [*self.losses], 0, model_bytes))
