"""Apply the reading options that add columns. They need no files, and change no token."""

from collections.abc import Sequence
from dataclasses import replace

from engine.errors import InputError
from engine.text.corpus import Corpus
from engine.text.metadata.document_labels import file_names, propose_labels
from engine.text.metadata.name_patterns import name_columns
from engine.text.metadata.table_joins import Join, comparable, join_table, propose_key, with_columns
from engine.text.metadata_options import FILE_NAME, Columns, Grouping, MetadataTable
from engine.text.reading_options import Reading


def with_metadata(corpus: Corpus, reading: Reading) -> tuple[Corpus, list[str]]:
    """The corpus with the options' columns in place of earlier ones, and what found no partner.

    File names come first, then tables, then groups, so each can build on those before it.
    """
    earlier = dict(corpus.added_columns)
    columns = {name: cells for name, cells in corpus.metadata.items() if name not in earlier}
    sources: dict[str, str] = {}
    problems = []

    def add(new: Columns, source: str) -> None:
        for name, cells in with_columns(columns, new, source).items():
            if name not in columns:
                columns[name], sources[name] = cells, source

    files = file_names(corpus) if reading.name_pattern or reading.metadata else []
    if reading.name_pattern:
        add(found := name_columns(files, reading.name_pattern), FILE_NAME)
        cells = next(iter(found.values()))
        if unfit := list(dict.fromkeys(f for f, c in zip(files, cells, strict=True) if not c)):
            problems.append(
                f"File names that do not fit the pattern: {len(unfit):,}, such as “{unfit[0]}”."
            )
    for table in reading.metadata:
        if not table.cells:  # it is someone else's, so its columns stay as they were joined
            add({n: corpus.metadata[n] for n in earlier if earlier[n] == table.name}, table.name)
            continue
        join = _join(table, {**columns, FILE_NAME: files})
        add(join.columns, table.name)
        if join.problems():
            problems.append(f"{table.name}: {join.problems()}")
    for grouping in reading.value_groups:
        add({grouping.name: _grouped(columns, grouping)}, "groups")
    corpus = replace(corpus, metadata=columns, added_columns=tuple(sources.items()))
    labels = propose_labels(corpus) if reading.label_columns is None else reading.label_columns
    return replace(corpus, label_columns=labels), problems


def _join(table: MetadataTable, documents: Columns) -> Join:
    try:
        cells = table.columns()
        if key := table.key or propose_key(cells, documents):
            return join_table(cells, documents, key)
        raise InputError(
            "None of its columns names the files, or has one row for each value of a column of "
            "the documents. Name the columns to join by in metadata_key."
        )
    except InputError as error:
        raise InputError(f"{table.name}: {error}") from error


def _grouped(columns: Columns, grouping: Grouping) -> Sequence[str]:
    """Each document's group, or "" if its value is in none."""
    require_column(columns, grouping.column, f"to group into “{grouping.name}”")
    if not grouping.name.strip() or grouping.name in columns:
        raise InputError(f"The new column needs a name that no column has, not “{grouping.name}”.")
    group_of: dict[str, str] = {}
    for group, values in grouping.groups:
        for value in values:
            if (first := group_of.setdefault(comparable(value), group)) != group:
                raise InputError(f"“{value}” is in both “{first}” and “{group}”. Keep it in one.")
    cells = columns[grouping.column]
    groups = {cell: group_of.get(comparable(cell), "") for cell in set(cells)}
    if not any(groups.values()):
        raise InputError(f"No value of “{grouping.column}” is in a group of “{grouping.name}”.")
    return [groups[cell] for cell in cells]


def require_column(columns: Columns, name: str, purpose: str) -> None:
    if name not in columns:
        choices = ", ".join(list(columns)[:20]) or "none"
        raise InputError(f"There is no column “{name}” {purpose}. The columns are: {choices}.")
