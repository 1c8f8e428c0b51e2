"""One subject's rate in each group of documents, and which group takes it up first."""

import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

import pandas as pd
import streamlit as st

from engine.analysis.search.hit_distribution import filter_hits
from engine.analysis.search.query_matching import Hits
from engine.analysis.trends.first_lead import Lead, first_lead
from engine.analysis.trends.period_rates import MAX_GROUPS
from engine.text.structure import Column, in_periods
from ui.features.trends import rate_chart
from ui.features.trends.period_controls import during, say_what_is_left_out
from ui.features.trends.rate_chart import Series
from ui.frame import escaping, findings, url
from ui.frame.view import View
from ui.runtime import tasks
from ui.runtime.streamlit_internals import Container
from ui.widgets import charts
from ui.widgets.controls import column_picker
from ui.widgets.controls.word_picker import word_box

_MOST_NAMED = 4
_FEW_NUMBERS = 12  # a column of numbers, such as a rating, gives groups if it has so few values


def choose_groups(current: View, periods: Column, row: Container) -> Column | None:
    """Draw the box in `row`, if any column gives groups."""
    own, most = column_picker.own(current), {"category": MAX_GROUPS, "number": _FEW_NUMBERS}
    names = [
        name
        for name, column in own.items()
        if name != periods.name
        and column.divides
        and len(column.labels) <= most.get(column.kind, 0)
    ]
    if not names:
        return None
    name = url.get("groups") if url.get("groups") in names else ""
    row.selectbox(
        "Groups",
        ["", *names],
        format_func=lambda option: f"By {option}" if option else "All together",
        width=170,
        **url.showing("url_groups", name, lambda new: url.put(groups=new, shown=None, point=None)),
    )
    return tasks.cached(in_periods, own[name]) if name else None


def show(
    current: View, subjects: Mapping[str, Series], periods: Column, groups: Column, scale: str
) -> pd.DataFrame:
    """Draw one of the subjects for each group. Return the rates of all groups."""
    row = st.container(horizontal=True, vertical_alignment="bottom")
    with row:
        name = next(iter(subjects))
        if len(subjects) > 1:
            name = word_box("Compare the groups on", "subject", list(subjects), width=260)
        subject = subjects[name]
        assert subject.by_group
        table = subject.by_group(groups=groups)
        shown = _shown(table)
    described = subject.description or escaping.word(subject.query)
    series = {
        group: Series(
            table.loc[group],
            subject.query,
            partial(_of_group, subject.hits, groups, group),
            f"{described} in **{escaping.md(group)}**",
            groups=groups,
        )
        for group in shown
    }
    title = f"“{name}” by {periods.name}, for each {groups.name}"
    rate_chart.draw(series, periods, title, scale, groups=table)
    if periods.ordered and periods.kind != "number":
        unit = " per 10,000 tokens" if scale == rate_chart.PER_TOKENS else "%"
        lead = tasks.cached(first_lead, table)
        findings.say(_who_was_first(lead, periods, unit) if lead else _no_order(table, periods))
        if lead:
            findings.note(
                "“Clearly” means that the 95% intervals do not overlap.",
                more="Short periods have wide intervals, so a lead may show late. Try longer ones. "
                "Another group may have raised the subject earlier, but rarely or in other words.",
            )
    rate_chart.lines(series, periods)
    say_what_is_left_out(current, groups)
    return table


def _shown(table: pd.DataFrame) -> list[str]:
    """The groups that get a colour. If there are too many, the visitor chooses."""
    every, most = list(table.index.unique(0)), len(charts.SERIES)
    if len(every) <= most:
        return every
    shown = list(table["hits"].groupby(level=0, sort=False).sum().nlargest(_MOST_NAMED).index)
    with suppress(ValueError, TypeError):
        asked = dict.fromkeys(json.loads(url.get("shown")))
        shown = [group for group in asked if group in every][:most] or shown
    st.multiselect(
        "Groups shown in colour (at first, those with the most hits)",
        every,
        max_selections=most,
        **url.showing("url_shown", shown, lambda new: url.put(shown=json.dumps(new))),
    )
    return shown


def _of_group(find: Callable[[], Hits], groups: Column, group: str) -> Hits:
    return tasks.cached(filter_hits, find(), groups, group)


def _no_order(table: pd.DataFrame, periods: Column) -> str:
    """Say that no group was first, and name the last gap that the chart shows all the same."""
    who = "no group clearly starts using it before half of the others"
    if len(table.index.unique(0)) == 2:
        who = "neither group clearly starts using it before the other"
    verdict = f"**It is unclear who was first**: {who}."
    for _, rows in reversed(list(table.groupby("step"))):
        group, period = top = rows["low"].idxmax()
        if rows["low"].max() > rows["high"].drop([top]).max():
            when = escaping.md(during(period, periods))
            return (
                f"{verdict} The interval of **{escaping.md(group)}** lies above the rest {when}, "
                "but that alone does not show who began."
            )
    return f"{verdict} Longer periods have narrower intervals."


def _who_was_first(lead: Lead, periods: Column, unit: str) -> str:
    def when(label: str | None) -> str:
        return escaping.md(during(label, periods)) if label else "never"

    sentences = [
        f"**{escaping.md(lead.group)}** is the first to be clearly ahead, **{when(lead.period)}**, "
        f"with {lead.rate:,.1f}{unit}."
    ]
    if lead.from_start:
        sentences.append("Its text starts there, so it may have begun earlier.")
    behind = [f"{escaping.md(group)} ({when(label)})" for group, label in lead.behind.items()]
    sentences.append(
        f"The groups behind it, with the time when each came near that rate: {_listed(behind)}."
    )
    if lead.undecided:
        others = _listed([escaping.md(group) for group in lead.undecided])
        sentences.append(f"It is unclear whether it was ahead of {others}.")
    return " ".join(sentences)


def _listed(items: Sequence[str]) -> str:
    more = f" and {len(items) - _MOST_NAMED:,} more" if len(items) > _MOST_NAMED else ""
    return ", ".join(items[:_MOST_NAMED]) + more
