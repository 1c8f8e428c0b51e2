"""Key words, or one word's key contexts: a chart, the lines behind a bar, and the whole table."""

from collections.abc import Callable

import pandas as pd
import streamlit as st

from engine.analysis.search.concordance import Concordance
from engine.analysis.texts.key_words import SHUFFLES, Contrast
from engine.analysis.texts.parts import Parts
from ui.features.texts.figures import contrast_bars
from ui.frame import literal, url
from ui.widgets import charts, tables
from ui.widgets.lines import extent, show_lines
from ui.widgets.picking import is_new, word_box

_BARS_A_SIDE = 7


def verdict(beats_control: pd.Series) -> pd.Series:
    return beats_control.map({True: "beats the control", False: "noise"})


def show_contrast(
    found: Contrast, parts: Parts, noun: str, name: str, lines_of: Callable[[str], Concordance]
) -> None:
    """`noun` is what a row is, and also the URL parameter of the chosen row, after "key_"."""
    if found.table.empty:
        st.markdown(f"No {noun} stands out in either part.")
        return
    leading = pd.concat([found.leading(side, _BARS_A_SIDE) for side in (0, 1)])
    words, parameter = list(leading.index), f"key_{noun}"
    chart, evidence = st.columns([6, 5])
    with chart:
        figure = contrast_bars(leading, parts.names).update_yaxes(title=noun.capitalize())
        title = f"{found.findings:,} of {len(found.table):,} {noun}s differ by more than chance"
        point = charts.show(figure, title, name, max(260, 120 + 21 * len(words)), pick=True)
        st.caption(
            f"The control: the same {parts.unit} were dealt at random into parts of these sizes, "
            f"{SHUFFLES} times. A difference counts only if it beats the strongest {noun} of 95% "
            "of those shuffles. The rest is marked as noise: it may be real, but this text cannot "
            "show it."
        )
    with st.expander(f"All {len(found.table):,} {noun}s, with effect size, evidence and a CSV"):
        st.caption(
            f"Rates are per 10,000 {noun}s. The log ratio is the size of the difference: 1 is "
            "twice as frequent in the first part, −1 half. G² is the usual test, which one "
            "bursty document can fool. The score is the evidence in spreads of the shuffles, and "
            f"must pass {found.bar:.1f}."
        )
        row = tables.show(_readable(found, parts, noun), name, pick=True)
    for place, picked, among in (
        ("chart", point["y"] if point else None, words),
        ("table", row, found.table.index),
    ):
        if is_new(f"{name} {place}", picked) and picked is not None and picked < len(among):
            url.put(**{parameter: among[picked]})
    if url.get(parameter) in found.table.index and url.get(parameter) not in words:
        words.append(url.get(parameter))
    with evidence:
        word = word_box(f"Click a bar, or choose a {noun}", parameter, words, found.table.index[0])
        lines_by_part(lines_of(word), parts, found.table.at[word, "side"], f"{name}-{word}")


def lines_by_part(found: Concordance, parts: Parts, first: int, key: str) -> None:
    """The lines of one part at a time, opening on part `first`."""
    halves = [found.take(parts.holds(side, found.positions)) for side in (0, 1)]
    labels = [f"{literal.md(n)}: {extent(h)}" for n, h in zip(parts.names, halves, strict=True)]
    side = st.radio(
        "Part", [0, 1], int(first), labels.__getitem__, f"part {key}", label_visibility="collapsed"
    )
    show_lines(halves[side], key)


def _readable(found: Contrast, parts: Parts, noun: str) -> pd.DataFrame:
    table, (a, b), unit = found.table, parts.names, parts.unit.capitalize()
    columns = {
        "More in": table["side"].map({0: a, 1: b}),
        "Verdict": verdict(table["beats_control"]),
        "Log ratio": table["log_ratio"],
        "G²": table["g_squared"],
        "Score": table["score"],
        "Shuffles as large": table["as_large"],
    }
    for label, column in (("Count", "count"), ("Rate", "rate"), (unit, "units")):
        columns |= {f"{label}: {a}": table[f"{column}_a"], f"{label}: {b}": table[f"{column}_b"]}
    return pd.DataFrame(columns).reset_index(names=noun.capitalize())
