"""The words that rise and fall most, and the trend of the one that is chosen."""

from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from engine.analysis.search.query_matching import search
from engine.analysis.search.query_parser import as_query
from engine.analysis.trends.period_rates import trend
from engine.analysis.trends.trending_words import (
    MIN_COUNT,
    SHUFFLES,
    rising_and_falling,
    spellings_together,
)
from ui.features.trends import rate_chart
from ui.features.trends.period_controls import (
    as_evidence,
    choose_periods,
    during,
    say_what_is_left_out,
)
from ui.features.trends.rate_chart import Series
from ui.frame import escaping, findings, sections, url
from ui.frame.view import View
from ui.runtime import tasks
from ui.widgets import tables
from ui.widgets.controls import column_picker, shuffle_options, significance_rule
from ui.widgets.controls.word_picker import chosen

_SHAPES = {"all": "All", "rise": "Rising", "fall": "Falling", "peak": "One peak"}
_IN_A_ROW: dict[str, Any] = {"horizontal": True, "label_visibility": "collapsed"}
_BEFORE, _AFTER = "Before (per 10,000)", "After (per 10,000)"
_VERBS = {"rise": "rises", "fall": "falls", "peak": "peaks"}


def show(current: View) -> None:
    corpus = current.corpus()
    row = st.container(horizontal=True, vertical_alignment="bottom")
    dated = choose_periods(current, row, ordered=True)
    options = row.popover("Options")
    with options:
        rule = significance_rule.rule_box()
    with sections.tab_row():
        shape = url.choice("Words", "shape", _SHAPES, st.radio, **_IN_A_ROW)
    periods = as_evidence(current, dated, options)
    speakers = shuffle_options.choose_speakers(column_picker.own(current), periods, options)
    hidden = shuffle_options.names_switch(options)
    found = tasks.job(
        "Finding the words that change", rising_and_falling, corpus, periods, rule, speakers, hidden
    )
    findings.say(
        f"**{found.findings:,} of {len(found.table):,} words** change significantly in frequency "
        f"by {escaping.word(periods.name)} (permutation test). "
        f"{significance_rule.milder_hint(found.table)}"
    )
    table = found.table if shape == "all" else found.table[found.table["shape"] == shape]
    if table.empty:
        findings.say("No word changes in this way.")
        return
    words = list(table.index)
    word = chosen("mover", words)
    tables.show(
        _readable(table),
        "rising-and-falling",
        significance_rule.FORMATS | {_BEFORE: "%.1f", _AFTER: "%.1f"},
        rows=5,
        ticked=words.index(word),
        on_tick=lambda ticked: url.put(mover=words[ticked], point=None),
    )
    query, change = as_query(word), table.loc[word]
    if any(found.table["hyphenated"]):
        corpus = tasks.cached(spellings_together, corpus)
    rates = tasks.cached(trend, corpus, query, periods)
    any_spelling = " | ".join([query, *change.hyphenated.split()])
    series = {word: Series(rates, any_spelling, partial(tasks.cached, search, corpus, query))}
    title = (
        f"“{word}” {_VERBS[change['shape']]} {during(change.period, periods)}, from "
        f"{change.rate_before:,.1f} to {change.rate_after:,.1f} per 10,000 tokens"
    )
    if not change.beats_control:
        title += f": {significance_rule.NOT_SIGNIFICANT}"
    turn = None if change["shape"] == "peak" else change.step
    rate_chart.draw(series, periods, title, turn=turn)
    if change.hyphenated:
        findings.note(f"This includes the spelling {escaping.word(change.hyphenated)}.")
    rate_chart.lines(series, periods)
    say_what_is_left_out(current, dated)
    shuffled = shuffle_options.shuffled(found.unit, speakers.name if speakers else None)
    findings.note(
        "For a peak, “Before” is the rate outside the peak, and “After” is the rate in it.",
        more=f"Each word that occurs {MIN_COUNT} times or more is tested for its clearest rise or "
        "fall, and for its clearest peak. Spellings with and without a hyphen count together, and "
        f"numbers are left out. The test shuffles {shuffled} between the periods, {SHUFFLES} "
        f"times. {significance_rule.explained()} {significance_rule.P_AND_Q}",
    )


def _readable(table: pd.DataFrame) -> pd.DataFrame:
    columns = {
        "Change": table["shape"],
        "When": table["period"],
        _BEFORE: table["rate_before"],
        _AFTER: table["rate_after"],
        "Count": table["count"],
        **significance_rule.columns(table),
    }
    return pd.DataFrame(columns).reset_index(names="Word")
