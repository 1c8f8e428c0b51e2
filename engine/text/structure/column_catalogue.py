"""Lookup of a corpus's columns. Each is computed on first use and then cached."""

from collections.abc import Iterable, Mapping
from weakref import WeakKeyDictionary

from engine.analysis_registry import analysis
from engine.errors import InputError
from engine.progress import SILENT, Progress
from engine.text.corpus import Corpus
from engine.text.structure.column import Column
from engine.text.structure.column_types import read_column
from engine.text.structure.subcorpus_origins import ORIGINS
from engine.text.structure.text_divisions import chapters, documents, slices

_known: WeakKeyDictionary[Corpus, dict[tuple, Column | None]] = WeakKeyDictionary()


@analysis(lambda call: _date_order(call.result.values(), call.day_first or {}), supporting=True)
def columns(
    corpus: Corpus, day_first: Mapping[str, bool] | None = None, *, progress: Progress = SILENT
) -> dict[str, Column]:
    """`chapter` where there are headings, and the documents' own columns.

    `day_first` says, by column, how to read dates such as 03/04/2020.

    >>> found = measures.columns(engine.sample("sotu").corpus())
    >>> found["year"].kind, found["party"].kind
    ('date', 'category')
    """
    names = dict.fromkeys(["chapter", *corpus.metadata])
    found = {}
    for number, name in enumerate(names):
        progress.step("Reading the columns", number / len(names))
        if column := _column(corpus, name, (day_first or {}).get(name)):
            found[name] = column
    return found


@analysis(
    lambda call: _date_order([call.result], {call.result.name: call.day_first}), supporting=True
)
def column_named(corpus: Corpus, name: str, day_first: bool | None = None) -> Column:
    """One of `columns`, or else "document" or "slice", which every corpus has.

    >>> list(measures.column_named(engine.sample("bank").corpus(), "topic").labels)
    ['money', 'river']
    """
    alike = (own for own in corpus.metadata if own.casefold() == name.casefold())
    name = name if name in corpus.metadata else next(alike, name)
    if found := _column(corpus, name, day_first):
        return found
    if name in ("slice", "slices"):
        return slices(corpus)
    if name == "document":
        return documents(corpus)
    lacks = "chapter headings" if name == "chapter" else f"column “{name}”"
    choices = ", ".join([*list(columns(corpus))[:20], "document", "slice"])
    raise InputError(f"This text has no {lacks}. Choose from: {choices}.")


def _date_order(found: Iterable[Column], given: Mapping[str, bool | None]) -> str:
    """Describe, for a methods paragraph, how dates such as 03/04/2020 were read."""
    return " ".join(
        f"The dates in “{column.name}” do not show the order of day and month. They were read "
        f"{'day' if column.day_first else 'month'} first, "
        + ("which nobody confirmed." if given.get(column.name) is None else "as the user chose.")
        for column in found
        if column.day_first is not None
    )


def _column(corpus: Corpus, name: str, day_first: bool | None) -> Column | None:
    known = _known.setdefault(corpus, {})
    if (name, day_first) not in known:
        if origin := ORIGINS.get(corpus):
            whole = _column(origin.corpus, name, day_first)
            known[name, day_first] = whole and origin.restricted(whole)
        elif name in corpus.metadata:
            known[name, day_first] = read_column(corpus, name, day_first)
        else:
            known[name, day_first] = chapters(corpus) if name == "chapter" else None
    return known[name, day_first]
