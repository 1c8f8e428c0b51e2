"""Lists of references in RIS, or in Web of Science's tagged text. Each reference is a row."""

import re
from dataclasses import replace

from engine.errors import InputError
from engine.text.readers.decoding import Decoded, normalise_newlines
from engine.text.readers.reader_types import Content, File
from engine.text.readers.tables.text_column import describe_size, find_column, read_records

_RIS = re.compile(r"^TY {1,2}- ?[A-Za-z]+[^\n]*\n+[A-Z][A-Z\d] {1,2}- ", re.MULTILINE)
_WEB_OF_SCIENCE = re.compile(r"\s*(?:FN [^\n]+\nVR [^\n]+\n+)?PT [A-Z]\n[A-Z][A-Z\d] ")
_LOOSE_TAG = re.compile(r"^([A-Z][A-Z\d])[^\S\n]{1,2}[-–—](?:[^\S\n]|$)", re.MULTILINE)
_BETWEEN = re.compile(r"^(?=TY  - )|^ER  - .*", re.MULTILINE)
_FIRST_TAG = re.compile(r"^(?=[A-Z][A-Z\d]  - )", re.MULTILINE)
_PREAMBLE_CHARACTERS = 1000  # in which some databases name themselves
# RIS has several tags for one thing.
_COLUMNS = {
    "AB": "abstract",
    "N2": "abstract",
    "TI": "title",
    "T1": "title",
    "PY": "year",
    "Y1": "year",
    "AU": "authors",
    "A1": "authors",
    "JO": "journal",
    "JF": "journal",
    "T2": "journal",
    "SO": "journal",
}
_WRAPPED = ("abstract", "title", "journal")  # the lines of other fields are items of a list


class _Tags(dict[str, str]):
    """An identity mapping of tags, with which rispy keeps every line of every tag, known or not."""

    def __missing__(self, tag: str) -> str:
        return tag

    def __contains__(self, tag: object) -> bool:
        return True


def is_references(sample: str) -> bool:
    return bool(_RIS.search(sample[:_PREAMBLE_CHARACTERS]) or _WEB_OF_SCIENCE.match(sample))


def read_references(file: File, source: Decoded) -> Content:
    import rispy

    text = normalise_newlines(source.text).replace("\ufeff", "")  # joined files have several
    outside: list[str] = []
    if _WEB_OF_SCIENCE.match(text):
        kind, parser, text = "Web of Science records", rispy.WokParser, f"{text}\nER"
    else:
        kind, parser = "RIS references", rispy.RisParser
        text, outside = _with_delimiters(text)
    entries = parser(mapping=_Tags(), list_tags=_Tags(), delimiter_tags_mapping={}).parse(text)
    if not entries:
        raise InputError(
            "It holds no references: each must begin with a line such as “TY  - JOUR”."
        )
    names = parser.DEFAULT_MAPPING | _COLUMNS
    records = [(number, _cells(entry, names)) for number, entry in enumerate(entries, 1)]
    present = {name for _, cells in records for name in cells}
    usual = "abstract" if "abstract" in present else "title"
    file = replace(file, column=find_column(present, file.column) or usual)
    content = read_records(records, file, f"{kind} in {source.encoding}.")
    note = f"Text outside the references was skipped ({describe_size(outside)})."
    return content.noting(note) if outside else content


def _with_delimiters(text: str) -> tuple[str, list[str]]:
    """Add missing TY and ER tags, which rispy needs. Also return the text between references."""
    references, outside = [], []
    for part in _BETWEEN.split(_LOOSE_TAG.sub(r"\1  - ", text)):
        before, *tagged = _FIRST_TAG.split(part, maxsplit=1)
        if before.strip():
            outside.append(before.strip())
        for reference in tagged:
            start = "" if reference.startswith("TY") else "TY  - \n"
            references.append(f"{start}{reference}\nER  - \n")
    return "".join(references), outside


def _cells(entry: dict[str, str | list[str]], names: dict[str, str]) -> dict[str, str]:
    cells: dict[str, str] = {}
    for tag, lines in entry.items():
        name = names.get(tag, tag)
        separator = " " if name in _WRAPPED else "; "
        value = lines if isinstance(lines, str) else separator.join(filter(None, lines))
        if name == "year":
            value = value.partition("/")[0]
        elif name == "date":
            value = value.rstrip("/")  # as in 2020/05//
        if name and value and cells.setdefault(name, value) != value:
            cells[tag] = value
    return cells
