"""Describes the corpus, the counts and the model behind a finding, in Python and in words."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import PurePosixPath
from typing import Any

from engine.analysis_registry import listed
from engine.models.borrowed import multilingual
from engine.models.borrowed.background import (
    BUILT_IN,
    EXTENDED,
    FROM_MULTILINGUAL,
    MULTILINGUAL,
    SHIPPED,
)
from engine.models.method import Method
from engine.samples import Sample, samples
from engine.text.corpus import Corpus
from engine.text.corpus_loader import Reading
from engine.text.words.token_rule import RULE_OF_OPTION
from ui.frame.report.vector_provenance import download_comments, origin_sentences, reading_code
from ui.runtime import background_vectors, training_jobs
from ui.runtime.cache.cache_keys import Key
from ui.runtime.cache.result_cache import MISSING
from ui.runtime.call_trace import Call
from ui.runtime.data_source import DataSource, Selection
from ui.runtime.import_jobs import origin_of
from ui.runtime.metadata_jobs import saved_reading
from ui.runtime.selections import theme_model
from ui.runtime.server_state import CACHE, library

_LINE_CHARACTERS = 80
_FILES_NAMED = 8
_ADDS = {"flat": "1", "harmonic": "1/d", "linear": "(window + 1 − d) / window"}


@dataclass(frozen=True)
class Line:
    """A script line that creates one part of a source. Equal lines create the same value."""

    source: str
    settings: object
    data: DataSource = field(compare=False)
    part = ""

    def code(self, name_of: Callable[["Line"], str]) -> str:
        raise NotImplementedError

    def comments(self) -> list[str]:
        return []

    def describe(self) -> list[str]:
        raise NotImplementedError


class _Text(Line):
    part = "corpus"

    def code(self, name_of: Callable[[Line], str]) -> str:
        origin = origin_of(self.source)
        options = {name: repr(value) for name, value in self._options().items()}
        if sample := origin.sample if origin else self.data.sample and self.source:
            return call_text(f"engine.sample({sample!r}).corpus", **options)
        return call_text("engine.read_corpus", repr(self._paths()), **options)

    def comments(self) -> list[str]:
        origin = origin_of(self.source)
        names = ", ".join(repr(table.name) for table in saved_reading(self.source, None).metadata)
        tables = [f"It also needs your metadata: {names}."] if names else []
        if origin and origin.sample:
            return tables
        if self._paths() == ["my-files"] and origin:
            found = [f"Put your {len(origin.names):,} files in the folder my-files."]
        elif all(PurePosixPath(path).suffix for path in self._paths()):
            found = ["Run this in the folder that holds your files."]
        else:
            found = ["Run this beside your files. Save a pasted text under the name below."]
        if self._corpus().token_rule not in RULE_OF_OPTION.values():
            found.append("Version 1.0 split this text. Read it again in the app to match exactly.")
        elif origin is None and not self._options():
            found.append(
                "The text came without its files and reading options; these are the usual."
            )
        return found + tables

    def describe(self) -> list[str]:
        corpus, options = self._corpus(), listed(self._options())
        size = f"{corpus.n_tokens:,} tokens of {len(corpus.words):,} distinct words"
        if len(corpus.document_names) > 1:
            size += f" in {len(corpus.document_names):,} documents"
        return [
            f"The text was “{self.data.title}”: {size} (SHA-256 of the tokens: "
            f"{corpus.digest[:16]}…).{_credit(self.data)}",
            corpus.rule.describe(),
            f"The reading options were {options}." if options else "",
        ]

    def _options(self) -> dict[str, Any]:
        origin = origin_of(self.source)
        usual = Reading(boundary="line") if origin and origin.sample else Reading()
        return saved_reading(self.source, None).arguments(usual)

    def _paths(self) -> list[str]:
        origin = origin_of(self.source)
        names = origin.names if origin else [self.data.title]
        paths = list(dict.fromkeys(str(name).split("/")[0] for name in names))
        return ["my-files"] if len(paths) > _FILES_NAMED else paths

    def _corpus(self) -> Corpus:
        """Load the corpus directly, since a report is written outside a page and has no jobs."""
        corpus = CACHE.get(Key("corpus", None, self.source))
        if corpus is MISSING:
            sample = self.data.sample
            corpus = sample.corpus() if sample else library().load(self.source)
        return corpus


class _Selected(Line):
    part = "selection"

    def code(self, name_of: Callable[[Line], str]) -> str:
        selection = self._selection()
        condition, text = selection.condition, name_of(line_of(DataSource.corpus, selection.within))
        if not condition.column:
            query = selection.by.to_python() if selection.is_by_list else repr(selection.by)
            outside = {"outside": "True"} if condition.outside else {}
            return call_text("measures.documents_containing", text, query, **outside)
        column = repr(condition.column)
        if condition.slices:
            column = f"measures.slices({text}, {condition.slices})"
        elif condition.themes:
            given = [text]
            if condition.model:
                model = theme_model(selection.within, condition)
                given.append(f"{name_of(line_of(training_jobs.result, model))}.vectors")
            found = f"engine.find_themes({', '.join(given)}, k={condition.k or None})"
            column = f"{found}.column({list(condition.themes)!r})"
        elif selection.day_first is not None:
            column = f"measures.column_named({text}, {column}, day_first={selection.day_first})"
        method = "where_not" if condition.outside else "where"
        return call_text(f"{text}.{method}", f"{{{column}: {list(condition.values)!r}}}")

    def describe(self) -> list[str]:
        selection = self._selection()
        corpus = selection.corpus
        return [
            f"The text was then limited to the part where {selection.describe_last()}: "
            f"{corpus.n_tokens:,} tokens of {len(corpus.words):,} distinct words "
            f"(documents: {len(corpus.document_names):,})."
        ]

    def _selection(self) -> Selection:
        assert self.data.selection
        return self.data.selection


class _Table(Line):
    part = "counts"

    def code(self, name_of: Callable[[Line], str]) -> str:
        data = self.data
        if not data.has_text:
            return f"engine.sample({self.source!r}).counts()"
        corpus = name_of(line_of(DataSource.corpus, data))
        return call_text("engine.count", corpus, **_reprs(asdict(data.counting)))

    def describe(self) -> list[str]:
        data, counting = self.data, self.data.counting
        shipped = f"The counts were those of “{data.title}”.{_credit(data)}"
        rare = f", after words seen under {counting.min_count:,} times were removed"
        return [
            "" if data.has_text else shipped,
            f"Co-occurrences were counted in a window of {counting.window} words on each side, "
            f"where a pair at distance d adds {_ADDS[counting.weighting]}"
            f"{rare if counting.min_count > 1 else ''}.",
        ]


class _Model(Line):
    part = "run"

    def code(self, name_of: Callable[[Line], str]) -> str:
        settings = self.data.settings
        given = settings_text(settings)
        if settings.fits_counts:
            return call_text("engine.train", name_of(line_of(DataSource.counts, self.data)), given)
        corpus = name_of(line_of(DataSource.corpus, self.data))
        return call_text("engine.train", corpus, given, threads="1")

    def comments(self) -> list[str]:
        settings, found = self.data.settings, []
        if self.data.recipe.stopped:
            found.append("The run in the app was stopped early. This one goes on to the end.")
        if settings.background_source not in ("", *BUILT_IN):
            found.append("Put the background's file here too.")
            found += download_comments(settings.background_source)
        if settings.background_source in FROM_MULTILINGUAL:
            found.append("The multilingual background is downloaded on first use.")
        if not (settings.fits_counts or settings.counting):
            found.append("This method repeats exactly only on one thread. The app may use more.")
        return found

    def describe(self) -> list[str]:
        settings = self.data.settings
        early = ", and stopped early" if self.data.recipe.stopped else ""
        trained = f"Vectors were trained with {settings.summary()}{early}."
        return [trained, settings.description, describe_background(settings)]


class _ReadyMade(Line):
    part = "vectors"

    def code(self, name_of: Callable[[Line], str]) -> str:
        if self.data.sample:
            return f"engine.sample({self.source!r}).vectors()"
        return reading_code(self.source, self.data.title)

    def comments(self) -> list[str]:
        if self.data.sample:
            return []
        return ["Run this in the folder that holds your vectors.", *download_comments(self.source)]

    def describe(self) -> list[str]:
        data = self.data
        if not data.sample:
            return [f"Vectors were read from “{data.title}”.", *origin_sentences(self.source)]
        trained = f"trained with {data.settings.summary()}.{_credit(data)}"
        return [
            f"The shipped vectors of “{data.title}” were {trained}",
            data.settings.description,
        ]


_LINES: dict[Any, Callable[[DataSource], Line]] = {
    DataSource.corpus: lambda s: (
        _Selected(s.source, s.selection.spelt, s) if s.selection else _Text(s.source, None, s)
    ),
    DataSource.counts: lambda s: _Table(s.source, (s.selection_tag, s.counting), s),
    DataSource.ready_made: lambda s: _ReadyMade(s.source, None, s),
    training_jobs.result: lambda s: _Model(s.source, s.run_name, s),
}


def is_source(call: Call) -> bool:
    return call.function in _LINES


def line_of(function: Callable[..., Any], data: DataSource) -> Line:
    return _LINES[function](data)


def describe_background(settings: Method) -> str:
    if not settings.background_source:
        return ""
    if settings.background_source == MULTILINGUAL:
        return f"{multilingual.DESCRIPTION} {multilingual.ADAPTATION}"
    if settings.background_source == EXTENDED:
        shipped = describe_background(replace(settings, background=SHIPPED))
        return f"{shipped} {multilingual.FILLING_IN} {multilingual.DESCRIPTION}"
    named = f"The background was “{background_vectors.title(settings.background_source)}”"
    if sample := samples().get(settings.background_source):
        return f"{named}, trained on {sample.tokens:,} tokens.{_sample_credit(sample)}"
    return " ".join([f"{named}.", *origin_sentences(settings.background_source)])


def settings_text(settings: Method) -> str:
    """The call that makes the settings. An uploaded background is read from its file."""
    values = _reprs(asdict(settings))
    if settings.background_source not in ("", *BUILT_IN):
        source = settings.background_source
        values["background"] = reading_code(source, background_vectors.title(source))
    return call_text(f"engine.{type(settings).__name__}", **values)


def call_text(start: str, /, *first: str, **options: str) -> str:
    """Format a call from its arguments' source text, on one line if it fits."""
    arguments = [*first, *(f"{name}={text}" for name, text in options.items())]
    line = f"{start}({', '.join(arguments)})"
    if len(line) <= _LINE_CHARACTERS - 10 and "\n" not in line:
        return line
    rows = [""]
    for argument in arguments:
        if rows[-1] and len(rows[-1]) + len(argument) > _LINE_CHARACTERS - 6:
            rows.append("")
        rows[-1] += " " + argument.replace("\n", "\n    ") + ","
    return "\n".join([f"{start}(", *(f"   {row}" for row in rows), ")"])


def _reprs(values: Mapping[str, object]) -> dict[str, str]:
    return {name: repr(value) for name, value in values.items()}


def _credit(data: DataSource) -> str:
    origin = origin_of(data.source)
    sample = data.sample or (origin and origin.sample and samples()[origin.sample])
    return _sample_credit(sample) if sample else ""


def _sample_credit(sample: Sample) -> str:
    constructed = " It was constructed to have a known answer." if sample.constructed else ""
    return f" Credit: {sample.credit.rstrip('.')}; licence: {sample.licence}.{constructed}"
