"""Word lists as CSV and as LIWC dictionaries. docs/search.md describes both formats."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import PurePath
from typing import TYPE_CHECKING, NamedTuple

from engine.analysis.search.word_list import MAX_NAME_CHARACTERS, SenseLimit, WordList
from engine.errors import InputError
from engine.text.readers.decoding import decode, normalise_newlines
from engine.text.readers.tables.delimited import split_rows

if TYPE_CHECKING:
    import pandas as pd

MAX_FILE_BYTES = 5_000_000
MAX_LISTS = 300

_ENTRY_COLUMNS = ("entry", "entries", "word", "words", "term", "terms", "dicterm", "phrase")
_LIST_COLUMNS = ("list", "category", "label", "topic", "theme", "sentiment", "emotion")
_KINDS = ("entry", "exclusion", "in sense", "in another sense")
_CELL_CHARACTERS = 8000  # a spreadsheet cuts longer cells short
_ESCAPED_FORMULA = re.compile(r"^'(?=[-=+@])")
# Emoticons would match their letters, and brackets hold LIWC's conditions on a neighbouring word.
_UNSUPPORTED = re.compile(r"^[-:;=<>{}\[\]/^$%&|.,!+~]|[()]|[:;]$")
_SPACED_ENTRY = re.compile(r"(?<=\S) +(?=\d+(?: |$))")


class Imported(NamedTuple):
    lists: list[WordList]
    skipped: list[str]  # entries that a search cannot express


def read_word_lists(name: str, data: bytes) -> Imported:
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"A file of word lists can have {MAX_FILE_BYTES // 10**6} MB.")
    text = normalise_newlines(decode(data).text).strip() if data else ""
    found = _read_dic(text) if text.startswith("%") else _read_csv(text, PurePath(name).stem)
    lists = [each for each in found.lists if each.entries]
    if not lists:
        raise InputError("The file has no entries.")
    return Imported(lists, list(dict.fromkeys(found.skipped)))


def _read_dic(text: str) -> Imported:
    _, *sections = re.split(r"(?m)^[ \t]*%[ \t]*$", text, maxsplit=2)
    if len(sections) != 2:
        raise InputError("A LIWC dictionary lists its categories between two lines of “%”.")
    names = {}
    for line in filter(str.strip, sections[0].splitlines()):
        if not (category := re.fullmatch(r"0*(\d+)\s+(\S.*)", line.strip())):
            raise InputError(f"The category “{line.strip()[:40]}” needs a number and a name.")
        names[category[1]] = category[2][:MAX_NAME_CHARACTERS]
    _require_few(names)
    entries: dict[str, list[str]] = {name: [] for name in names.values()}
    skipped = []
    for line in filter(None, map(str.strip, sections[1].splitlines())):
        cells = line if "\t" in line else _SPACED_ENTRY.sub("\t", line, count=1)
        entry, _, rest = map(str.strip, cells.partition("\t"))
        numbers = [re.sub(r"^0+(?=\d)", "", number) for number in rest.split()]
        if _UNSUPPORTED.search(entry) or not numbers or not set(numbers) <= names.keys():
            skipped.append(entry)
            continue
        for number in numbers:
            entries[names[number]].append(entry)
    return Imported([WordList(name, each) for name, each in entries.items()], skipped)


def _read_csv(text: str, file_name: str) -> Imported:
    rows = [
        [_ESCAPED_FORMULA.sub("", c.strip()) for c in cells] for _, cells in split_rows(text)[0]
    ]
    rows = [cells for cells in rows if any(cells)]
    name = file_name.strip()[:MAX_NAME_CHARACTERS] or "imported"
    header = [cell.lower() for cell in rows[0]] if rows else []
    entry = next((column for column in _ENTRY_COLUMNS if column in header), None)
    if entry is None:
        if len(rows) > 1 and any(any(cells[1:]) for cells in rows):
            raise InputError(
                "The first row must name the columns: “entry” for the words, and “list” for the "
                "list that each belongs to. A file with one column needs no names."
            )
        return Imported([WordList(name, [cell for cells in rows for cell in cells])], [])
    records = [defaultdict(str, zip(header, cells, strict=False)) for cells in rows[1:]]
    owner = next((column for column in _LIST_COLUMNS if column in header), None)
    _require_few(header)
    ticks = {
        title: column
        for title, column in zip(rows[0], header, strict=True)
        if column not in ("", entry, owner)
        and {""} < {"", *(record[column].lower() for record in records)} <= {"", "0", "1", "x"}
    }
    if ticks and not owner:  # a column for each list, as in LIWC's .dicx files
        lists = [
            WordList(title, [r[entry] for r in records if r[column] not in ("", "0")])
            for title, column in ticks.items()
        ]
        return Imported(lists, [])
    by_list = defaultdict(list)
    for record in records:
        if not any(record[column] == "0" for column in ticks.values()):  # marked as no member
            by_list[record[owner] if owner and record[owner] else name].append(record)
    _require_few(by_list)
    return Imported([_from_records(title, each, entry) for title, each in by_list.items()], [])


def _from_records(name: str, records: Sequence[dict[str, str]], entry: str) -> WordList:
    entries, exclude = [], []
    hashes: dict[tuple[str, str], list[str]] = defaultdict(lambda: ["", ""])
    for record in records:
        kind = record["kind"].lower() or "entry"
        if kind not in _KINDS:
            raise InputError(f"The column “kind” takes “entry” or “exclusion”, not “{kind[:40]}”.")
        if kind == "entry":
            entries.append(record[entry])
        elif kind == "exclusion":
            exclude.append(record[entry])
        else:
            hashes[record[entry], record["sense"]][kind != "in sense"] += record["lines"]
    return WordList(name, entries, exclude, [SenseLimit(*k, *both) for k, both in hashes.items()])


def _require_few(names: Iterable[str]) -> None:
    if len(list(names)) > MAX_LISTS:
        raise InputError(f"A file can hold {MAX_LISTS} word lists. Divide it.")


def as_table(lists: Iterable[WordList]) -> pd.DataFrame:
    """The rows of a CSV file, which holds all that the lists count."""
    import pandas as pd

    rows = []
    for each in lists:
        rows += [(each.name, entry, "entry", "", "") for entry in each.entries]
        rows += [(each.name, entry, "exclusion", "", "") for entry in each.exclude]
        for word, sense, *both in each.senses:
            rows += [
                (each.name, word, kind, sense, hashes[start : start + _CELL_CHARACTERS])
                for kind, hashes in zip(_KINDS[2:], both, strict=True)
                for start in range(0, len(hashes), _CELL_CHARACTERS)
            ]
    table = pd.DataFrame(rows, columns=["list", "entry", "kind", "sense", "lines"])
    return table if any(table["lines"]) else table[["list", "entry", "kind"]]


def as_dic(lists: Sequence[WordList]) -> bytes:
    """A LIWC dictionary. That format has no exclusions and no senses."""
    numbers = defaultdict(list)
    for number, each in enumerate(lists, 1):
        for entry in each.entries:
            numbers[entry].append(str(number))
    categories = [f"{number}\t{each.name}" for number, each in enumerate(lists, 1)]
    entries = ["\t".join([entry, *numbers[entry]]) for entry in sorted(numbers)]
    return "\r\n".join(["%", *categories, "%", *entries, ""]).encode()
