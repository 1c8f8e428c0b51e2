"""Shows one word's contexts in each period, and how far its usage has changed."""

import pandas as pd
import streamlit as st

from engine.analysis.search.hit_distribution import filter_hits
from engine.analysis.search.query_matching import search
from engine.analysis.search.query_parser import as_query
from engine.analysis.trends.usage_change import FEWEST_HITS, SHUFFLES, WINDOW, Usage, use_by_period
from engine.text.structure import Column
from ui.features.trends.figures import distance_line
from ui.features.trends.period_controls import (
    as_evidence,
    choose_periods,
    during,
    say_what_is_left_out,
)
from ui.frame import escaping, findings, url
from ui.frame.view import View
from ui.runtime import tasks
from ui.widgets import charts, tables
from ui.widgets.concordance.text_lines import extent, show_lines
from ui.widgets.controls import search_filters
from ui.widgets.controls.word_picker import chosen, row_selection, word_box


def show(current: View) -> None:
    corpus = current.corpus()
    row = st.container(horizontal=True, vertical_alignment="bottom")
    with row:
        query = url.text("Word or phrase", "word", as_query(current.suggestions().word), width=260)
    dated = choose_periods(current, row, ordered=True)
    periods = as_evidence(current, dated, row)
    alone = current.text_alone()
    found = tasks.job(
        "Comparing the periods", use_by_period, corpus, alone.vectors(), query, periods
    )
    table, labels = found.table, list(found.table.index)
    opening = labels[found.turn]
    marked = labels.index(chosen("span", labels, opening))
    findings.say(_verdict(found, query, periods))
    charts.show(
        distance_line(table, marked),
        f"How far the contexts of “{query}” are from those {during(labels[0], periods)}",
        "moved",
        250,
        lambda point: url.put(span=labels[point["x"]]),
    )
    tables.show(_readable(table), "company", rows=13, **row_selection("span", labels, opening))
    hits, span = tasks.cached(search, corpus, query), table.iloc[marked]
    first, last = span["first"], span["last"]
    hits = tasks.cached(filter_hits, hits, periods, periods.labels[first], periods.labels[last])
    with st.container(horizontal=True, vertical_alignment="center"):
        word_box("Lines in", "span", labels, opening, label_visibility="collapsed", width=320)
        where = escaping.md(during(span.name, periods))
        findings.say(f"{escaping.word(query)} has {extent(hits)} **{where}**.")
    show_lines(hits, "span", {"q": query} | search_filters.between(periods, first, last))
    say_what_is_left_out(current, dated)
    findings.note(
        f"A period's vector is the mean vector of the words within {WINDOW} of each hit, under "
        f"{alone.model_name}, from this text alone; the distance is 1 minus the cosine. Periods "
        f"are joined until they have {FEWEST_HITS} hits. The control deals the same {found.unit} "
        f"out to the periods at random, {SHUFFLES} times. It rules out chance, not a change of "
        "topic or style: read the lines before you call it a change of meaning."
    )


def _verdict(found: Usage, query: str, periods: Column) -> str:
    start = escaping.md(periods.labels[found.table["first"].iloc[found.turn]])
    where = f"before and after the start of **{start}**"
    if not found.lasting:
        where = f"**{escaping.md(during(found.table.index[found.turn], periods))}** and elsewhere"
    figures = (
        f"a distance of {found.distance:.2f}, where shuffles give "
        f"{found.expected:.2f} (p = {found.p_value:.2g})"
    )
    if found.p_value <= 0.05:
        return f"The use of {escaping.word(query)} **differs** {where}: {figures}."
    return (
        f"A move of {escaping.word(query)} is **not established**. Its use differs most {where}: "
        f"{figures}."
    )


def _readable(table: pd.DataFrame) -> pd.DataFrame:
    columns = {
        "Hits": table["hits"],
        "Distance": table["distance"],
        "Its company": table["company"].map(", ".join),
        "Nearest to its vector": table["nearest"].map(", ".join),
        "In shuffles": table["expected"],
    }
    return pd.DataFrame(columns).reset_index(names="Period")
