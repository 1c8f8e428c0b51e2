"""Two words, and the probes that tell them apart."""

from functools import partial

import pandas as pd
import streamlit as st

from engine.analysis.matrix.submatrix import is_corner
from engine.counts.probability_ratios import BELONGS_TO_A, BELONGS_TO_B, TELLING_RATIO, ratios
from engine.errors import InputError
from ui.features.ratios.figures import group_names, ratio_chart, ratio_text
from ui.frame import url
from ui.frame.view import View
from ui.runtime import tasks
from ui.widgets import charts, tables
from ui.widgets.concordance.text_lines import cell_lines
from ui.widgets.controls.word_picker import known_words, row_selection, word_box

MAX_PROBES = 40
PUBLISHED = pd.DataFrame(
    [
        ("solid", "1.9e-4", "2.2e-5", "8.9"),
        ("gas", "6.6e-5", "7.8e-4", "0.085"),
        ("water", "3.0e-3", "2.2e-3", "1.36"),
        ("fashion", "1.7e-5", "1.8e-5", "0.96"),
    ],
    columns=["k", "P(k|ice)", "P(k|steam)", "Ratio"],
)


def finding(table: pd.DataFrame, a: str, b: str) -> str:
    owners = {BELONGS_TO_A: a, BELONGS_TO_B: b}
    telling = table[table["group"].isin(owners)]
    if telling.empty:
        return f"No probe here tells “{a}” from “{b}”"
    sure = telling[telling["sure"]]
    if sure.empty:
        leaning = owners[telling["group"].iloc[0]]
        return f"“{telling.index[0]}” leans to “{leaning}”, on too few pairs to be sure"
    firsts = sure["group"].drop_duplicates()
    return ", and ".join(f"“{k}” belongs to “{owners[group]}”" for k, group in firsts.items())


def readable(table: pd.DataFrame, a: str, b: str) -> pd.DataFrame:
    doubtful = ~table["sure"] & table["group"].isin([BELONGS_TO_A, BELONGS_TO_B])
    reading = table["group"].map(group_names(a, b))
    columns = {
        f"With {a}": table["count_a"].round(2),
        f"With {b}": table["count_b"].round(2),
        f"P(k|{a})": table["p_a"],
        f"P(k|{b})": table["p_b"],
        "Ratio": table["ratio"].map(ratio_text),
        "95% interval": table["low"].map(ratio_text) + " to " + table["high"].map(ratio_text),
        "Reading": reading.mask(doubtful, "too few to tell"),
    }
    return pd.DataFrame(columns).reset_index(names="Probe k")


def published() -> None:
    st.markdown("**As published: ice and steam**")
    tables.show(PUBLISHED.copy, "published-ratios")
    st.caption(
        "From the GloVe paper (Pennington, Socher and Manning 2014), on 6 billion tokens; not "
        "computed here. `water` goes with both words and `fashion` with neither, so both cancel "
        "to about 1. Only a ratio far from 1 tells the words apart."
    )


def show(current: View) -> None:
    st.markdown(
        "P(k|a) is the share of a's contexts that are k, the *probe*. Divide by P(k|b), and what "
        "both words share cancels."
    )
    table, a, b = ask(current)
    left, right = st.columns([5, 3])
    with left:
        height = max(340, 110 + 21 * len(table))
        figure = partial(ratio_chart, table, a, b)
        title = tasks.shared(finding, table, a, b)
        charts.show(figure, title, "ratios", height, lambda p: url.put(probe=table.index[p["y"]]))
    with right:
        published()
    st.caption(
        f"A probe belongs to a word that meets it at least {TELLING_RATIO:g} times as often. Bars "
        "are 95% intervals; a hollow mark's interval includes 1, so it may be chance. An arrow is "
        "off the scale: a zero count makes the ratio 0 or ∞. Repeated passages make intervals too "
        "narrow."
    )
    if is_corner(counts := current.counts()):
        st.caption(
            f"This source keeps the cells of its {len(counts.words):,} most frequent words only. "
            "Row totals are of the whole rows, so the probabilities are exact."
        )
    counts_and_lines(current, table, a, b)
    # The Objective page trains, so it needs a text.
    elsewhere = {} if current.has_text else dict.fromkeys(url.carried()) | {"corpus": "ice-steam"}
    where = " in the Ice and steam sample" if elsewhere else ""
    url.next_link("objective", f"find vectors that reproduce such ratios{where}", **elsewhere)


def ask(current: View) -> tuple[pd.DataFrame, str, str]:
    counts, suggested = current.counts(), current.suggestions()
    first, second, third = st.columns([1, 1, 3])
    with first:
        a = url.text("Word a", "a", suggested.pair[0])
    with second:
        b = url.text("Word b", "b", suggested.pair[1])
    with third, st.container(horizontal=True, vertical_alignment="bottom"):
        offered = suggested.probes if (a, b) == suggested.pair and not url.get("find") else ()
        typed = url.words(
            "Probes", "probes", offered, counts.words, placeholder="Found automatically"
        )
        st.button("Find probes", on_click=lambda: url.put(probes=None, find=1), disabled=not typed)
    a, b = (counts.words[counts.words.row(word)] for word in (a, b))
    if a == b:
        raise InputError("Against itself, every ratio of a word is 1. Choose two different words.")
    if len(typed) > MAX_PROBES:
        st.warning(f"The chart holds {MAX_PROBES} probes, so the others are left out.")
    table = tasks.cached(
        ratios, counts, a, b, known_words(typed[:MAX_PROBES], counts.words) or None
    )
    if table.empty:
        raise InputError(f"“{a}” and “{b}” meet only each other, so there is no probe to try.")
    return table, a, b


def counts_and_lines(current: View, table: pd.DataFrame, a: str, b: str) -> None:
    st.subheader("Which counts and lines are behind each ratio?")
    shown = tasks.shared(readable, table, a, b)
    formats = dict(zip(shown.columns[1:5], ["localized"] * 2 + ["%.2g"] * 2, strict=True))
    tables.show(shown.copy, "ratios", formats, rows=15, **row_selection("probe", list(table.index)))
    probe = word_box("Tick a row, click the chart, or choose a probe", "probe", list(table.index))
    for column, word, side in zip(st.columns(2), (a, b), "ab", strict=True):
        with column:
            if current.has_text or side == "a":  # that there is no text is said once
                cell_lines(word, probe, side)
