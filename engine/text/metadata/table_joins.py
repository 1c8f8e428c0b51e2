"""Which row of a table belongs to which document, by file name or by the values of columns."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from engine.analysis_registry import quoted
from engine.errors import InputError
from engine.text.metadata.name_patterns import without_extension
from engine.text.metadata_options import FILE_NAME, Columns, Key

_WHOLE_NUMBER = re.compile(r"0*(\d+?)(?:\.0+)?")
_LONGEST_KEY = 500  # characters
_MOST_CANDIDATES = 6  # pairs of columns from which a key is proposed
_NAMED = 5


@dataclass(frozen=True)
class Join:
    """A table's columns with a cell for each document, and what found no partner."""

    columns: Columns
    matched: int  # documents
    unmatched_documents: list[str]  # their distinct keys
    unmatched_rows: list[str]
    conflicts: list[str]  # the keys that several different rows have

    def problems(self) -> str:
        kinds = {
            "Without a row in the table": self.unmatched_documents,
            "Rows without a document": self.unmatched_rows,
            "With several rows, whose differing cells are left empty": self.conflicts,
        }
        return " ".join(
            f"{kind}: {len(keys):,} ({quoted(keys[:_NAMED])}{', …' if keys[_NAMED:] else ''})."
            for kind, keys in kinds.items()
            if keys
        )


def comparable(cell: str) -> str:
    """Ignore case and spacing, and the zeros that spreadsheets drop from 007 or add to 1990.0."""
    text = " ".join(unicodedata.normalize("NFKC", cell).casefold().split())
    number = _WHOLE_NUMBER.fullmatch(text) if len(text) < _LONGEST_KEY else None
    return number[1] if number else text


def join_table(table: Columns, documents: Columns, key: Key) -> Join:
    """Many documents may share a row. `documents` includes the column `FILE_NAME`."""
    for columns, owner, side in ((table, "table has", 0), (documents, "documents have", 1)):
        for name in (pair[side] for pair in key if pair[side] not in columns):
            choices = ", ".join(list(columns)[:20])
            raise InputError(f"The {owner} no column “{name}” to join by. Choose from: {choices}.")
    wanted = list(zip(*(documents[theirs] for _, theirs in key), strict=True))
    offered = list(zip(*(table[own] for own, _ in key), strict=True))
    rows = _rows_by_key(wanted, offered, [theirs == FILE_NAME for _, theirs in key])
    if not rows:
        raise InputError(
            f"No row of the table matches a document. The table has “{', '.join(offered[0])}”, "
            f"and the documents have “{', '.join(wanted[0])}”. Choose another key."
        )
    columns, conflicts = {}, set()
    for name in (name for name in table if name not in dict(key)):
        cells = {value: {table[name][n] for n in found} - {""} for value, found in rows.items()}
        conflicts |= {value for value, distinct in cells.items() if len(distinct) > 1}
        agreed = {value: min(distinct) for value, distinct in cells.items() if len(distinct) == 1}
        columns[name] = [agreed.get(value, "") for value in wanted]
    if 2 * len(conflicts) > len(rows):
        raise InputError(
            f"The table has several different rows for “{', '.join(min(conflicts))}”. Choose a "
            "key of two columns, such as country and year."
        )
    used = {row for found in rows.values() for row in found}
    return Join(
        columns,
        sum(value in rows for value in wanted),
        [", ".join(value) for value in dict.fromkeys(wanted) if value not in rows],
        [", ".join(value) for row, value in enumerate(offered) if row not in used and any(value)],
        sorted(map(", ".join, conflicts)),
    )


def _rows_by_key(
    wanted: list[tuple[str, ...]], offered: list[tuple[str, ...]], is_file: list[bool]
) -> dict[tuple[str, ...], list[int]]:
    """The rows for each of the documents' keys that has any. An empty cell matches nothing."""
    translations = []
    for place, by_file in enumerate(is_file):
        values, cells = {key[place] for key in wanted}, {key[place] for key in offered}
        if by_file:
            translations.append((match_files(values, cells), {c: _path(c) for c in cells}))
        else:
            forms = {text: comparable(text) for text in values | cells}
            translations.append((forms, forms))
    index = defaultdict(list)
    for row, key in enumerate(offered):
        index[tuple(to[cell] for (_, to), cell in zip(translations, key, strict=True))].append(row)
    found = {}
    for key in dict.fromkeys(wanted):
        form = tuple(to.get(value, "") for (to, _), value in zip(translations, key, strict=True))
        if all(form) and form in index:
            found[key] = index[form]
    return found


def match_files(files: set[str], cells: set[str]) -> dict[str, str]:
    """For each file, the path in the cells that names it. Folders and extensions may be missing."""
    paths = sorted({_path(cell) for cell in cells} - {""})
    own = {file: _path(file) for file in sorted(files)}
    found: dict[str, str] = {}
    for cut_file, cut_cell in ((str, str), (_stem, str), (_stem, _stem)):
        exact = {cut_cell(path): path for path in paths}
        longer = defaultdict(list)
        for path in paths:
            for ending in _endings(cut_cell(path)):
                longer[ending].append(path)
        sharing = Counter(ending for path in own.values() for ending in _endings(cut_file(path)))
        for file in own.keys() - found.keys():
            for ending in _endings(cut_file(own[file])):
                if ending in exact:
                    found[file] = exact[ending]
                    break
                # The folders above may differ, as long as this much of the path is unambiguous.
                if sharing[ending] == 1 and len(longer.get(ending, ())) == 1:
                    found[file] = longer[ending][0]
                    break
    return found


def _path(name: str) -> str:
    parts = name.replace("\\", "/").split("/")
    return "/".join(comparable(part) for part in parts if part not in ("", "."))


def _stem(path: str) -> str:
    return _path(without_extension(path))


def _endings(path: str) -> Iterator[str]:
    """The path, and then the path without each further folder at its start."""
    parts = path.split("/")
    return ("/".join(parts[start:]) for start in range(len(parts)))


def propose_key(table: Columns, documents: Columns) -> Key:
    """The one or two pairs of columns that give most documents exactly one row; () if none do."""
    candidates = sorted(_overlaps(table, documents), key=lambda found: found[0], reverse=True)
    pairs = [pair for _, pair in candidates[:_MOST_CANDIDATES]]
    keys: list[Key] = [(pair,) for pair in pairs]
    keys += [(a, b) for a, b in combinations(pairs, 2) if a[0] != b[0] and a[1] != b[1]]

    def score(key: Key) -> tuple[bool, int]:
        wanted = list(zip(*(documents[theirs] for _, theirs in key), strict=True))
        offered = list(zip(*(table[own] for own, _ in key), strict=True))
        rows = _rows_by_key(wanted, offered, [theirs == FILE_NAME for _, theirs in key])
        single = sum(len(rows.get(value, ())) == 1 for value in wanted)
        # Small numbers, such as row numbers, match each other by chance.
        by_chance = any(
            comparable(own) != comparable(theirs) and all(map(str.isdecimal, table[own]))
            for own, theirs in key
        )
        return single > 0 and not by_chance, single

    scores = {key: score(key) for key in keys}
    best = max(keys, key=scores.__getitem__, default=())
    return best if best and scores[best][1] else ()


def _overlaps(
    table: Columns, documents: Columns
) -> Iterator[tuple[tuple[float, bool], tuple[str, str]]]:
    """Each pair of columns that share values, with the share of the documents' values found."""
    files = set(documents[FILE_NAME])
    values = {name: _key_values(cells) for name, cells in documents.items() if name != FILE_NAME}
    for own, column in table.items():
        if not (cells := _key_values(column)):
            continue
        shares = {name: len(cells & found) / len(found) for name, found in values.items() if found}
        shares = {FILE_NAME: len(match_files(files, cells)) / len(files), **shares}
        for theirs, share in shares.items():
            if share:
                yield (share, comparable(own) == comparable(theirs)), (own, theirs)


def _key_values(cells: Sequence[str]) -> set[str]:
    return {comparable(cell) for cell in set(cells) if len(cell) < _LONGEST_KEY} - {""}


def with_columns(columns: Columns, new: Columns, source: str) -> dict[str, Sequence[str]]:
    """No column is overwritten. A copy is left out, and any other gets its source in its name."""
    merged = dict(columns)
    for name, cells in new.items():
        while name in merged and not _repeats(cells, merged[name]):
            name = f"{name} ({source})"
        merged.setdefault(name, cells)
    return merged


def _repeats(cells: Sequence[str], earlier: Sequence[str]) -> bool:
    pairs = set(zip(cells, earlier, strict=True))
    return all(not cell or comparable(cell) == comparable(other) for cell, other in pairs)
