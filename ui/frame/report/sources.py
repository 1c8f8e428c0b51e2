"""The corpus, the counts and the model under a finding, as Python and in words."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import PurePosixPath
from typing import Any

from engine.models.borrowed.background import SHIPPED
from engine.models.borrowed.method import BorrowedGloVe
from engine.models.method import Method
from engine.models.recipe import Recipe
from engine.samples import Sample, samples
from engine.text.corpus import Corpus
from engine.text.reading import Reading
from engine.text.words.rule import RULE_OF_OPTION
from ui.frame.report.entries import entry_named
from ui.runtime import backgrounds, runs
from ui.runtime.cache import MISSING
from ui.runtime.importing import origin_of
from ui.runtime.keys import Key
from ui.runtime.server import CACHE, library
from ui.runtime.subject import Subject
from ui.runtime.trace import Call

_LINE_CHARACTERS = 80
_FILES_NAMED = 8
_ADDS = {"flat": "1", "harmonic": "1/d", "linear": "(window + 1 − d) / window"}


@dataclass(frozen=True)
class Line:
    """One part of one source. Two are equal if they are the same value."""

    source: str
    settings: object
    subject: Subject = field(compare=False)
    part = ""

    def code(self, name_of: Callable[["Line"], str]) -> str:
        raise NotImplementedError

    def comments(self) -> list[str]:
        return []

    def describe(self) -> str:
        raise NotImplementedError

    def cites(self) -> tuple[str, ...]:
        return ()


class _Text(Line):
    part = "corpus"

    def code(self, name_of: Callable[[Line], str]) -> str:
        origin = origin_of(self.source)
        options = {name: repr(value) for name, value in self._options().items()}
        if sample := origin.sample if origin else self.subject.sample and self.source:
            return call_text(f"engine.sample({sample!r}).corpus", **options)
        return call_text("engine.read_corpus", repr(self._paths()), **options)

    def comments(self) -> list[str]:
        origin = origin_of(self.source)
        if origin and origin.sample:
            return []
        if self._paths() == ["my-files"] and origin:
            found = [f"Put your {len(origin.names):,} files in the folder my-files."]
        elif all(PurePosixPath(path).suffix for path in self._paths()):
            found = ["Run this in the folder that holds your files."]
        else:
            found = ["Run this beside your files. Save a pasted text under the name below."]
        if self._corpus().token_rule not in RULE_OF_OPTION.values():
            found.append("Version 1.0 split this text. Read it again in the app to match exactly.")
        elif origin is None:
            found.append(
                "The text came without its files and reading options; these are the usual."
            )
        return found

    def describe(self) -> str:
        corpus, documents = self._corpus(), len(self._corpus().document_names)
        size = f"{corpus.n_tokens:,} tokens of {len(corpus.words):,} distinct words"
        size += f" in {documents:,} documents" * (documents > 1)
        rule = "at white space" if corpus.token_rule == "whitespace" else "at Unicode word breaks"
        case = "lower-cased" if corpus.lowercase else "kept in their case"
        language = f" (language: {corpus.language})" if corpus.language else ""
        others = listed(self._options())
        return (
            f"The text was “{self.subject.title}”: {size} (SHA-256 of the tokens: "
            f"{corpus.digest[:16]}…).{_credit(self.subject)} Words were split {rule} and {case}"
            f"{language}, with " + (f"the reading options {others}." if others else "no filter.")
        )

    def _options(self) -> dict[str, Any]:
        origin = origin_of(self.source)
        if origin is None:
            return {}
        usual = asdict(Reading(boundary="line") if origin.sample else Reading())
        return {name: v for name, v in asdict(origin.reading).items() if v != usual[name]}

    def _paths(self) -> list[str]:
        origin = origin_of(self.source)
        names = origin.names if origin else [self.subject.title]
        paths = list(dict.fromkeys(str(name).split("/")[0] for name in names))
        return ["my-files"] if len(paths) > _FILES_NAMED else paths

    def _corpus(self) -> Corpus:
        """A report is written outside the page's script, so it can start no job."""
        corpus = CACHE.get(Key("corpus", None, self.source))
        if corpus is MISSING:
            sample = self.subject.sample
            corpus = sample.corpus() if sample else library().load(self.source)
        return corpus


class _Table(Line):
    part = "counts"

    def code(self, name_of: Callable[[Line], str]) -> str:
        subject = self.subject
        if not subject.has_text:
            return f"engine.sample({self.source!r}).counts()"
        corpus = name_of(line_of(Subject.corpus, subject))
        return call_text("engine.count", corpus, **_spelt(asdict(subject.counting)))

    def describe(self) -> str:
        subject, counting = self.subject, self.subject.counting
        shipped = f"The counts were those of “{subject.title}”.{_credit(subject)} "
        rare = f", after words seen under {counting.min_count:,} times were removed"
        return (
            shipped
            * (not subject.has_text)
            + f"Co-occurrences were counted in a window of {counting.window} words on each side, "
            f"where a pair at distance d adds {_ADDS[counting.weighting]}"
            + rare * (counting.min_count > 1)
            + "."
        )


class _Model(Line):
    part = "run"

    def code(self, name_of: Callable[[Line], str]) -> str:
        settings = self.subject.settings
        given = settings_text(settings)
        if settings.fits_counts:
            return call_text("engine.train", name_of(line_of(Subject.counts, self.subject)), given)
        corpus = name_of(line_of(Subject.corpus, self.subject))
        return call_text("engine.train", corpus, given, threads="1")

    def comments(self) -> list[str]:
        recipe = self.subject.recipe
        stopped = ["The run in the app was stopped early. This one goes on to the end."]
        threads = [
            "This method repeats bit for bit only on one thread. The app may have used more."
        ]
        more = threads * (not recipe.settings.fits_counts)
        if isinstance(recipe.settings, BorrowedGloVe):
            more = ["Put the background's file here too."] * (recipe.settings.lender != SHIPPED)
        return stopped * bool(recipe.stopped) + more

    def describe(self) -> str:
        recipe = self.subject.recipe
        early = ", and stopped early" * bool(recipe.stopped)
        what = entry_named(f"method {recipe.settings.key}").says
        trained = f"Vectors were trained with {describe_recipe(recipe)}{early}."
        if isinstance(recipe.settings, BorrowedGloVe) and recipe.settings.lender == SHIPPED:
            lender = samples()[SHIPPED]
            trained += (
                f" The background comes with GloVe Lab, and was trained on {lender.tokens:,} "
                f"tokens.{_sample_credit(lender)}"
            )
        return f"{trained} {what}".strip()

    def cites(self) -> tuple[str, ...]:
        return entry_named(f"method {self.subject.settings.key}").cites


class _ReadyMade(Line):
    part = "vectors"

    def code(self, name_of: Callable[[Line], str]) -> str:
        if self.subject.sample:
            return f"engine.sample({self.source!r}).vectors()"
        return f"engine.read_vectors({self.subject.title!r})"

    def comments(self) -> list[str]:
        return [] if self.subject.sample else ["Run this in the folder that holds your vectors."]

    def describe(self) -> str:
        subject = self.subject
        if not subject.sample:
            return f"The vectors were read from “{subject.title}”."
        return (
            f"The vectors were those of “{subject.title}”, trained with "
            f"{describe_recipe(subject.recipe)}.{_credit(subject)}"
        )

    def cites(self) -> tuple[str, ...]:
        known = self.subject.sample
        return entry_named(f"method {self.subject.settings.key}").cites if known else ()


_LINES: dict[Any, Callable[[Subject], Line]] = {
    Subject.corpus: lambda s: _Text(s.source, None, s),
    Subject.counts: lambda s: _Table(s.source, s.counting, s),
    Subject.ready_made: lambda s: _ReadyMade(s.source, None, s),
    runs.result: lambda s: _Model(s.source, s.recipe.name, s),
}


def is_source(call: Call) -> bool:
    return call.function in _LINES


def line_of(function: Callable[..., Any], subject: Subject) -> Line:
    return _LINES[function](subject)


def describe_recipe(recipe: Recipe) -> str:
    return f"{recipe.settings.name} ({listed(asdict(recipe.settings))})"


def settings_text(settings: Method) -> str:
    """The call that makes the settings. An uploaded background is read from its file."""
    values = _spelt(asdict(settings))
    if isinstance(settings, BorrowedGloVe) and settings.lender != SHIPPED:
        values["background"] = f"engine.read_vectors({backgrounds.title(settings.lender)!r})"
    return call_text(f"engine.{type(settings).__name__}", **values)


def listed(settings: Mapping[str, object]) -> str:
    if name := settings.get("background"):
        settings = {**settings, "background": f"“{backgrounds.title(str(name))}”"}
    return ", ".join(f"{name} = {'default' if v is None else v}" for name, v in settings.items())


def call_text(start: str, /, *first: str, **options: str) -> str:
    """A call whose arguments are already spelt, on one line if it fits."""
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


def _spelt(values: Mapping[str, object]) -> dict[str, str]:
    return {name: repr(value) for name, value in values.items()}


def _credit(subject: Subject) -> str:
    origin = origin_of(subject.source)
    sample = subject.sample or (origin and origin.sample and samples()[origin.sample])
    return _sample_credit(sample) if sample else ""


def _sample_credit(sample: Sample) -> str:
    constructed = " It was constructed to have a known answer." * sample.constructed
    return f" Credit: {sample.credit.rstrip('.')}; licence: {sample.licence}.{constructed}"
