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

_MEASURES = {"log_dice": "logDice", "g2": "G²", "together": "Together"}
_COLUMNS = {"word": "Word", "together": "Together", "log_dice": "logDice", "g2": "G²"}
_COLUMNS |= {"left": "Left", "right": "Right", "frequency": "In text", "expected": "By chance"}
_SPANS = (*range(11), 15, 20)
_FLOORS = (1, 2, 3, 5, 10, 20, 50, 100)
_ENOUGH_HITS = 15  # for a floor of 3
_WORDS_OFFERED = 300


def show(current: View) -> None:
    asked = query_form.ask(current)
    if asked is None:
        return
    with sections.tab_row():
        by = url.choice("Rank by", "rank", _MEASURES, label_visibility="collapsed")
        content = url.get("content") == "1"
        toggled = url.showing("content", content, lambda on: url.put(content=1 if on else None))
        st.toggle("Content words", help="Leave out function words and numbers.", **toggled)
    with st.container(horizontal=True, wrap=False, gap="medium"):
        left = url.number("Left span", "left", _SPANS, 5, help="Words before the match.")
        right = url.number("Right span", "right", _SPANS, 5, help="Words after the match.")
        usual = 3 if len(asked.hits) >= _ENOUGH_HITS else min(2, len(asked.hits))
        floor = url.number("Floor", "floor", _FLOORS, usual, help="The fewest times together.")
    options = {"by": by, "content_only": content}
    table = tasks.cached(collocates, current.corpus(), asked.hits, left, right, floor, **options)
    about = f"{escaping.word(str(asked.query))} ({text_lines.pluralise(len(asked.hits), 'hit')}"
    about += f"{asked.marked_where})"
    if table.empty:
        times = "" if floor == 1 else f" {floor} times or more"
        findings.say(f"No word stands near {about}{times}. Lower the floor, or widen the spans.")
        return
    findings.say(
        f"By {_MEASURES[by]}, {about} keeps company with {escaping.words(table.index[:5])}."
    )
    ranking, evidence = st.columns(2)
    with ranking:
        shown = table.reset_index()[list(_COLUMNS)].rename(columns=_COLUMNS)
        name = f"collocates-{left}-{right}"
        formats = {"G²": "%.1f", "By chance": "%.1f"}
        selection = word_picker.row_selection("near", list(table.index))
        tables.show(shown, name, formats, rows=9, **selection)
    with evidence:
        _lines(asked, table, left, right)
    findings.note(
        f"Counted up to {left} words before and {right} after each hit, within its line or "
        f"paragraph, each token once; words under {floor} together are left out. logDice is 14 if "
        "the two always meet, and one less for each halving. G² is the evidence against chance: "
        "10.8 is p = 0.001 for a single word. Both use frequencies in all the text in view."
    )


def _lines(asked: SearchRequest, table: pd.DataFrame, left: int, right: int) -> None:
    offered = list(table.index[:_WORDS_OFFERED])
    if url.get("near") in table.index[_WORDS_OFFERED:]:
        offered.append(url.get("near"))
    word = word_picker.word_box("Tick a row, or choose a word, for its lines", "near", offered)
    found = tasks.cached(collocate_lines, asked.hits, word, left, right)
    summary = f"With {escaping.word(word)}: {text_lines.extent(found)}."
    findings.keep("near", findings.Sentence(summary))
    text_lines.show_lines(found, "collocate", {"q": as_query(word)}, Look(10, column=asked.column))
