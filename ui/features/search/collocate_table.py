"""The collocates of the query, each with its lines."""

import pandas as pd
import streamlit as st

from engine.analysis.search.collocates import collocate_lines, collocates
from engine.analysis.search.query_parser import as_query
from ui.features.search import query_form
from ui.features.search.query_form import SearchRequest
from ui.frame import escaping, findings, sections, url
from ui.frame.view import View
from ui.runtime import tasks
from ui.widgets import tables
from ui.widgets.concordance import text_lines
from ui.widgets.concordance.kwic_table import Look
from ui.widgets.controls import word_picker

_MEASURES = {
    "log_dice": "Closest tie (logDice)",
    "g2": "Strongest evidence (G²)",
    "together": "Most often together",
}
_COLUMNS = {"word": "Word", "together": "Together", "log_dice": "logDice", "g2": "G²"}
_COLUMNS |= {"left": "Before", "right": "After", "frequency": "In text", "expected": "By chance"}
_SPANS = (*range(11), 15, 20)
_FLOORS = (1, 2, 3, 5, 10, 20, 50, 100)
_ENOUGH_HITS = 15  # for a floor of 3
_WORDS_OFFERED = 300


def show(current: View) -> None:
    asked = query_form.ask(current)
    if asked is None:
        return
    with sections.tab_row():
        by = url.choice(
            "Rank by", "rank", _MEASURES, st.selectbox, label_visibility="collapsed", width=230
        )
        menu = st.popover("Options")
    with menu:
        left = url.number("Words before the hit", "left", _SPANS, 5)
        right = url.number("Words after the hit", "right", _SPANS, 5)
        usual = 3 if len(asked.hits) >= _ENOUGH_HITS else min(2, len(asked.hits))
        floor = url.number("Minimum times together", "floor", _FLOORS, usual)
        content = url.get("content") == "1"
        toggled = url.showing("content", content, lambda on: url.put(content=1 if on else None))
        st.toggle("Leave out function words and numbers", **toggled)
    options = {"by": by, "content_only": content}
    table = tasks.cached(collocates, current.corpus(), asked.hits, left, right, floor, **options)
    about = f"{escaping.word(str(asked.query))} ({text_lines.pluralise(len(asked.hits), 'hit')}"
    about += f"{asked.marked_where})"
    if table.empty:
        times = "" if floor == 1 else f" {floor} times or more"
        findings.say(
            f"No word occurs near {about}{times}. Under **Options**, lower the minimum or look at "
            "more words before and after."
        )
        return
    findings.say(f"The top collocates of {about} are {escaping.words(table.index[:5])}.")
    ranking, evidence = st.columns([6, 5])
    with ranking:
        shown = table.reset_index()[list(_COLUMNS)].rename(columns=_COLUMNS)
        name = f"collocates-{left}-{right}"
        formats = {"G²": "%.1f", "By chance": "%.1f"}
        selection = word_picker.row_selection("near", list(table.index))
        tables.show(shown, name, formats, rows=9, **selection)
    with evidence:
        _lines(asked, table, left, right)
    findings.note(
        f"“Together” counts how often a word is among the {left} words before a hit or the {right} "
        "after it.",
        ranking,
        more="“Before” and “After” divide that count by side. “In text” is the word's count in all "
        "the text in view, and “By chance” is how often chance alone would put it near a hit. "
        "Each token counts once, and only within the hit's line or paragraph. Words that are "
        f"together fewer than {floor} times are left out.",
    )


def _lines(asked: SearchRequest, table: pd.DataFrame, left: int, right: int) -> None:
    offered = list(table.index[:_WORDS_OFFERED])
    if url.get("near") in table.index[_WORDS_OFFERED:]:
        offered.append(url.get("near"))
    word = word_picker.word_box("Choose a word, or tick its row, to read examples", "near", offered)
    found = tasks.cached(collocate_lines, asked.hits, word, left, right)
    summary = f"Together with {escaping.word(word)}: {text_lines.extent(found)}."
    findings.keep("near", findings.Sentence(summary))
    text_lines.show_lines(found, "collocate", {"q": as_query(word)}, Look(10, column=asked.column))
