"""A lesson, and the TOML file that holds it. See docs/teaching.md for the format."""

from __future__ import annotations

import re
import secrets
import tomllib
import zipfile
from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

import tomli_w

from engine.errors import InputError
from ui.course.exercises import marking
from ui.course.exercises.marking import Given
from ui.course.lessons import lesson_bundle
from ui.course.lessons.field_checks import Table, fail
from ui.frame import saved_word_lists
from ui.frame.menu import TITLES
from ui.runtime.server_state import LOCAL_VISITOR, library

BUILT_IN_ID = "glove"
FORMAT_VERSION = 1
KINDS = ("number", "word", "choice", "choices", "text")
STOP_PAGES = {
    page: title for page, title in TITLES.items() if page not in ("start", "saved", "lessons")
}
MAX_CONTROL_VALUES = 8
MAX_OPTIONS = 12
MAX_QUESTIONS = 10  # at one stop
MAX_STOPS = 100
MAX_FILE_CHARACTERS = 2_000_000

_PARAMETER = re.compile(r"[^\x00-\x1f]{1,100}")
_LANGUAGE = re.compile(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8}){0,3}")


@dataclass(frozen=True)
class Question:
    id: str  # unique in the lesson; answers are stored under it
    kind: str
    prompt: str = ""
    hint: str = ""
    explanation: str = ""
    # A number, or the accepted words, or the right options. It is empty for free text.
    answer: float | tuple[str, ...] = ()
    margin: float = 0
    options: tuple[str, ...] = ()

    @property
    def part(self) -> marking.Part | None:
        """The question in the form that exercises use. Free text has none."""
        if not isinstance(self.answer, tuple):
            return marking.Number(self.prompt, self.hint, self.answer, self.margin)
        if self.kind == "word":
            return marking.Word(self.prompt, self.hint, tuple(map(marking.bare, self.answer)))
        if self.kind in ("choice", "choices"):
            right, several = frozenset(self.answer), self.kind == "choices"
            return marking.Choice(self.prompt, self.hint, self.options, right, several)
        return None

    def fault(self) -> tuple[str, str] | None:
        """Return the field that keeps students from answering, and what is wrong with it."""
        if not self.prompt.strip():
            return "prompt", "the question has no text"
        if self.kind in ("choice", "choices") and len(self.options) < 2:
            return "options", "it needs at least two options"
        if self.kind != "text" and self.answer == ():
            return "answer", "it has no answer"
        if self.kind in ("choice", "choices") and isinstance(self.answer, tuple):
            if not set(self.answer) <= set(self.options):
                return "answer", "the answer must be among the options"
            if self.kind == "choice" and len(self.answer) > 1:
                return "answer", "only one option can be right"
        return None


@dataclass(frozen=True)
class Control:
    parameter: str  # in the URL
    label: str
    values: tuple[str, ...]


@dataclass(frozen=True)
class Stop:
    id: str  # in the URL, so it never changes
    title: str
    text: str
    page: str
    params: Mapping[str, str]
    questions: tuple[Question, ...] = ()
    control: Control | None = None
    needs_sample: bool = False  # “Use my corpus” leaves the stop on its sample
    review: tuple[str, ...] = field(default=(), compare=False)  # reminders for the author only

    @property
    def corpus(self) -> str:
        return self.params["corpus"]


@dataclass(frozen=True)
class Lesson:
    id: str
    title: str
    language: str  # a BCP 47 tag
    stops: tuple[Stop, ...]

    @property
    def questions(self) -> dict[str, Question]:
        return {question.id: question for stop in self.stops for question in stop.questions}

    def find(self, stop_id: str) -> Stop | None:
        return next((stop for stop in self.stops if stop.id == stop_id), None)

    def number(self, stop: Stop) -> int:
        return [each.id for each in self.stops].index(stop.id) + 1

    def link(self, stop: Stop) -> str:
        """Return the value of the URL parameter `lesson` at a stop."""
        return stop.id if self.id == BUILT_IN_ID else f"{self.id}.{stop.id}"

    def address(self, stop: Stop) -> dict[str, str]:
        """Return the URL parameters of a stop, on the page `stop.page`."""
        return {**stop.params, "lesson": self.link(stop)}

    def settings_text(self) -> str:
        """Return every value that the views' parameters take, to search for what they need."""
        controls = (stop.control.values for stop in self.stops if stop.control)
        groups = (*(stop.params.values() for stop in self.stops), *controls)
        return "\n".join(value for group in groups for value in group)

    def for_students(self) -> Lesson:
        """Return the lesson without unfinished questions and controls, or reminders."""
        stops = (
            replace(
                stop,
                questions=tuple(question for question in stop.questions if not question.fault()),
                control=stop.control if stop.control and stop.control.values else None,
                review=(),
            )
            for stop in self.stops
        )
        return replace(self, stops=tuple(stops))


def new_id() -> str:
    return secrets.token_hex(6)


def mark(question: Question, given: Given | list[str]) -> bool | None:
    """Return whether an answer is right, or None for free text, which is not marked."""
    part = question.part
    given = tuple(given) if isinstance(given, list) else given
    return None if part is None else bool(given) and part.accepts(given)


@cache
def built_in() -> Lesson:
    return parse(Path(__file__).with_name("built_in_lesson.toml").read_text("utf-8"))


def load_lesson_file(path: Path) -> Lesson:
    """Read a lesson for the command line. The corpora in its file join the local user's."""
    lesson, lists = read_file(Path(path), LOCAL_VISITOR)
    for each in saved_word_lists.from_notes(lists).values():
        saved_word_lists.shelve(each)
    return lesson.for_students()


def read_file(path: Path, owner: str) -> tuple[Lesson, dict[str, Any]]:
    """Read TOML or a bundle. Return the lesson, and the notes of any word lists that it brings."""
    if zipfile.is_zipfile(path):
        return lesson_bundle.read(library(), path, owner, from_data)
    try:
        with path.open(encoding="utf-8-sig") as file:
            return parse(file.read(MAX_FILE_CHARACTERS + 1)), {}
    except OSError as error:
        raise InputError(f"“{path.name}” cannot be read: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise InputError(
            "This is neither a whole lesson file nor TOML text that was saved as UTF-8."
        ) from error


def parse(toml_text: str) -> Lesson:
    """Read a finished lesson. An error names the stop and the field."""
    if len(toml_text) > MAX_FILE_CHARACTERS:
        raise InputError(f"A lesson file may have at most {MAX_FILE_CHARACTERS:,} characters.")
    try:
        data = tomllib.loads(toml_text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"The lesson is not valid TOML: {error}.") from error
    lesson = from_data(data)
    if not lesson.stops:
        raise InputError("The lesson, field “stops”: it needs at least one stop.")
    for number, stop in enumerate(lesson.stops, 1):
        for count, question in enumerate(stop.questions, 1):
            if fault := question.fault():
                fail(f"{_stop_name(number, stop.title)}, question {count}", *fault)
    return lesson


def to_toml(lesson: Lesson) -> str:
    return tomli_w.dumps(to_data(lesson), multiline_strings=True)


def to_data(lesson: Lesson) -> dict[str, Any]:
    """Return plain values for TOML or JSON, without the empty fields."""

    def filled(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        return {name: value for name, value in pairs if value or (name, value) == ("answer", 0)}

    return {"version": FORMAT_VERSION} | asdict(lesson, dict_factory=filled)


def from_data(data: object) -> Lesson:
    """Invert `to_data`, checking every field. Questions may be unfinished, as in the editor."""
    version = data.get("version", FORMAT_VERSION) if isinstance(data, dict) else FORMAT_VERSION
    if version != FORMAT_VERSION:
        fail("The lesson", "version", f"this GloVe Lab reads only version {FORMAT_VERSION}")
    table = Table(data, "The lesson", Lesson, "version")
    language = table.text("language") or "en"
    if not is_language(language):
        table.fail("language", "it must be a language code, such as “es” or “pt-BR”")
    stops = tuple(_stop(entry, n) for n, entry in enumerate(table.items("stops", MAX_STOPS), 1))
    seen: Counter[tuple[type, str]] = Counter()
    for number, stop in enumerate(stops, 1):
        items: list[Stop | Question] = [stop, *stop.questions]
        for item in items:
            seen[type(item), item.id] += 1
            if seen[type(item), item.id] > 1:
                fail(_stop_name(number, stop.title), "id", f"“{item.id}” is used twice")
    return Lesson(table.id(), table.text("title"), language, stops)


def _stop(data: object, number: int) -> Stop:
    title = data.get("title") if isinstance(data, dict) else ""
    table = Table(data, _stop_name(number, title), Stop)
    params = table.data.get("params")
    if not isinstance(params, dict) or not params.get("corpus"):
        table.fail("params", "it must be a table that names a corpus")
    if not all(map(_is_parameter, params)):
        table.fail("params", "a name is empty, too long, “lesson” or “editing”")
    entries = enumerate(table.items("questions", MAX_QUESTIONS), 1)
    return Stop(
        table.id(),
        table.text("title"),
        table.text("text"),
        table.one_of("page", STOP_PAGES),
        {name: table.as_text(f"params.{name}", value) for name, value in params.items()},
        tuple(_question(entry, f"{table.place}, question {n}") for n, entry in entries),
        _control(table.data["control"], table.place) if "control" in table.data else None,
        table.flag("needs_sample"),
        table.texts("review", MAX_STOPS),
    )


def _control(data: object, place: str) -> Control:
    table = Table(data, f"{place}, control", Control)
    parameter = table.text("parameter")
    if not _is_parameter(parameter):
        table.fail("parameter", "it must name a parameter in the view's address")
    values = table.texts("values", MAX_CONTROL_VALUES)
    return Control(parameter, table.text("label") or parameter, values)


def _question(data: object, place: str) -> Question:
    table = Table(data, place, Question)
    kind = table.one_of("kind", KINDS)
    answer: float | tuple[str, ...] = ()
    if "answer" in table.data and kind != "text":
        answer = table.number("answer") if kind == "number" else table.texts("answer", MAX_OPTIONS)
    if (margin := table.number("margin")) < 0:
        table.fail("margin", "it must not be negative")
    prompt, hint, explanation = map(table.text, ("prompt", "hint", "explanation"))
    options = table.texts("options", MAX_OPTIONS)
    return Question(table.id(), kind, prompt, hint, explanation, answer, margin, options)


def is_language(code: str) -> bool:
    return bool(_LANGUAGE.fullmatch(code))


def _is_parameter(name: str) -> bool:
    return bool(_PARAMETER.fullmatch(name)) and name not in ("lesson", "editing")


def _stop_name(number: int, title: object) -> str:
    return f"Stop {number} (“{title!s:.60}”)" if title else f"Stop {number}"
