"""Columns from the names of files and folders, by a pattern such as `{country}_{year}`."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import regex  # unlike `re`, it can give up on a pattern that backtracks without end

from engine.errors import InputError

_FIELD = re.compile(r"\{([^{}:]*)(:date)?\}")
_DATE = r"\d{4}-\d\d-\d\d"
_EXTENSION = re.compile(r"(?<=[^/])\.[a-z][a-z\d]{1,7}$", re.IGNORECASE)
_PIECE = regex.compile(rf"(?P<date>{_DATE})|(?P<number>\d+)|(?P<word>[\p{{L}}\p{{M}}]+)|.")
_LETTERS_MEET_DIGITS = r"(?:(?<=\d)(?=\D)|(?<=\D)(?=\d))"
_SECONDS = 1  # for one name
_SAMPLE = 2000  # names from which a pattern is proposed
_MOST_FIELDS = 8  # that are proposed
_FOLDER_LEVELS = 3


class _Piece(NamedTuple):
    kind: str  # date, number or word; or "" for what stands between them
    text: str


def without_extension(name: str) -> str:
    return _EXTENSION.sub("", name)


def field_names(pattern: str) -> list[str]:
    """The name of each field in order, or "" for a field that is left out."""
    return [field[1].strip() for field in _FIELD.finditer(pattern)]


def renamed_fields(pattern: str, names: Sequence[str]) -> str:
    cleaned = (re.sub("[{}:]", "", name).strip() for name in names)
    return _FIELD.sub(lambda field: f"{{{next(cleaned)}{field[2] or ''}}}", pattern)


def name_columns(files: Sequence[str], pattern: str) -> dict[str, list[str]]:
    """A column for each named field. Its cell is empty where a name does not fit the pattern."""
    names = field_names(pattern)
    named = [name for name in names if name]
    if not named or len(set(named)) < len(named):
        raise InputError(
            f"The pattern “{pattern}” needs a different name for each column, in braces, as in "
            "{country}_{year}."
        )
    parts = split_names(files, pattern)
    if not parts:
        raise InputError(f"No file name fits the pattern “{pattern}”. The first is “{files[0]}”.")
    return {
        name: [parts[file][place] if file in parts else "" for file in files]
        for place, name in enumerate(names)
        if name
    }


def split_names(files: Sequence[str], pattern: str) -> dict[str, tuple[str, ...]]:
    """The fields of each name that fits."""
    distinct = list(dict.fromkeys(files))
    parts = _matches(distinct, pattern, [False] * len(field_names(pattern)))
    # A field that is usually a number takes only digits, so New_Zealand_1990 is cut correctly.
    numeric = [
        2 * sum(map(str.isdecimal, cells)) > len(cells)
        for cells in zip(*parts.values(), strict=True)
    ]
    return parts | _matches(distinct, pattern, numeric) if any(numeric) else parts


def _matches(files: list[str], pattern: str, numeric: list[bool]) -> dict[str, tuple[str, ...]]:
    expression, end = "(?:.*/)?", 0
    for field, is_number in zip(_FIELD.finditer(pattern), numeric, strict=True):
        between = regex.escape(pattern[end : field.start()])
        expression += between or (_LETTERS_MEET_DIGITS if end else "")
        expression += f"({_DATE})" if field[2] else r"(\d+)" if is_number else "([^/]+?)"
        end = field.end()
    compiled = regex.compile(expression + regex.escape(pattern[end:]), regex.IGNORECASE)
    found = {}
    try:
        for file in files:
            for name in (without_extension(file), file):
                if match := compiled.fullmatch(name, timeout=_SECONDS):
                    found[file] = tuple(part.strip() for part in match.groups())
                    break
    except TimeoutError as error:
        raise InputError(f"The pattern “{pattern}” takes too long. Use fewer parts.") from error
    return found


def propose_pattern(files: Sequence[str]) -> str:
    """A pattern that most names fit, or "" if they share no structure worth a column."""
    distinct = list(dict.fromkeys(files))
    paths = [without_extension(n).split("/") for n in distinct[:: len(distinct) // _SAMPLE + 1]]
    if len(paths) < 2:
        return ""
    depth = min(Counter(map(len, paths)).most_common(1)[0][0], 1 + _FOLDER_LEVELS)
    paths = [path[-depth:] for path in paths if len(path) >= depth]
    pattern = "/".join(map(_level_pattern, zip(*paths, strict=True)))
    parts = split_names(["/".join(path) + ".txt" for path in paths], pattern)
    if 2 * len(parts) <= len(paths):
        return ""
    columns = list(zip(*parts.values(), strict=True))
    names = _proposed_names(field_names(pattern), columns)
    levels = renamed_fields(pattern, names).split("/")
    while levels and not any(field_names(levels[0])):
        del levels[0]
    named = [name for name in names if name]
    is_useful = 2 <= len(named) <= _MOST_FIELDS or named in (["year"], ["date"])
    return "/".join(levels) if is_useful else ""


def _level_pattern(names: Sequence[str]) -> str:
    """The pattern of one level of folders, or of the files. A label before a number names it."""
    exact = [[_Piece(m.lastgroup or "", m[0]) for m in _PIECE.finditer(name)] for name in names]
    # Titles differ in length, so they fit one pattern only if their words are taken together.
    for joiners in ("", " '’.,", " '’.,-", " '’.,-_"):
        cut = [_with_words_joined(pieces, joiners) for pieces in exact]
        shape, count = Counter(map(_shape, cut)).most_common(1)[0]
        if count >= 0.8 * len(names):
            break
    else:
        return "{}"
    pattern, label = "", ""
    for pieces in zip(*(pieces for pieces in cut if _shape(pieces) == shape), strict=True):
        kind, text = pieces[0]
        if not kind:
            pattern += "{}" if text in "{}" else text
        elif kind == "word" and len(set(pieces)) == 1:
            pattern, label = pattern + text, text.lower()
        else:
            pattern += (
                "{date:date}" if kind == "date" else f"{{{label if kind == 'number' else ''}}}"
            )
            label = ""
    return pattern


def _shape(pieces: list[_Piece]) -> tuple[str, ...]:
    return tuple(piece.kind or piece.text for piece in pieces)


def _with_words_joined(pieces: list[_Piece], joiners: str) -> list[_Piece]:
    joined: list[_Piece] = []
    for _, group in groupby(pieces, lambda piece: piece.kind == "word" or piece.text in joiners):
        run = list(group)
        words = [place for place, piece in enumerate(run) if piece.kind == "word"]
        if words:
            inner = slice(words[0], words[-1] + 1)
            run[inner] = [_Piece("word", "".join(piece.text for piece in run[inner]))]
        joined += run
    return joined


def _proposed_names(labels: list[str], columns: list[tuple[str, ...]]) -> list[str]:
    """A field that never varies, or that a later field repeats, is left out."""
    names: list[str] = []
    for place, cells in enumerate(columns):
        if len(set(cells)) == 1 or cells in columns[place + 1 :]:
            names.append("")
            continue
        are_years = all(re.fullmatch(r"1[4-9]\d\d|20\d\d", cell) for cell in cells)
        alike = (label for label, other in zip(labels, columns, strict=True) if other == cells)
        name = "year" if are_years else next(filter(None, alike), "")
        names.append(name if name and name not in names else f"part {sum(map(bool, names)) + 1}")
    return names
