"""Taking a question's answer from a table or a number that the view shows."""

import math
import numbers
import re
from collections.abc import Callable
from dataclasses import replace

import pandas as pd
import streamlit as st

from ui.course.lessons.lesson_file import MAX_OPTIONS, Question
from ui.frame import escaping, findings
from ui.frame.findings import PageRecord

Edit = Callable[[Callable[[Question], Question]], None]

_MOST_ROWS = 200
_OPTIONS_TAKEN = 4
_LABEL_COLUMNS = 2
_IN_SENTENCES = "Numbers in the text"
_BOLD = re.compile(r"\*\*([^*]+)\*\*")
_NUMBER = re.compile(r"([+-]?\d[\d,]*(?:\.\d+)?(?:e[+-]?\d+)?) ?([%°]?)")
_STABILITY_MARKS = re.compile(" [●◐○].*")


def show(question: Question, edit: Edit) -> None:
    record, key = findings.page_record(), f"pick {question.id}"
    is_number = question.kind == "number"
    tables = _tables(record, is_number)
    if not tables:
        st.caption("This view shows no table or number to take an answer from.")
        return
    drawn = (name for name, rows in tables.items() if isinstance(rows, pd.DataFrame))
    # Start from a result, not from the paper's figures or the lines of text behind a count.
    ranked = sorted(drawn, key=lambda name: name.startswith(("Published", "Lines")))
    first = next((n for n in ranked if _columns(_first_rows(tables[n]), is_number)), None)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        index = None if first is None else list(tables).index(first)
        name = st.selectbox("Table", list(tables), index, key=f"{key} {is_number}", width=200)
        if name is None:
            return
        table = _first_rows(tables[name])
        if not (columns := _columns(table, is_number)):
            st.caption(f"This table has no {'numbers' if is_number else 'words'}.")
            return
        rows = row_labels(table)
        row = st.selectbox("Row", rows, key=f"{key} {name} row", width=240)
        titles = {str(table.columns[column]): column for column in columns}
        title = st.selectbox("Column", list(titles), key=f"{key} {name} {is_number}", width=170)
        cells = table.iloc[:, titles[title]].tolist()
        taken = with_answer(question, cells, rows.index(row))
        if taken is None:
            st.caption("This cell is empty.")
            return
        answer = taken.answer[-1] if isinstance(taken.answer, tuple) else f"{taken.answer:.12g}"
        st.button(
            f"Use {escaping.word(answer.strip('`')[:40])}",
            f"{key} use",
            on_click=edit,
            args=(lambda now: with_answer(now, cells, rows.index(row)) or now,),
        )


def row_labels(table: pd.DataFrame) -> list[str]:
    """Name each row by its first cell, and by its second too if the first ones repeat."""
    repeats = table.iloc[:, 0].map(str).duplicated().any()
    rows = table.iloc[:, : _LABEL_COLUMNS if repeats else 1].itertuples(index=False)
    return [f"{n}. {' · '.join(map(str, row)):.80}" for n, row in enumerate(rows, 1)]


def with_answer(question: Question, cells: list[object], row: int) -> Question | None:
    """Make a cell the answer. A choice without options gets them from the cell's column."""
    if question.kind == "number":
        found = _number(cells[row])
        return found and replace(question, answer=found[0], margin=found[1])
    if not (word := _word(cells[row])):
        return None
    if question.kind == "word":
        return replace(question, answer=(word,))
    right = _option_for(word, question.options)
    column = dict.fromkeys([right, *map(escaping.word, filter(None, map(_word, cells)))])
    options = question.options or tuple(sorted(list(column)[:_OPTIONS_TAKEN]))
    if right not in options:
        options = (*options[: MAX_OPTIONS - 1], right)
    earlier = question.answer if isinstance(question.answer, tuple) else ()
    others = [option for option in earlier if option != right and question.kind == "choices"]
    return replace(question, options=options, answer=(*others, right))


def _option_for(word: str, options: tuple[str, ...]) -> str:
    """Prefer an option that the author has typed, which may have capitals that the word lost."""
    same = [option for option in options if option.strip("`") == word]
    alike = [option for option in options if option.strip("`").lower() == word.lower()]
    return [*same, *alike, escaping.word(word)][0]


def _number(cell: object) -> tuple[float, float] | None:
    """Return a cell's value, and a margin that accepts it as rounded on the page."""
    if isinstance(cell, str):
        if not (found := _NUMBER.fullmatch(cell.strip().replace("−", "-"))):
            return None
        value = float(found[1].replace(",", "")) / (100 if found[2] == "%" else 1)
    elif isinstance(cell, numbers.Real) and not isinstance(cell, bool):
        value = float(cell)
    else:
        return None
    if not math.isfinite(value):
        return None
    if value.is_integer():
        return value, 0
    # Pages show two decimals, and smaller numbers with one or two significant digits.
    margin = max(abs(value) / 50, 0.01) if abs(value) >= 0.02 else abs(value) / 10
    return float(f"{value:.4g}"), float(f"{margin:.1g}")


def _word(cell: object) -> str:
    return _STABILITY_MARKS.sub("", cell).strip() if isinstance(cell, str) else ""


def _columns(table: pd.DataFrame, is_number: bool) -> list[int]:
    def suits(cell: object) -> bool:
        return bool(_number(cell) if is_number else _word(cell) and not _number(cell))

    return [n for n in range(table.shape[1]) if any(map(suits, table.iloc[:, n].tolist()))]


def _tables(
    record: PageRecord, with_sentences: bool
) -> dict[str, pd.DataFrame | Callable[[], findings.Rows]]:
    """Return the view's own tables by name, and then one of the numbers in its sentences."""
    found, stated = {}, []
    for shown in record.shown.values():
        if isinstance(shown, findings.Table):
            found[shown.name.replace("-", " ").capitalize()] = shown.rows
        elif isinstance(shown, findings.Sentence) and with_sentences:
            for bold in _BOLD.finditer(shown.markdown):
                before = re.sub(r"[*`\\$]", "", shown.markdown[: bold.end()])
                if _number(bold[1]):
                    stated.append((before[-60:], bold[1]))
    if stated:
        found[_IN_SENTENCES] = pd.DataFrame(stated, columns=["Sentence", "Number"])
    return found


def _first_rows(rows: pd.DataFrame | Callable[[], findings.Rows]) -> pd.DataFrame:
    table = rows() if callable(rows) else rows
    block = table if isinstance(table, pd.DataFrame) else next(iter(table), pd.DataFrame())
    return block.iloc[:_MOST_ROWS, :_MOST_ROWS]
