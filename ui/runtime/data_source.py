"""A sample or an upload, together with its counting and model settings."""

from __future__ import annotations

from dataclasses import asdict, dataclass, replace
from typing import Any

from engine.counts.cooccurrence import count
from engine.counts.count_matrix import Counting, Counts
from engine.models.method import Method
from engine.models.recipe import Recipe
from engine.models.vectors import Vectors
from engine.progress import Progress
from engine.samples import Sample, samples
from engine.storage.library_entries import join_run_name
from engine.text.corpus import Corpus
from ui.runtime import background_vectors, call_trace, tasks
from ui.runtime.cache.cache_keys import Key
from ui.runtime.selection_conditions import Condition, spell_conditions
from ui.runtime.server_state import library
from ui.runtime.vector_imports import vector_origin

START_SAMPLE = "wikipedia"  # on the Start page
OPENING_SAMPLE = "royals"  # on every other page


class MissingData(Exception):
    """The source has vectors, but not the "sentences" or "counts" that a page needs."""


@dataclass(frozen=True)
class Selection:
    """The text of `within` that meets one condition. Further conditions narrow it in turn."""

    within: DataSource
    condition: Condition
    by: Any  # the condition's column or its name, or its query or word list
    day_first: bool | None
    corpus: Corpus
    # A digest of the selected tokens, or "" for all the text. Counts, runs and notes are kept under
    # it, so they cannot be shown for other text, even after a word list or a column has changed.
    tag: str

    @property
    def steps(self) -> list[Selection]:
        return [*(self.within.selection.steps if self.within.selection else ()), self]

    @property
    def spelt(self) -> str:
        return spell_conditions(step.condition for step in self.steps)

    @property
    def is_by_list(self) -> bool:
        return not (self.condition.column or isinstance(self.by, str))

    def describe(self) -> str:
        return " and ".join(step.describe_last() for step in self.steps)

    def describe_last(self) -> str:
        if self.is_by_list:
            return f"{replace(self.condition, query=self.by.name).describe()} (a word list)"
        return self.condition.describe()


@dataclass(frozen=True)
class DataSource:
    """A source and its settings. Methods return at once, or raise `Waiting` while a job runs."""

    source: str  # a sample's name or an upload's id
    title: str
    tokens: int
    has_text: bool
    recipe: Recipe
    selection: Selection | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "recipe", background_vectors.with_loader(self.recipe))

    @property
    def sample(self) -> Sample | None:
        """A sample's settings, suggested words and known senses do not hold for a part of it."""
        return None if self.selection_tag else samples().get(self.source)

    @property
    def selection_tag(self) -> str:
        return self.selection.tag if self.selection else ""

    @property
    def run_name(self) -> str:
        return join_run_name(self.selection_tag, self.recipe.name)

    @property
    def is_small(self) -> bool:
        return self.has_text and self.tokens < tasks.QUICK_TOKENS

    @property
    def counting(self) -> Counting:
        """The counting settings in effect. A model with background vectors has its own."""
        return self.settings.counting or self.recipe.counting

    @property
    def settings(self) -> Method:
        return self.recipe.settings

    @property
    def model_name(self) -> str:
        """The name that is shown with every result."""
        if self.has_text:
            return self.settings.name
        if self.sample:
            return f"{self.title} vectors"
        published = vector_origin(self.source).published
        return published.title if published else "Uploaded vectors"

    def require_text(self) -> None:
        if not self.has_text:
            raise MissingData("sentences")

    def corpus(self) -> Corpus:
        self.require_text()
        if self.selection:
            return call_trace.record(self.selection.corpus, DataSource.corpus, self)
        sample = self.sample
        corpus = self._result("corpus", "Reading the text", sample.corpus if sample else self._load)
        return call_trace.record(corpus, DataSource.corpus, self)

    def counts(self) -> Counts:
        return call_trace.record(self._counts(), DataSource.counts, self)

    def ready_made(self) -> Vectors:
        """Load the pretrained vectors of a source that has no text."""
        sample = self.sample
        load = (lambda _: sample.vectors()) if sample else self._load
        vectors = self._result("vectors", "Loading the vectors", load)
        return call_trace.record(vectors, DataSource.ready_made, self)

    def _counts(self) -> Counts:
        sample = self.sample
        if sample and not self.has_text:
            return self._result("counts", "Loading the counts", lambda _: sample.counts())
        if not self.has_text:
            raise MissingData("counts")
        corpus, counting = self.corpus(), self.counting
        return self._result(
            "counts", "Counting", lambda p: count(corpus, **asdict(counting), progress=p), counting
        )

    def _load(self, _progress: Progress) -> Corpus | Vectors:
        return library().load(self.source)

    def _result(self, part: str, title: str, make: Any, settings: Counting | None = None) -> Any:
        # The bundled vectors load sooner than a progress bar would refresh.
        lane = "small" if self.is_small or (self.sample and part == "vectors") else "short"
        arguments = (self.selection_tag, settings) if self.selection_tag else settings
        return tasks.result(Key(part, arguments, self.source), title, make, lane)
