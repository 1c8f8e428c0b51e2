"""The controls that choose the column and the periods of a trend."""

import streamlit as st

from engine.analysis.trends.period_rates import MAX_GROUPS
from engine.analysis.trends.timeline import in_order, left_out, usual_timeline
from engine.text.structure import Column, in_periods
from engine.text.structure.duplicates import count_copies, without_repeats
from engine.text.structure.periods import fitting_periods, usual_period, usual_width
from ui.frame import escaping, findings, url
from ui.frame.view import View
from ui.runtime import tasks
from ui.runtime.streamlit_internals import Container
from ui.widgets.controls import column_picker, duplicates_switch

_SLICES = (2, 3, 5, 10, 20, 50, 100)
_MOST_STEPS = 1000
_OF_A_TIMELINE = ("period", "point")


def choose_periods(current: View, row: Container, ordered: bool = False) -> Column:
    """Draw the controls in `row`. Unless `ordered`, categories and themes can be chosen too."""
    names = _offered(current, ordered)
    asked = url.get("over")
    name = asked if asked in names else usual_timeline(column_picker.own(current))
    showing = url.showing(
        "url_over", name, lambda new: url.put(over=new, **dict.fromkeys(_OF_A_TIMELINE))
    )
    row.selectbox("Over", list(dict.fromkeys([*names, name])), width=190, **showing)
    column = column_picker.get(current, name)
    column_picker.ask_day_first(current, column)
    with row:
        if name == "slice" and column.kind == "sequence":
            slices = _period("Equal slices", list(map(str, _SLICES)), "10")
            return column_picker.get(current, name, int(slices))
        if column.kind == "date":
            usual = tasks.cached(usual_period, column)
            period = _period("Period", fitting_periods(column), usual)
            return tasks.cached(in_periods, column, period)
        if column.kind == "number" and tasks.cached(in_periods, column).period:
            width = usual_width(column)
            widths = [f"{width * times:g}" for times in (1, 2, 5, 10)]
            step = _period("In steps of", widths, widths[0])
            return tasks.cached(in_periods, column, float(step))
    return tasks.cached(in_order, column) if column.kind == "category" else column


def as_evidence(current: View, periods: Column, row: Container) -> Column:
    """The periods without repeated documents, unless the visitor wants those counted."""
    corpus = current.corpus()
    if not (copies := tasks.cached(count_copies, corpus, periods)):
        return periods
    duplicates_switch.switch(row)
    findings.note(duplicates_switch.explained(copies, "period"))
    if duplicates_switch.counts_once():
        return tasks.cached(without_repeats, corpus, periods)
    return periods


def during(label: str, periods: Column) -> str:
    """A period in a sentence: "on 2015-02-20", "in Chapter 3", "at rating 5"."""
    if periods.kind == "number":
        return f"at {periods.name} {label}"
    lead = {"hour": "at", "day": "on", "week": "in the", "decade": "in the"}
    return f"{lead.get(periods.period, 'in')} {label}"


def say_what_is_left_out(current: View, periods: Column) -> None:
    if sentence := tasks.cached(left_out, current.corpus(), periods):
        findings.note(escaping.md(sentence))
    elif missing := int(periods.bounds[-1] - periods.tokens.sum()):
        share, name = missing / periods.bounds[-1], escaping.word(periods.name)
        findings.note(f"{missing:,} tokens ({share:.1%}) have no {name}, and are left out.")


def _offered(current: View, ordered: bool) -> list[str]:
    own, corpus = column_picker.own(current), current.corpus()

    def fits(name: str, kind: str) -> bool:
        if kind == "category":
            return not ordered and (name not in own or len(own[name].labels) <= MAX_GROUPS)
        if name == "document" and kind == "sequence":
            return len(corpus.document_names) <= _MOST_STEPS
        return kind != "identifier"

    return [name for name, kind in column_picker.offered(current).items() if fits(name, kind)]


def _period(label: str, options: list[str], usual: str) -> str:
    value = url.get("period") if url.get("period") in options else usual
    showing = url.showing("url_period", value, lambda new: url.put(period=new, point=None))
    st.selectbox(label, options, width=130, **showing)
    return value
