"""Two words, and the probes that tell them apart."""

from functools import partial

import pandas as pd
import streamlit as st

from engine.analysis.matrix.submatrix import is_corner
from engine.counts.probability_ratios import BELONGS_TO_A, BELONGS_TO_B, TELLING_RATIO, ratios
from engine.errors import InputError
from ui.features.ratios.figures import group_names, ratio_chart, ratio_text
from ui.frame import findings, url
from ui.frame.view import View
from ui.runtime import tasks
from ui.widgets import charts, tables
from ui.widgets.concordance.text_lines import cell_lines
from ui.widgets.controls.word_picker import known_words, row_selection, word_box

MAX_PROBES = 40
PUBLISHED = pd.DataFrame(
    [
        ("solid", "0.00019", "0.000022", "8.9"),
        ("gas", "0.000066", "0.00078", "0.085"),
        ("water", "0.0030", "0.0022", "1.36"),
        ("fashion", "0.000017", "0.000018", "0.96"),
    ],
    columns=["k", "P(k|ice)", "P(k|steam)", "Ratio"],
)


def finding(table: pd.DataFrame, a: str, b: str) -> str:
    owners = {BELONGS_TO_A: a, BELONGS_TO_B: b}
    telling = table[table["group"].isin(owners)]
    if telling.empty:
        return f"None of these probe words tells “{a}” and “{b}” apart"
    sure = telling[telling["sure"]]
    if sure.empty:
        leaning = owners[telling["group"].iloc[0]]
        return f"“{telling.index[0]}” may be typical of “{leaning}”, but the counts are too small"
    firsts = sure["group"].drop_duplicates()
    return ", and ".join(f"“{k}” is typical of “{owners[group]}”" for k, group in firsts.items())


def readable(table: pd.DataFrame, a: str, b: str) -> pd.DataFrame:
    doubtful = ~table["sure"] & table["group"].isin([BELONGS_TO_A, BELONGS_TO_B])
    reading = table["group"].map(group_names(a, b))
    columns = {
        f"Count near {a}": table["count_a"].round(2),
        f"Count near {b}": table["count_b"].round(2),
        f"P(k|{a})": table["p_a"],
        f"P(k|{b})": table["p_b"],
        "Ratio": table["ratio"].map(ratio_text),
        "95% interval": table["low"].map(ratio_text) + " to " + table["high"].map(ratio_text),
        "Result": reading.mask(doubtful, "too rare to tell"),
    }
    return pd.DataFrame(columns).reset_index(names="Probe k")


def published() -> None:
    st.markdown("**As published: ice and steam**")
    tables.show(PUBLISHED.copy, "published-ratios")
    findings.note(
        "From the GloVe paper (Pennington, Socher and Manning 2014), not computed here.",
        more="The paper counted 6 billion tokens. `water` occurs near both words and `fashion` "
        "near neither, so both ratios are about 1. Only a ratio far from 1 tells the words apart.",
    )


def show(current: View) -> None:
    st.markdown(
        "How many times as likely is a probe word k near word a as near word b? That is the "
        "ratio P(k|a) / P(k|b). A ratio near 1 means no difference. The line through a dot is "
        "its 95% interval."
    )
    table, a, b = ask(current)
    left, right = st.columns([5, 3])
    with left:
        height = max(340, (170 if charts.on_phone() else 110) + 21 * len(table))
        figure = partial(ratio_chart, table, a, b)
        title = tasks.shared(finding, table, a, b)
        charts.show(figure, title, "ratios", height, lambda p: url.put(probe=table.index[p["y"]]))
    with right:
        published()
    findings.note(
        "A hollow mark may be due to chance, because its interval includes 1.",
        more=f"A probe is typical of a word if it is at least {TELLING_RATIO:g} times as likely "
        "near it as near the other. An arrow "
        "means that the ratio is off the scale: a count of zero makes it 0 or ∞. If the text "
        "repeats passages, the intervals are too narrow.",
    )
    if is_corner(counts := current.counts()):
        st.caption(
            f"Counts are included for the {len(counts.words):,} most frequent words only. The "
            "probabilities use the whole rows, so they are exact."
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
        raise InputError(
            "A word compared with itself always has ratio 1. Choose two different words."
        )
    if len(typed) > MAX_PROBES:
        st.warning(f"The chart has room for {MAX_PROBES} probes, so the others are left out.")
    table = tasks.cached(
        ratios, counts, a, b, known_words(typed[:MAX_PROBES], counts.words) or None
    )
    if table.empty:
        raise InputError(f"“{a}” and “{b}” occur only near each other, so there is no probe word.")
    return table, a, b


def counts_and_lines(current: View, table: pd.DataFrame, a: str, b: str) -> None:
    st.subheader("Which counts and passages does each ratio come from?")
    shown = tasks.shared(readable, table, a, b)
    formats = dict(zip(shown.columns[1:5], ["localized"] * 2 + ["%.2g"] * 2, strict=True))
    tables.show(shown.copy, "ratios", formats, rows=15, **row_selection("probe", list(table.index)))
    probe = word_box("Tick a row, click the chart, or choose a probe", "probe", list(table.index))
    for column, word, side in zip(st.columns(2), (a, b), "ab", strict=True):
        with column:
            if current.has_text or side == "a":  # that there is no text is said once
                cell_lines(word, probe, side)
