"""The current source, counting settings and model, as selected by the URL."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace

import streamlit as st

from engine.analysis.geometry.suggested_words import Suggestions, suggest
from engine.analysis.geometry.supported_examples import best_supported_word, expected_analogy
from engine.counts.count_matrix import Counting
from engine.errors import InputError
from engine.models.borrowed.method import BorrowedGloVe
from engine.models.default_settings import default_counting
from engine.models.method import Method
from engine.models.recipe import Recipe, read_counting, read_model, read_name, spell_counting
from engine.models.registry import DEFAULT_METHOD, METHODS
from engine.models.run import Run
from engine.models.vectors import Vectors
from engine.samples import samples
from engine.storage.library_entries import split_run_name
from ui.frame import saved_word_lists, setting_labels, url
from ui.frame.model_names import short_names
from ui.runtime import background_vectors, call_trace, selections, shelf_notes, tasks, training_jobs
from ui.runtime.cache.cache_keys import Key
from ui.runtime.data_source import OPENING_SAMPLE, DataSource, MissingData
from ui.runtime.selection_conditions import Condition, read_conditions, spell_conditions
from ui.runtime.server_state import library, visitor


@dataclass(frozen=True)
class View(DataSource):
    def using(self, settings: Method | None = None, counting: Counting | None = None) -> View:
        """The same source with another model or another table."""
        recipe = Recipe(counting or self.recipe.counting, settings or self.settings)
        return replace(self, recipe=recipe)

    def narrowed(self, conditions: Iterable[Condition]) -> View:
        """Return the text that meets the conditions, with the default settings for its size."""
        view = self
        for condition in (each for each in conditions if each.is_complete):
            selection = selections.apply(view, condition, saved_word_lists.find(condition.query))
            tokens, recipe = selection.corpus.n_tokens, view.recipe
            if selection.tag != view.selection_tag:
                settings = _usual(type(view.settings), view.source, tokens)
                recipe = Recipe(default_counting(tokens), settings)
            title = f"{view.whole().title}, where {selection.describe()}"
            view = View(view.source, title, tokens, True, recipe, selection)
        return view

    def whole(self) -> View:
        """Return the source without the selection."""
        return of_source(self.source) if self.selection else self

    def usual(self, method: type[Method]) -> Method:
        """Return a method's default settings for this source."""
        if self.sample and self.sample.settings.key == method.key:
            return self.sample.settings
        return _usual(method, self.source, self.tokens)

    def of_method(self, method: type[Method]) -> View:
        """This view if its model is of that method, and otherwise the method's usual model."""
        return self if self.settings.key == method.key else self.using(self.usual(method))

    def text_alone(self) -> View:
        """Return this view, or the default model's if this one uses background vectors."""
        return self.using(self.usual(DEFAULT_METHOD)) if self.settings.borrows else self

    def describe(self) -> str:
        """The method and its dimension, and whatever else differs from the usual recipe."""
        if not self.has_text:
            return self.model_name
        settings = self._unusual_settings(setting_labels.in_words, always="dim")
        return ", ".join([self.settings.name, *settings])

    def _unusual_settings(
        self, spell: Callable[[str, object], str] = setting_labels.in_brief, always: str = ""
    ) -> list[str]:
        counting = self.sample.counting if self.sample else default_counting(self.tokens)
        usual = Recipe(counting, self.usual(type(self.settings))).values
        parts = [
            spell(name, background_vectors.title(value) if name == "background" else value)
            for name, value in self.recipe.values.items()
            if name == always or value != usual[name]
        ]
        return [*parts, "stopped"] if self.recipe.stopped else parts

    def params(self) -> dict[str, str]:
        """The URL parameters that select this table and model."""
        return {"counts": spell_counting(self.recipe.counting), "model": self.recipe.model}

    def select(self) -> None:
        """Make this the model and table in view. Call it in a callback."""
        url.put(**self.params())

    def ask_for(self) -> None:
        """Select it, even if it was stopped or deleted before. Call it in a callback."""
        tasks.resume(training_jobs.key(self))
        self.select()

    def run(self) -> Run:
        if not self.has_text:
            raise MissingData("sentences")
        return call_trace.record(training_jobs.result(self), training_jobs.result, self)

    def vectors(self) -> Vectors:
        return self.run().vectors if self.has_text else self.ready_made()

    def suggestions(self) -> Suggestions:
        if self.sample:
            return self.sample.suggestions
        if self.has_text:
            counts = self.text_alone().counts()  # words that every model has
            return tasks.cached(suggest, counts.words, counts=counts, corpus=self.corpus())
        return tasks.cached(suggest, self.vectors().words, self.vectors())

    def expected_analogy(self) -> tuple[str, str, str] | None:
        """The inputs of a suggested analogy that this model gets right, if there is one."""
        return tasks.shared(expected_analogy, self.vectors(), self.suggestions().relations)

    def best_supported_word(self) -> str:
        """A sample's own example, or the key noun whose neighbours are the most trustworthy."""
        suggested = self.suggestions()
        if suggested.curated:
            return suggested.word
        candidates = suggested.nouns or (suggested.word, *suggested.highlights)
        given = self.vectors(), candidates, self.settings.key
        return tasks.shared(best_supported_word, *given, self.corpus() if self.has_text else None)

    def earlier_runs(self) -> list[tuple[View, list[float]]]:
        """The visitor's stored runs on the selected text, newest first, each with its losses."""
        found = []
        for saved in sorted(library().runs(visitor(), self.source), key=lambda s: s.created):
            tag, name = split_run_name(saved.name)
            if tag != self.selection_tag:
                continue
            with suppress(InputError):  # a workspace file can hold any name
                recipe = read_name(name, self.recipe.counting)
                found.append((replace(self, recipe=recipe), list(saved.losses)))
        return found[::-1]

    def models(self) -> dict[str, tuple[View, str]]:
        """Return the stored, current and default models by name, each with its label."""
        if not self.has_text:
            return {self.recipe.name: (self, self.model_name)}
        found, titles, settings = {}, {}, {}
        for run, losses in self.earlier_runs():
            name, parts = run.recipe.name, run._unusual_settings()
            if run.recipe.stopped:
                parts = [f"stopped at {len(losses):,}", *parts[:-1]]
            found[name], settings[name] = run, parts
            titles[name] = library().run_title(self.source, run.run_name, visitor())
        others = tasks.shared(View._usual_models, self)
        for recipe, parts in [(self.recipe, self._unusual_settings()), *others]:
            if recipe.name not in found:
                found[recipe.name], settings[recipe.name] = replace(self, recipe=recipe), parts
        labels = short_names({name: (found[name].model_name, settings[name]) for name in found})
        return {name: (model, titles.get(name) or labels[name]) for name, model in found.items()}

    def _usual_models(self) -> list[tuple[Recipe, list[str]]]:
        models = [self.using(self.usual(method)) for method in METHODS.values()]
        return [(model.recipe, model._unusual_settings()) for model in models]


def of_source(source: str) -> View:
    """A sample or an upload, with the settings that it opens on."""
    if sample := samples().get(source):
        recipe = Recipe(sample.counting, sample.settings)
        return View(source, sample.title, sample.tokens, sample.has_text, recipe)
    if saved := library().source(source):
        borrows = background_vectors.borrows_by_default(source, saved.tokens)
        method = BorrowedGloVe if borrows else DEFAULT_METHOD
        recipe = Recipe(default_counting(saved.tokens), _usual(method, source, saved.tokens))
        return View(source, saved.title, saved.tokens, saved.kind == "text", recipe)
    raise InputError(
        "This link leads to a corpus that is gone: it was deleted, or lives on another server."
    )


def _usual(method: type[Method], source: str, tokens: int) -> Method:
    if method is BorrowedGloVe:
        return BorrowedGloVe.for_background(background_vectors.usual_for(source), tokens)
    return method.for_size(tokens)


def current() -> View:
    """Return the view that the URL names. Raises `Waiting` while a job applies its selection."""
    view = unselected()
    if view.has_text and url.get("where"):
        view = view.narrowed(read_conditions(url.get("where")))
    return with_asked_settings(view)


def unselected() -> View:
    """Return all of the URL's source, with its default settings."""
    return of_source(url.get("corpus") or opening_source())


def with_asked_settings(view: View) -> View:
    if not view.has_text:
        return view
    counting = read_counting(url.get("counts")) if url.get("counts") else view.recipe.counting
    if url.get("model"):
        return replace(view, recipe=read_model(url.get("model"), counting))
    return view.using(counting=counting)


def sources() -> dict[str, str]:
    """Titles by id: the visitor's own uploads, the course shelf, then the samples."""
    uploads = library().sources(visitor()) + shelf_notes.corpora()
    own = {source.id: source.title for source in uploads}
    return own | {name: sample.title for name, sample in samples().items()}


def open_source(source: str) -> None:
    """Switch to another corpus, with its default words and settings. Call it in a callback."""
    url.put(**dict.fromkeys(url.carried()) | {"corpus": source, "lesson": None})


def put_selection(conditions: Iterable[Condition] | str, parameter: str = "where") -> None:
    """Change the selection, or another parameter that holds conditions. Call it in a callback."""
    spelt = conditions if isinstance(conditions, str) else spell_conditions(conditions)
    url.put(**{parameter: spelt})
    with suppress(InputError):
        if parameter == "where" and read_model(url.get("model"), Counting()).stopped:
            url.put(model=None)  # a stopped run exists only for the text that it was trained on


def note_visit(page: str) -> None:
    place = page, url.get("corpus") or opening_source()
    if st.session_state.get("place") != place:
        st.session_state.place, st.session_state.visit = place, visit() + 1


def visit() -> int:
    """A number that changes whenever the visitor moves to another page or corpus."""
    return st.session_state.get("visit", 0)


def open_run(run: Key) -> None:
    """Make a run of the corpus in view the model in view. Call it in a callback."""
    view, name = current(), split_run_name(str(run.arguments))[1]
    replace(view, recipe=read_name(name, view.recipe.counting)).select()


def shows(run: Key) -> bool:
    with suppress(InputError, tasks.Waiting, tasks.Halted):
        return training_jobs.key(current()) == run
    return False


def forget(source: str, run_name: str | None = None) -> None:
    """Drop a deleted run or source from memory. The current run is not retrained unasked."""
    if run_name is not None and shows(run := training_jobs.key_for(source, run_name)):
        tasks.halted()[run] = training_jobs.DELETED
    training_jobs.forget(source, run_name)


def opening_source() -> str:
    """Return the source given to `glovelab PATH...` if it exists, or the default sample."""
    given = os.environ.get("GLOVELAB_OPEN", "")
    return given if library().source(given) else OPENING_SAMPLE
