"""The loop over epochs that every method shares: progress, Stop, previews and the replay."""

import time
from dataclasses import asdict, replace
from functools import partial

import numpy as np

from engine.compute.kernels import ThreadTeam, team
from engine.counts.cooccurrence import count
from engine.counts.count_matrix import Counting, Counts
from engine.errors import InputError, Stopped
from engine.models.borrowed.method import BorrowedGloVe
from engine.models.default_settings import default_counting
from engine.models.method import Method, Trainer, require_two_words
from engine.models.registry import DEFAULT_METHOD
from engine.models.run import Replay, Run
from engine.models.vectors import Vectors
from engine.progress import SILENT, Progress
from engine.text.corpus import Corpus
from engine.vocabulary import Vocabulary

REPLAY_WORDS = 300
REPLAY_FRAMES = 30
PREVIEW_WORDS = 30_000
_PREVIEW_SECONDS = 0.25
_PREVIEW_COST = 0.02  # the most that previews may take of the training time


def train(
    data: Corpus | Counts,
    settings: Method | None = None,
    threads: int | None = None,
    *,
    background: Vectors | str | None = None,
    progress: Progress = SILENT,
) -> Run:
    """Train a model; by default GloVe for small texts, set up for the size of the corpus.

    A method that fits counts also takes a corpus, and counts it with the default settings.
    With `background`, training starts from other vectors and adapts them to the text. Give any
    vectors, "wikipedia", or "multilingual", which is downloaded on first use (480 MB).
    If the stop flag goes up during the epochs, the run so far is returned.

    >>> vectors = engine.train(engine.sample("royals").corpus()).vectors
    >>> vectors.similarity("king", "queen") > vectors.similarity("king", "the")
    True
    """
    began = time.perf_counter()
    if not isinstance(data, Corpus | Counts):
        raise InputError(f"data must be a corpus or counts, but is a {type(data).__name__}.")
    tokens = data.n_tokens if isinstance(data, Corpus) else int(data.frequencies.sum())
    if background is not None:
        settings = settings or BorrowedGloVe.for_background(background, tokens)
    settings = settings or DEFAULT_METHOD.for_size(tokens)
    if not isinstance(settings, Method):
        raise InputError(f"settings must be such as engine.GloVe(), but is {settings!r}.")
    if background is not None:
        if not settings.borrows:
            raise InputError(
                f"{settings.name} takes no background. Leave out the settings, or use "
                "engine.BorrowedGloVe()."
            )
        settings = replace(settings, background=background)
    if isinstance(data, Counts) and settings.counting:
        settings = replace(settings, window=data.counting.window, min_count=data.counting.min_count)
    elif isinstance(data, Counts) and not settings.fits_counts:
        raise InputError(
            f"{settings.name} learns from the text itself: give it a corpus, not counts."
        )
    if isinstance(data, Corpus) and settings.fits_counts:
        counting = asdict(default_counting(tokens))
        data = count(data, **counting, threads=threads, progress=progress.part(0, 0.1))
        progress = progress.part(0.1, 1)
    if isinstance(data, Counts):
        require_two_words(data.words, data.counting.min_count)
    with team(threads) as workers:
        run = _fit(data, settings, workers, progress)
    counted = data.counting if isinstance(data, Counts) else None
    return replace(run, seconds=time.perf_counter() - began, counting=counted)


def retrain(corpus: Corpus, counting: Counting, settings: Method, progress: Progress) -> Vectors:
    """Train with the same settings on another corpus. Stop raises, so no partial run is used."""
    data: Corpus | Counts = corpus
    if settings.fits_counts:
        data = count(corpus, **asdict(counting), progress=progress.part(0, 0.1))
    vectors = train(data, settings, progress=progress.part(0.1, 1)).vectors
    progress.step("Comparing", 1)
    return vectors


def _fit(data: Corpus | Counts, settings: Method, workers: ThreadTeam, progress: Progress) -> Run:
    progress.step("Setting up", 0)
    if not settings.passes:
        solved = settings.trainer(data, workers, progress)
        return Run(settings, solved.result()[0], [], 0, solved.model_bytes)
    set_up = settings.set_up_share
    trainer = settings.trainer(data, workers, progress.part(0, set_up))
    run = _Epochs(trainer, settings, data.words, progress.part(set_up, 1)).run()
    return replace(run, kept_share=trainer.kept_share)


class _Epochs:
    def __init__(
        self, trainer: Trainer, settings: Method, words: Vocabulary, progress: Progress
    ) -> None:
        self.trainer, self.settings, self.progress = trainer, settings, progress
        self.words = words
        self.losses: list[float] = []
        self.preview: Vectors | None = None
        self.next_preview = 0.0

    def run(self) -> Run:
        epochs = self.settings.passes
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
        epochs = self.settings.passes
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
