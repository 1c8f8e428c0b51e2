"""Shows one word's contexts in each period, and how far its usage has changed."""

import numpy as np
import pandas as pd
import streamlit as st

from engine.analysis.search.hit_distribution import filter_hits
from engine.analysis.search.query_matching import search
from engine.analysis.search.query_parser import as_query
from engine.analysis.trends.usage_change import (
    FEWEST_HITS,
    FEWEST_UNITS,
    SHUFFLES,
    WINDOW,
    Usage,
    use_by_period,
)
from engine.text.structure import Column
from ui.features.trends.figures import category_height, distance_bars, distance_line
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
from ui.widgets.concordance.kwic_table import Look
from ui.widgets.concordance.text_lines import extent, show_lines
from ui.widgets.controls import column_picker, search_filters, shuffle_options, word_list_menu
from ui.widgets.controls.word_picker import chosen, row_selection, word_box


def show(current: View) -> None:
    corpus = current.corpus()
    row = st.container(horizontal=True, vertical_alignment="bottom")
    with row:
        typed = word_list_menu.term_box(as_query(current.suggestions().word), corpus, width=260)
    query = word_list_menu.query_of(typed, corpus)
    name = str(query)
    dated = choose_periods(current, row)
    periods = as_evidence(current, dated, row)
    speakers = shuffle_options.choose_speakers(column_picker.own(current), periods, row)
    hidden = shuffle_options.names_switch(row)
    alone = current.text_alone()
    vectors = alone.vectors()
    found = tasks.job(
        "Comparing the periods", use_by_period, corpus, vectors, query, periods, speakers, hidden
    )
    table, labels = found.table, list(found.table.index)
    opening = labels[found.turn]
    marked = labels.index(chosen("span", labels, opening))
    if periods.ordered:
        findings.say(_verdict(found, name, periods))
        figure, height, axis = distance_line(table, marked), 250, "x"
        title = f"How far the contexts of “{name}” are from those {during(labels[0], periods)}"
    else:
        findings.say(_verdict_on_groups(found, name, periods))
        figure, height, axis = distance_bars(table, marked), category_height(len(table)), "y"
        title = f"How far the contexts of “{name}” in each {periods.name} are from all the others"
    charts.show(figure, title, "moved", height, lambda point: url.put(span=labels[point[axis]]))
    selection = row_selection("span", labels, opening)
    tables.show(_readable(table), "company", {"p": "%.2g"}, rows=13, **selection)
    hits, span = tasks.cached(search, corpus, query), table.iloc[marked]
    first, last = span["first"], span["last"]
    hits = tasks.cached(filter_hits, hits, periods, periods.labels[first], periods.labels[last])
    with st.container(horizontal=True, vertical_alignment="center"):
        word_box("Lines in", "span", labels, opening, label_visibility="collapsed", width=320)
        where = escaping.md(during(span.name, periods))
        findings.say(f"{escaping.word(name)} has {extent(hits)} **{where}**.")
    typical = np.searchsorted(hits.positions, span["typical"])
    show_lines(
        hits.take(np.r_[typical, np.setdiff1d(np.arange(len(hits)), typical)]),
        "span",
        {"q": typed} | search_filters.between(periods, first, last),
        Look(given_order="Most typical first"),
    )
    say_what_is_left_out(current, dated)
    noun, rare = "period", f"Periods are joined until they have {FEWEST_HITS} hits."
    if not periods.ordered:
        noun = "group"
        rare = (
            f"A group needs {FEWEST_HITS} hits in {FEWEST_UNITS} {found.unit}, or it is left out."
        )
    shuffled = shuffle_options.shuffled(found.unit, speakers.name if speakers else None)
    findings.note(
        f"A {noun}'s vector is the mean vector of the words within {WINDOW} of each hit, under "
        f"{alone.model_name}, from this text alone; the distance is 1 minus the cosine. {rare} "
        f"A typical line is near its own {noun}'s vector and far from that of the rest. The test "
        f"shuffles {shuffled} between the "
        f"{noun}s, {SHUFFLES} times. It rules out chance, not a difference of topic or style: read "
        "the lines before you call it one of meaning."
    )


def _verdict_on_groups(found: Usage, query: str, groups: Column) -> str:
    table, name = found.table, escaping.word(groups.name)
    significant = table.index[table["p_value"] <= 0.05]
    clearest = (
        f"**{escaping.md(table.index[found.turn])}** stands out most, with a distance of "
        f"{found.distance:.2f} from the others, where shuffles give {found.expected:.2f} "
        f"(p = {found.p_value:.2g})."
    )
    if significant.empty:
        use = f"the use of {escaping.word(query)} by {name}"
        return f"A difference in {use} is **not established**. {clearest}"
    return (
        f"The use of {escaping.word(query)} **differs** by {name}, in {len(significant):,} of "
        f"{len(table):,} groups. {clearest}"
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
    if "p_value" in table:
        return pd.DataFrame(columns | {"p": table["p_value"]}).reset_index(names="Group")
    return pd.DataFrame(columns).reset_index(names="Period")
