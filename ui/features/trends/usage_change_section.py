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
    options = row.popover("Options")
    periods = as_evidence(current, dated, options)
    speakers = shuffle_options.choose_speakers(column_picker.own(current), periods, options)
    hidden = shuffle_options.names_switch(options)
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
        title = f"How much the words around “{name}” differ from those {during(labels[0], periods)}"
    else:
        findings.say(_verdict_on_groups(found, name, periods))
        figure, height, axis = distance_bars(table, marked), category_height(len(table)), "y"
        title = f"How much the words around “{name}” in each {periods.name} differ from the rest"
    charts.show(figure, title, "moved", height, lambda point: url.put(span=labels[point[axis]]))
    selection = row_selection("span", labels, opening)
    tables.show(_readable(table), "company", {"p": "%.2g"}, rows=13, **selection)
    hits, span = tasks.cached(search, corpus, query), table.iloc[marked]
    first, last = span["first"], span["last"]
    hits = tasks.cached(filter_hits, hits, periods, periods.labels[first], periods.labels[last])
    with st.container(horizontal=True, vertical_alignment="center"):
        word_box("Examples from", "span", labels, opening, label_visibility="collapsed", width=320)
        where = escaping.md(during(span.name, periods))
        findings.say(f"{escaping.word(name)} has {extent(hits, 'hit')} **{where}**.")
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
        "A new topic or style also changes the words nearby, so read examples before you call it "
        "a change of meaning.",
        more=f"A {noun}'s vector is the average vector of the words within {WINDOW} words of each "
        f"hit ({alone.model_name}, trained on this text alone). The distance is 1 minus the cosine "
        f"of two such vectors. {rare} A typical example is close to its own {noun}'s vector and "
        f"far from that of the rest. The permutation test shuffles {shuffled} between the "
        f"{noun}s, {SHUFFLES} times.",
    )


def _verdict_on_groups(found: Usage, query: str, groups: Column) -> str:
    table, name = found.table, escaping.word(groups.name)
    significant = table.index[table["p_value"] <= 0.05]
    clearest = (
        f"**{escaping.md(table.index[found.turn])}** stands out most, with a distance of "
        f"{found.distance:.2f} from the others, against {found.expected:.2f} expected by chance "
        f"(p = {found.p_value:.2g})."
    )
    if significant.empty:
        use = f"The use of {escaping.word(query)}"
        return f"{use} **does not differ significantly** by {name}. {clearest}"
    return (
        f"The use of {escaping.word(query)} **differs significantly** by {name}, in "
        f"{len(significant):,} of {len(table):,} groups. {clearest}"
    )


def _verdict(found: Usage, query: str, periods: Column) -> str:
    start = escaping.md(periods.labels[found.table["first"].iloc[found.turn]])
    where = f"before and after the start of **{start}**"
    if not found.lasting:
        where = f"**{escaping.md(during(found.table.index[found.turn], periods))}** and elsewhere"
    figures = (
        f"distance is {found.distance:.2f}, against {found.expected:.2f} expected by chance "
        f"(p = {found.p_value:.2g})"
    )
    if found.p_value <= 0.05:
        return (
            f"The use of {escaping.word(query)} **differs significantly** {where}. The {figures}."
        )
    return (
        f"The use of {escaping.word(query)} **does not change significantly**. It differs most "
        f"{where}, where the {figures}."
    )


def _readable(table: pd.DataFrame) -> pd.DataFrame:
    columns = {
        "Hits": table["hits"],
        "Distance": table["distance"],
        "Typical words nearby": table["company"].map(", ".join),
        "Words similar to this use": table["nearest"].map(", ".join),
        "Distance by chance": table["expected"],
    }
    if "p_value" in table:
        return pd.DataFrame(columns | {"p": table["p_value"]}).reset_index(names="Group")
    return pd.DataFrame(columns).reset_index(names="Period")
