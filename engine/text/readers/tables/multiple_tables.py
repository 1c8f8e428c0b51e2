"""Several tables in one file: a workbook's sheets, or the lists of a JSON file."""

from dataclasses import replace

from engine.text.readers.reader_types import Content, File
from engine.text.readers.tables.text_column import (
    Table,
    describe_size,
    find_column,
    is_prose,
    names_text,
    read_table,
)

_MOST_NAMED = 12  # tables in the report


def read_together(tables: dict[str, Table], file: File, how: str, unit: str) -> Content:
    """Read the tables that share the main text column. The others are notes or lookup tables."""
    contents = {
        title: read_table(table, replace(file, name=f"{file.name}, {title}"), "")
        for title, table in tables.items()
    }
    main = max(contents.values(), key=lambda content: _rank(content, file.column))
    read = {}
    for title, content in contents.items():
        if content is main or content.column.casefold() == main.column.casefold():
            read[title] = content
        elif find_column(content.columns, main.column):
            chosen = replace(file, name=f"{file.name}, {title}", column=main.column)
            read[title] = read_table(tables[title], chosen, "")
        elif unit == "list" and not file.column and _holds_posts(content):
            read[title] = content
    spelling: dict[str, str] = {}  # `Year` and `year` are one column
    for content in (main, *contents.values()):
        for name in content.columns:
            spelling.setdefault(name.casefold(), name)
    documents = []
    columns: dict[str, None] = {}
    for title, content in contents.items():
        names = {name: spelling[name.casefold()] for name in content.columns}
        if len(set(names.values())) < len(names):  # unless one table has both
            names = {name: name for name in names}
        columns |= dict.fromkeys(names.values())
        for document in read[title].documents if title in read else ():
            if len(read) > 1:
                cells = {names.get(name, name): cell for name, cell in document.metadata.items()}
                document = replace(document, metadata={unit: title, **cells})
            documents.append(document)
    problems = [content.problem for content in read.values() if content.problem]
    how = " ".join([how, *_report(tables, read, main.column, unit)])
    return Content(documents, how, " ".join(problems[:3]), tuple(columns), main.column)


def _rank(content: Content, wanted: str | None) -> tuple[bool, int]:
    """Score a table by its prose, so that a long list of users does not outrank their posts."""
    texts = {document.text for document in content.documents}
    size = sum(len(text) * (10 if is_prose(text) else 1) for text in texts)
    weight = 4 if names_text([content.column], None) else 1
    return bool(find_column(content.columns, wanted)), size * weight


def _holds_posts(content: Content) -> bool:
    """Whether a table has prose in a column with a typical name, such as `body` or `text`."""
    return names_text([content.column], None) and any(is_prose(d.text) for d in content.documents)


def _report(
    tables: dict[str, Table], read: dict[str, Content], column: str, unit: str
) -> list[str]:
    def size(titles: list[str]) -> str:
        records = [cells for title in titles for _, cells in tables[title].records]
        words = describe_size(cell for cells in records for cell in cells.values())
        return f"{len(records):,} {'row' if len(records) == 1 else 'rows'}, {words}"

    lines, named = [], list(tables)[:_MOST_NAMED]
    for title in named:
        skipped = "" if title in read else f"skipped ({size([title])}), as it has no “{column}”."
        lines.append(f"{unit.capitalize()} “{title}”: {skipped or read[title].how}")
    rest = list(tables)[_MOST_NAMED:]
    if more := [title for title in rest if title in read]:
        rows = sum(len(tables[title].records) for title in more)
        count = sum(len(read[title].documents) for title in more)
        lines.append(f"Further {unit}s: {len(more):,}, with text in {count:,} of {rows:,} rows.")
    if more := [title for title in rest if title not in read]:
        lines.append(f"Further {unit}s skipped, with no “{column}”: {len(more):,} ({size(more)}).")
    return lines
