"""The co-occurrence matrix: its size, a heat map of chosen words, and one word's row."""

from functools import partial

import pandas as pd
import streamlit as st

from engine.analysis.matrix import submatrix
from engine.analysis.matrix.submatrix import MAX_WORDS, HeatMap
from engine.counts.count_matrix import Counting, Counts
from ui.features.matrix.heat_map_figure import heat_map
from ui.frame import escaping, findings, url, view
from ui.frame.error_boundary import guard
from ui.frame.view import View
from ui.runtime import tasks
from ui.widgets import charts, tables
from ui.widgets.concordance.text_lines import cell_lines, format_count
from ui.widgets.controls.word_picker import known_words, word_box

MEASURES = {"count": "Count", "log": "Log count", "probability": "P(k|i)", "ppmi": "PPMI"}
_MEANINGS = {
    "count": "A count is how often the context k stands in the window of the word i.",
    "log": "The logarithm of the count is what GloVe fits. An empty cell has none.",
    "probability": "P(k|i) is the count as a share of the word's whole row.",
    "ppmi": "PPMI is the logarithm of the count over what chance would give, or 0 if that is less.",
}
_ADDS = {"flat": "1", "harmonic": "1/distance", "linear": "1 if they touch, and less if not"}
_FREQUENT_WORDS = 16
_PIXELS_A_WORD = 19


def show(current: View) -> None:
    counts, suggested = current.counts(), current.suggestions()
    size_line(counts)
    with guard():
        square(counts, [word for word in suggested.highlights if word in counts.words])
    with guard():
        row(counts, suggested.word)
    url.next_link("ratios", "compare two rows")


def size_line(counts: Counts) -> None:
    size = tasks.cached(submatrix.table_size, counts)
    if submatrix.is_corner(counts):
        findings.say(
            f"This source keeps a corner of its table: **{size.cells:,}** non-zero cells among "
            f"its **{size.entries:,}** most frequent entries. Row totals are of the whole rows, so "
            f"probabilities are exact. The text gave **{size.pairs:,}** pairs."
        )
    else:
        empty = "over 99.9%" if size.empty_share > 0.999 else f"{size.empty_share:.1%}"
        findings.say(
            f"**{size.entries:,}** entries (distinct words) make |V|² = {size.possible_cells:,} "
            f"cells. The text's **{size.pairs:,}** pairs fall into **{size.cells:,}** of them, "
            f"and {empty} stay empty."
        )


def square(counts: Counts, suggested: list[str]) -> None:
    left, right = st.columns([3, 2], vertical_alignment="bottom")
    with right:
        measure = url.choice("Show", "measure", MEASURES)
    with left, st.container(horizontal=True, vertical_alignment="bottom"):
        typed = url.words("Words", "words", suggested[:_FREQUENT_WORDS], counts.words)
        with st.popover("More"):
            orders = {"cluster": "Alike rows together", "frequency": "By frequency"}
            order = url.choice("Order", "order", orders)
            frequent = " ".join(counts.words[:_FREQUENT_WORDS])
            st.button("Show the most frequent words", on_click=lambda: url.put(words=frequent))
    words = known_words(typed, counts.words) or list(counts.words[:_FREQUENT_WORDS])
    if len(words) > MAX_WORDS:
        st.warning(f"A heat map holds {MAX_WORDS} words, so the others are left out.")
    table = tasks.cached(submatrix.heat_map, counts, words[:MAX_WORDS], measure, order)
    chart, evidence = st.columns([6, 5])
    with evidence:
        strongest = table.strongest()
        with st.container(horizontal=True):
            word = word_box("Click a cell, or choose word i", "row", table.words, strongest[0])
            context = word_box("and context k", "column", table.words, strongest[1])
        cell_lines(word, context, "cell")
    with chart:
        figure = partial(heat_map, table, MEASURES[measure], (word, context))
        height = max(370, 120 + _PIXELS_A_WORD * len(table.words))
        charts.show(
            figure,
            _finding(table, measure),
            "heat-map",
            height,
            lambda cell: url.put(row=table.words[cell["y"]], column=table.words[cell["x"]]),
        )
        findings.note(f"{_MEANINGS[measure]} {_rules(counts.counting)}")
        with st.container(horizontal=True, vertical_alignment="center"):
            cells = pd.DataFrame(table.values, table.words, table.words)
            # The corner's label has spaces, so no word can clash with it.
            tables.download(lambda: cells.reset_index(names="word / context"), "matrix")
            if view.current().has_text:
                url.link("corpus", "Change how pairs are counted", show="windows")


def row(counts: Counts, suggested: str) -> None:
    findings.heading("A word's row is all that the model will know of it")
    left, right = st.columns([6, 5])
    with left:
        with st.container(horizontal=True):
            word = url.text("Word", "word", suggested)
            measure = url.choice("Sort by", "sort", {"count": "Count", "ppmi": "PPMI"})
        table = tasks.cached(submatrix.row_table, counts, word, measure)
        if table.empty:
            findings.say(f"{escaping.word(word)} always stands alone, so its row is empty.")
            return
        total = counts.row_totals[counts.words.row(word)]
        findings.note(
            f"{len(table):,} of its {len(counts.words):,} cells are not zero, and the whole row "
            f"adds up to {format_count(total)}.",
            hint="Click a context for its lines.",
        )
        formats = {"Count": "localized", "P(k|i)": "%.4f"}
        picked = tables.show(partial(_contexts, table), "row", formats, pick=True)
    with right:
        cell_lines(word, table.index[picked or 0], "row")


def _contexts(row: pd.DataFrame) -> pd.DataFrame:
    return row.rename(columns=MEASURES).reset_index(names="Context")


def _rules(counting: Counting) -> str:
    rare = f" Words seen under {counting.min_count:,} times are removed first."
    return (
        f"Two words at most {counting.window} apart (the window) make a pair, which adds "
        f"{_ADDS[counting.weighting]}.{rare if counting.min_count > 1 else ''}"
    )


def _finding(table: HeatMap, measure: str) -> str:
    if not table.counts.any():
        return "These words never share a window"
    word, context = table.strongest()
    if word == context:
        return f"The highest cell is “{word}” with itself"
    if alone := table.higher_with_itself():
        return f"Highest: “{alone}” with itself. Of two words: “{word}” with “{context}”"
    more = "meet more often" if measure in ("count", "log") else "are tied closer"
    return f"No two words here {more} than “{word}” and “{context}”"
