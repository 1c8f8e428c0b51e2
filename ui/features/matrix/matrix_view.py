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
    "count": "Each cell counts how often the context word k occurs near the word i.",
    "log": "GloVe learns to predict the logarithm of each count. A count of 0 has no logarithm.",
    "probability": "P(k|i) is the share of all the words near the word i that are the word k.",
    "ppmi": "PPMI compares each count with the count expected by chance, on a log scale.",
}
_ADDS = {"flat": "1", "harmonic": "1/distance", "linear": "1 if side by side, and less if apart"}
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
            f"Only part of this co-occurrence table is included: **{size.cells:,}** filled cells "
            f"for the **{size.entries:,}** most frequent words. The text had **{size.pairs:,}** "
            "pairs of nearby words. Probabilities use the whole rows, so they are exact."
        )
    else:
        empty = "over 99.9%" if size.empty_share > 0.999 else f"{size.empty_share:.1%}"
        findings.say(
            f"The co-occurrence table has a row and a column for each of **{size.entries:,}** "
            f"different words, so {size.possible_cells:,} cells. The text's **{size.pairs:,}** "
            f"pairs of nearby words fill **{size.cells:,}** of them, and {empty} stay empty."
        )


def square(counts: Counts, suggested: list[str]) -> None:
    left, right = st.columns([3, 2], vertical_alignment="bottom")
    with right:
        measure = url.choice("Show", "measure", MEASURES)
    with left, st.container(horizontal=True, vertical_alignment="bottom"):
        typed = url.words("Words", "words", suggested[:_FREQUENT_WORDS], counts.words)
        with st.popover("More"):
            orders = {"cluster": "Similar words together", "frequency": "By frequency"}
            order = url.choice("Order", "order", orders)
            frequent = " ".join(counts.words[:_FREQUENT_WORDS])
            st.button("Show the most frequent words", on_click=lambda: url.put(words=frequent))
    words = known_words(typed, counts.words) or list(counts.words[:_FREQUENT_WORDS])
    if len(words) > MAX_WORDS:
        st.warning(f"The chart has room for {MAX_WORDS} words, so the others are left out.")
    table = tasks.cached(submatrix.heat_map, counts, words[:MAX_WORDS], measure, order)
    chart, evidence = st.columns([6, 5])
    with evidence:
        strongest = table.strongest()
        with st.container(horizontal=True):
            word = word_box("Click a cell, or choose word i", "row", table.words, strongest[0])
            context = word_box("and context word k", "column", table.words, strongest[1])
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
        weighted = "" if counts.counting.weighting == "flat" else " Closer pairs count for more."
        findings.note(_MEANINGS[measure] + weighted, more=_rules(counts.counting))
        with st.container(horizontal=True, vertical_alignment="center"):
            cells = pd.DataFrame(table.values, table.words, table.words)
            # The corner's label has spaces, so no word can clash with it.
            tables.download(lambda: cells.reset_index(names="word / context"), "matrix")
            if view.current().has_text:
                url.link("corpus", "Change how pairs are counted", show="windows")


def row(counts: Counts, suggested: str) -> None:
    findings.heading("The model learns about a word only from its row of counts")
    left, right = st.columns([6, 5])
    with left:
        with st.container(horizontal=True):
            word = url.text("Word", "word", suggested)
            measure = url.choice("Sort by", "sort", {"count": "Count", "ppmi": "PPMI"})
        table = tasks.cached(submatrix.row_table, counts, word, measure)
        if table.empty:
            findings.say(f"{escaping.word(word)} has no word near it, so its row is empty.")
            return
        total = counts.row_totals[counts.words.row(word)]
        findings.note(
            f"{len(table):,} of its {len(counts.words):,} cells are not zero, and the whole row "
            f"adds up to {format_count(total)}.",
            hint="Click a context word to see the pair in the text.",
        )
        formats = {"Count": "localized", "P(k|i)": "%.4f"}
        picked = tables.show(partial(_contexts, table), "row", formats, pick=True)
    with right:
        cell_lines(word, table.index[picked or 0], "row")


def _contexts(row: pd.DataFrame) -> pd.DataFrame:
    return row.rename(columns=MEASURES).reset_index(names="Context")


def _rules(counting: Counting) -> str:
    rare = f" Words seen fewer than {counting.min_count:,} times are removed first."
    return (
        f"Two words make a pair if they are at most {counting.window} words apart (the window). "
        f"Each pair adds {_ADDS[counting.weighting]}.{rare if counting.min_count > 1 else ''}"
    )


def _finding(table: HeatMap, measure: str) -> str:
    if not table.counts.any():
        return "These words never occur near each other"
    word, context = table.strongest()
    if word == context:
        return f"The highest value is for “{word}” with itself"
    if alone := table.higher_with_itself():
        return f"“{alone}” with itself is highest. The top pair is “{word}” and “{context}”"
    more = "more frequent" if measure in ("count", "log") else "more strongly linked"
    return f"No pair here is {more} than “{word}” and “{context}”"
