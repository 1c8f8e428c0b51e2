"""Converting records to documents: one column is chosen as the text, and the rest is metadata."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.analysis_registry import quoted
from engine.errors import InputError
from engine.limits import MAX_COLUMNS, TooLarge, require_memory
from engine.text.document import Document
from engine.text.readers.reader_types import Content, File
from engine.text.readers.tables.cell_cleanup import clean_cell, strip_tags

Record = tuple[int, dict[str, str]]  # its number in the file, and its cells by column

_TEXT_NAMES = frozenset(
    {"text", "body", "content", "sentence", "review", "comment", "abstract"}
    | {"full_text", "selftext", "message", "tweet"}
)
_ABOUT_THE_WRITER = re.compile(r"(?:^|\.)(?:user|author|account|profile)[._ ]", re.IGNORECASE)
_CITATIONS = frozenset({"references", "cited references", "cited_references", "cr"})
_ADDRESS = re.compile(r"https?://\S+")
_SAMPLE_ROWS = 1000
_SHORTEST_PROSE = 20  # characters
TOLERATED_BAD_SHARE = 0.02
_SMALL_TABLE_CELLS = 1_000_000
_RARE_SHARE = 0.05
_DELETED = frozenset({"[deleted]", "[removed]", "[deleted by user]", "[ Removed by Reddit ]"})
_MOST_NAMED = 5  # columns in one sentence of the report


class Table(NamedTuple):
    records: list[Record]
    names: Sequence[str] = ()
    note: str = ""  # for the report
    doubt: str = ""  # for a warning


def read_table(table: Table, file: File, how: str) -> Content:
    content = read_records(table.records, file, f"{how} {table.note}".strip(), table.names)
    return content.noting(problem=table.doubt)


def read_records(records: list[Record], file: File, how: str, names: Sequence[str] = ()) -> Content:
    """Make a document of each record. Without `names`, the columns are the records' keys."""
    filled = Counter(name for _, cells in records for name, cell in cells.items() if cell)
    names = names or list(dict.fromkeys(name for _, cells in records for name in cells))
    if not names:
        raise InputError("It holds no records.")
    column = find_column(names, file.column) or propose_column(names, records)
    others = [name for name in names if name != column]
    kept = _worth_keeping(others, filled, len(records))
    if len(kept) >= MAX_COLUMNS:
        raise TooLarge(f"{file.name} has over {MAX_COLUMNS:,} columns. Keep those that you need.")
    require_memory(len(records) * (400 + 60 * len(kept)), f"Reading {file.name}", "Use fewer rows.")
    documents, tagged, decoded, deleted = [], 0, 0, 0
    label = lru_cache(10_000)(clean_cell)  # the values beside the text mostly recur
    for count, (number, cells) in enumerate(records):
        if count % 2000 == 0:
            file.step(count / len(records))
        written = cells.get(column, "")
        shown = strip_tags(written)
        text = clean_cell(shown)
        tagged += shown != written
        decoded += text != shown
        if text.strip() in _DELETED and not file.every_row:
            deleted += 1
        elif text or file.every_row:
            metadata = {name: label(cells.get(name, "")) for name in kept}
            documents.append(Document(f"{file.name}, row {number}", text, metadata))
    how += f" The text is in “{column}”."
    for what, rows in {
        "It is empty in": len(records) - len(documents) - deleted,
        "Posts that say only “[deleted]” or “[removed]” were left out:": deleted,
        "HTML tags were removed from": tagged,
        "Entities or doubly encoded text were decoded in": decoded,
    }.items():
        if rows:
            how += f" {what} {rows:,} of {len(records):,} rows."
    how += _other_text(records, others)
    if len(kept) < len(others):
        sparse = sorted(set(others) - set(kept))
        how += (
            f" Columns left out, as under {_RARE_SHARE:.0%} of the rows fill them: "
            f"{len(sparse):,}. They are {quoted(sparse)}."
        )
    guessed = not names_text([column], file.column)
    short = all(len(document.text) < _SHORTEST_PROSE for document in documents)
    problem = f"No column holds running text, so “{column}” was read." if guessed and short else ""
    offered = names if len(names) <= MAX_COLUMNS else [column, *kept]
    return Content(documents, how, problem if others else "", tuple(offered), column)


def skipped_rows(bad: list[int], total: int, cause: str, unit: str = "Row") -> str:
    """Return a warning about a few bad rows. Raise an error if many are bad."""
    if not bad:
        return ""
    message = f"{unit} {bad[0]:,} {cause}"
    if len(bad) > TOLERATED_BAD_SHARE * total:
        raise InputError(message)
    return f"{message} Skipped for this reason: {len(bad):,} of {total:,} rows."


def describe_size(texts: Iterable[str]) -> str:
    """Describe a size in characters, since not every script has spaces between its words."""
    characters = sum(map(len, texts))
    return f"{characters:,} {'character' if characters == 1 else 'characters'}"


def is_prose(cell: str) -> bool:
    """Whether the cell is running text, rather than a name, a date or an identifier."""
    start = cell[:200]
    return sum(map(str.isalpha, start)) >= (12 if start.count(" ") > 1 else 200) or (
        not start.isascii() and sum("\u0e00" <= letter <= "\ud7ff" for letter in start) >= 8
    )


def find_column(names: Iterable[str], wanted: str | None) -> str | None:
    matches = [name for name in names if wanted and name.casefold() == wanted.strip().casefold()]
    return wanted if wanted in matches else next(iter(matches), None)


def names_text(cells: list[str], wanted: str | None) -> bool:
    return any(cell.lower() in _TEXT_NAMES for cell in cells) or bool(find_column(cells, wanted))


def _other_text(records: list[Record], others: list[str]) -> str:
    """Return a sentence that reports the prose in the columns that are not read."""
    sizes: Counter[str] = Counter()
    longest = dict.fromkeys(others, "")
    for _, cells in records:
        for name, cell in cells.items():
            if name in longest:
                sizes[name] += len(cell)
                if len(cell) > len(longest[name]):
                    longest[name] = cell
    prose = [name for name, _ in sizes.most_common() if is_prose(longest[name])]
    named = [f"“{name}” ({sizes[name]:,} characters)" for name in prose[:_MOST_NAMED]]
    if rest := prose[_MOST_NAMED:]:
        named.append(f"{len(rest):,} more ({sum(sizes[name] for name in rest):,} characters)")
    return f" One column is read, so the text in these is not: {', '.join(named)}." if named else ""


def _worth_keeping(names: list[str], filled: Counter[str], rows: int) -> list[str]:
    """Drop the sparse columns of a large table, since a corpus stores empty cells too."""
    if rows * len(names) <= max(_SMALL_TABLE_CELLS, 4 * filled.total()):
        return names
    return [name for name in names if filled[name] >= _RARE_SHARE * rows]


def propose_column(names: Sequence[str], records: list[Record]) -> str:
    """The column with the most varied prose. A usual name for text counts fourfold."""
    if "TI" in names and any(cells.get("AB") for _, cells in records):
        return "AB"  # the abstract, in the tags of Web of Science
    values = defaultdict(list)
    for _, cells in records[:: len(records) // _SAMPLE_ROWS + 1]:
        for name, cell in cells.items():
            if cell:
                values[name].append(cell[:2000])

    def score(name: str) -> float:
        distinct = set(values[name])
        variety = len(distinct) / max(1, len(values[name]))
        is_aside = name.lower() in _CITATIONS or _ABOUT_THE_WRITER.search(name)
        weight = 4 if name.lower() in _TEXT_NAMES else 0.1 if is_aside else 1
        return (sum(map(_prose_letters, distinct)) * variety**0.5 + 1) * weight

    return max(names, key=score)


def _prose_letters(cell: str) -> int:
    text = _ADDRESS.sub("", strip_tags(cell)).strip()
    has_words = " " in text or not text.isascii()  # unlike a name or an identifier
    is_data = text.startswith(('{"', "{'", "[{", "['", '["'))  # a nested record, kept in a cell
    return sum(map(str.isalpha, text)) * (10 if has_words and not is_data else 1)
