"""The rates of some queries, or the shares of some themes."""

import json
import re
from functools import partial

import pandas as pd
import streamlit as st

from engine.analysis.overview.general_keyness import key_words
from engine.analysis.search.hit_distribution import filter_hits
from engine.analysis.search.query_matching import Hits, search
from engine.analysis.search.query_parser import as_query
from engine.analysis.trends.period_rates import share_trend, trend
from engine.text.corpus import Corpus
from engine.text.structure import Column
from ui.features.trends import group_rates, rate_chart
from ui.features.trends.period_controls import choose_periods, during, say_what_is_left_out
from ui.features.trends.rate_chart import Series
from ui.frame import escaping, findings, saved_word_lists, sections, url
from ui.frame.error_boundary import guard
from ui.frame.view import View
from ui.runtime import tasks
from ui.runtime.streamlit_internals import Container
from ui.widgets import charts
from ui.widgets.controls import theme_selection, word_list_menu
from ui.widgets.controls.word_picker import chosen

MAX_SERIES = len(charts.SERIES)
_THEME_WORDS = 5
_PHONE_PIXELS = 340  # the box for queries then has a row to itself
_OPENING_THEMES = "1 2 3"


def show(current: View) -> None:
    follows = "Themes" if url.get("theme") else "Words"
    showing = url.showing(
        "url_follow",
        follows,
        lambda new: url.put(theme=_OPENING_THEMES if new == "Themes" else None),
    )
    current.corpus()
    sections.tab_row().radio(
        "Follow", ["Words", "Themes"], horizontal=True, label_visibility="collapsed", **showing
    )
    row = st.container(horizontal=True, vertical_alignment="bottom")
    asking = row.container(width=_PHONE_PIXELS if charts.on_phone() else "stretch")
    periods = choose_periods(current, row)
    groups = group_rates.choose_groups(current, periods, row)
    if follows == "Themes":
        series, scale = _themes(current, periods, asking), "% of the text"
    else:
        series, scale = _queries(current, periods, asking), rate_chart.PER_TOKENS
    if not series:
        return
    if groups:
        table = group_rates.show(current, series, periods, groups, scale)
    else:
        table = pd.concat({name: each.table for name, each in series.items()})
        rate_chart.draw(series, periods, _finding(series, periods, scale), scale)
        rate_chart.lines(series, periods)
    if len(periods.labels) == 1:
        findings.note("All the text is in one period, so there is no change to see.")
    say_what_is_left_out(current, periods)
    rate_chart.method_and_table(table, periods, scale)
    counted = {"counted": json.dumps([each.query for each in series.values()]), "shares": None}
    if follows == "Themes":
        counted = {"counted": "[]", "shares": "yes"}
    url.link("saved", "Get these counts for each document", show="documents", **counted)


def _queries(current: View, periods: Column, asking: Container) -> dict[str, Series]:
    corpus = current.corpus()
    typed, searched = url.get("queries").strip(), url.get("q").strip()
    if not typed or (searched and searched not in _split_queries(typed)):
        typed = searched or _opening_queries(current)
    # The first query goes with the user to Search, and one typed there comes back.
    showing = saved_word_lists.showing(
        "url_queries",
        typed,
        lambda new: url.put(queries=new, q=next(iter(_split_queries(new)), None)),
    )
    queries = _split_queries(typed)
    kept = queries if url.get("queries") or searched else []
    asking.text_input(
        "Words or phrases, separated by commas",
        help="As on Search: `mr darcy`, `marri*`, `ship|boat`.",
        **showing,
    )
    with sections.tab_row():
        word_list_menu.show(lambda text: url.put(queries=", ".join([text, *kept]), q=text))
        if queries and not any(map(saved_word_lists.is_reference, queries)):
            url.link("search", "Make a word list", show="lists", q=queries[0])
    if len(queries) > MAX_SERIES:
        st.warning(f"The chart can show {MAX_SERIES} searches, so the others are left out.")
    series = {}
    for text in queries[:MAX_SERIES] or [typed]:
        with guard():
            query = word_list_menu.query_of(text, corpus)
            label = text if query == text else f"{query} (word list)"
            rates = partial(tasks.cached, trend, corpus, query, periods)
            table = rates()
            if table["hits"].any():
                hits = partial(tasks.cached, search, corpus, query)
                series[label] = Series(table, text, hits, escaping.word(label), by_group=rates)
            else:
                name = escaping.word(periods.name)
                findings.say(f"{escaping.word(label)} has no hits in any {name}.")
    return series


def _split_queries(typed: str) -> list[str]:
    """Split the queries at commas, except for commas inside numbers."""
    queries = map(str.strip, re.split(r"(?<!\d),|,(?!\d)", typed))
    return list(dict.fromkeys(filter(None, queries)))


def _opening_queries(current: View) -> str:
    if word := url.get("word").strip():
        return word
    if current.sample:
        words = list(current.sample.suggestions.pair)
    else:
        corpus = current.corpus()
        words = list(tasks.cached(key_words, corpus).index[:3]) or [corpus.words[0]]
    return ", ".join(map(as_query, words))


def _themes(current: View, periods: Column, asking: Container) -> dict[str, Series]:
    corpus, column = current.corpus(), theme_selection.theme_column(current)
    labels, words = list(column.labels), theme_selection.chosen_themes(current).words
    numbers = {str(number): label for number, label in enumerate(labels, 1)}
    asked = [n for n in dict.fromkeys(url.get("theme").split()) if n in numbers][:MAX_SERIES]
    asking.multiselect(
        "Themes",
        list(numbers),
        format_func=numbers.__getitem__,
        max_selections=MAX_SERIES,
        **url.showing("url_theme", asked, lambda new: url.put(theme=" ".join(new) or "none")),
    )
    if not asked:
        st.info("Choose a theme.")
    series = {}
    for theme in (int(number) - 1 for number in asked):
        rates = partial(tasks.cached, share_trend, corpus, column, labels[theme], periods)
        query = "|".join(map(as_query, words[theme][:_THEME_WORDS]))
        hits = partial(_within, corpus, query, column, labels[theme])
        description = f"In this theme's passages, {escaping.word(query)}"
        series[labels[theme]] = Series(rates(), query, hits, description, rates)
    return series


def _within(corpus: Corpus, query: str, column: Column, label: str) -> Hits:
    return tasks.cached(filter_hits, tasks.cached(search, corpus, query), column, label)


def _finding(series: dict[str, Series], periods: Column, scale: str) -> str:
    name = chosen("series", list(series))
    table = series[name].table
    top = rate_chart.highest(table)
    overall = (table["rate"] * table["tokens"]).sum() / table["tokens"].sum()
    figures = f"{top.rate:.1f}%, against {overall:.1f}%"
    if scale == rate_chart.PER_TOKENS:
        figures = f"{top.rate:,.1f} per 10,000 tokens (words), against {overall:,.1f}"
    sentence = f"“{name}” is highest {during(str(top.name), periods)}: {figures} overall"
    if top.rate < table["rate"].max():
        sentence += " (ignoring periods with little text)"
    if table["low"].max() > table["high"].min():
        return sentence
    return f"{sentence}, but this may be chance (all 95% intervals overlap)"
