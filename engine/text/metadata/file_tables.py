"""A table among the files, one of whose columns names the others, is their metadata."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal
from unicodedata import normalize

from engine.errors import InputError
from engine.text.document import Document
from engine.text.import_report import FileReport
from engine.text.metadata.table_joins import join_table, match_files, with_columns
from engine.text.metadata_options import FILE_NAME, Columns
from engine.text.readers.tables.text_column import is_prose, names_text

TableReader = Callable[[str, bool], Columns]  # from a file's name, and whether it has a header

_UNICODE_FORMS: tuple[Literal["NFC", "NFD"], ...] = ("NFC", "NFD")  # macOS decomposes accents
_LONGEST_PATH = 500  # characters
_FEWEST_NUMBERS = 5  # a few row numbers may match the names 1.txt and 2.txt by chance
_MOST_ROWS = 200_000  # a longer table has far more rows than there can be files


def join_file_tables(
    documents: list[Document], files: list[FileReport], read_table: TableReader
) -> tuple[list[Document], list[FileReport]]:
    """The documents without such tables' rows but with their columns, and the updated reports."""
    files, own, start = list(files), [], 0
    for file in files:
        own.append(documents[start : start + file.documents])
        start += file.documents
    kinds = Counter(file.columns for file in files)
    stems = {_rough_stem(normalize(form, f.name)) for f in files for form in _UNICODE_FORMS}
    for number, file in enumerate(files):
        if not file.columns or not 0 < file.documents <= _MOST_ROWS:
            continue
        first_reading = columns_of(own[number], file.columns, file.column)
        # Most tables name no file, and this quick look spares them the comparison with every file.
        found = (stems.intersection(map(_rough_stem, cells)) for cells in first_reading.values())
        if not any(some - {"", _rough_stem(file.name)} for some in found):
            continue
        # Tables with the same columns are parts of one collection, each about its own folder.
        others = [n for n, f in enumerate(files) if f.documents and f.columns != file.columns]
        if kinds[file.columns] > 1:
            folder = file.name.rpartition("/")[0] + "/"
            others = [n for n in others if files[n].name.startswith(folder)] or others
        names = {files[n].name for n in others}
        if not names or not _names_files(first_reading, names):
            continue
        sources = [files[n].name for n in others for _ in own[n]]
        try:
            # The first reading took it for a table of texts, and so skipped rows without one.
            table = read_table(file.name, True)
            if match_files(names, set(table)):
                table = read_table(file.name, False)
            if not _names_files(table, names):
                continue
            column = max(table, key=lambda name: len(match_files(names, _paths(table[name]))))
            join = join_table(table, {FILE_NAME: sources}, ((column, FILE_NAME),))
        except InputError as error:
            problem = f"It names the other files, but could not be joined to them. {error}"
            files[number] = replace(file, problem=problem)
            continue
        described = _with_cells([d for n in others for d in own[n]], join.columns, file.name)
        rest = iter(described)
        for n in others:
            own[n] = [next(rest) for _ in own[n]]
        how = f"Metadata of {join.matched:,} of {len(sources):,} documents, joined by “{column}”."
        own[number], files[number] = [], FileReport(file.name, how, join.problems(), joined=True)
    return [document for part in own for document in part], files


def columns_of(rows: list[Document], names: Sequence[str], text_column: str) -> Columns:
    """The table that the documents were read from."""
    columns = {name: [row.metadata.get(name, "") for row in rows] for name in names}
    return columns | {text_column: [row.text for row in rows]}


def _rough_stem(path: str) -> str:
    name = path.rpartition("/")[2].rpartition("\\")[2]
    return name.partition(".")[0].strip().lstrip("0").casefold()


def _paths(cells: Sequence[str]) -> set[str]:
    return {cell for cell in cells if len(cell) < _LONGEST_PATH}


def _names_files(table: Columns, files: set[str]) -> bool:
    """Whether a column names half of the files, or half of its cells name files."""
    has_texts = any(names_text([name], None) and any(map(is_prose, table[name])) for name in table)
    for column in table.values():
        cells = _paths(column)
        if 2 * len(cells) <= len(column):  # such as the source of each row
            continue
        named = set(match_files(files, cells).values())
        # A table of texts is given up only if the files hold most of them.
        enough = len(cells) if has_texts else min(len(files), len(cells))
        by_chance = has_texts and len(named) < _FEWEST_NUMBERS and all(map(str.isdecimal, named))
        if named and 2 * len(named) >= enough and not by_chance:
            return True
    return False


def _with_cells(documents: list[Document], new: Columns, source: str) -> list[Document]:
    shared = {name: [d.metadata.get(name, "") for d in documents] for name in new}
    merged = with_columns({name: c for name, c in shared.items() if any(c)}, new, source)
    return [
        replace(document, metadata={**document.metadata, **{n: c[row] for n, c in merged.items()}})
        for row, document in enumerate(documents)
    ]
