"""How the text was split into tokens, and which of them a window counts."""

import html
from dataclasses import replace
from typing import Any

import streamlit as st

from engine.analysis.overview.word_frequencies import Preview, min_count_coverage, segment_tokens
from engine.limits import MAX_WINDOW
from ui.frame import escaping, findings, url
from ui.frame.view import View
from ui.runtime import tasks
from ui.widgets import charts
from ui.widgets.concordance.text_lines import pluralise

_SHOWN = 3
_WEIGHTINGS = {"flat": "Flat", "harmonic": "1 / distance", "linear": "Linear"}
_WEIGHTING_NOTES = {
    "flat": "Each word in it adds 1 to the count of the pair.",
    "harmonic": "A word at distance d adds 1/d to the count of the pair.",
    "linear": "The further away a word is, the less it adds to the count, in equal steps.",
}
_STYLE = f"""<style>
.tokens {{ display: flex; flex-wrap: wrap; gap: 0.3rem; }}
.tokens div {{ text-align: center; overflow-wrap: anywhere; }}
.tokens span {{ display: block; padding: 0 0.4rem; border: 1px solid {charts.FAINT};
    border-radius: 0.3rem; }}
.tokens .centre {{ border: 1px solid {charts.ORANGE}; background: {charts.ORANGE}55;
    font-weight: bold; }}
.tokens .near {{ border-color: {charts.BLUE}; background: {charts.BLUE}33; }}
.tokens .rare {{ text-decoration: line-through; border-style: dashed; opacity: 0.7; }}
</style>"""


def show(current: View) -> None:
    _controls(current)
    corpus, counting = current.corpus(), current.counting
    size, share = tasks.cached(min_count_coverage, corpus, counting.min_count)
    reach = pluralise(counting.window, "token")
    findings.say(
        f"The **window** (blue) covers {reach} on each side of a word (orange), and "
        f"moves along the whole text. {_WEIGHTING_NOTES[counting.weighting]} Words that occur "
        f"less often than the **minimum count** are crossed out first. That leaves {size:,} of "
        f"{len(corpus.words):,} words, and {share:.1%} of the tokens."
    )
    examples = st.container()
    segments = len(corpus.segment_bounds) - 1
    with st.container(horizontal=True, vertical_alignment="bottom"):
        first = 1
        if segments > _SHOWN:
            key = f"segment {current.source}"
            first = st.number_input("Start at segment", 1, segments, key=key, width=200)
        findings.note(
            "A window stops at the end of a segment (a line, paragraph or sentence). This text "
            f"has {segments:,}."
        )
    for segment in range(first - 1, min(segments, first - 1 + _SHOWN)):
        shown = tasks.cached(segment_tokens, corpus, segment, counting.min_count)
        with examples.container(border=True, gap="xsmall"):
            written = f"“{shown.written}{' …' if shown.cut else ''}” ({shown.document})"
            findings.note(escaping.md(written))
            st.html(_STYLE + _chips(shown, *shown.window(counting)))


def _controls(current: View) -> None:
    now, own = current.counting, current.settings.counting is not None

    def showing(field: str) -> dict[str, Any]:
        def change(value: Any) -> None:
            settings = replace(current.settings, **{field: value}) if own else None
            current.using(settings, replace(current.recipe.counting, **{field: value})).select()

        return url.showing(f"counting {field}", getattr(now, field), change)

    with st.container(horizontal=True, gap="medium"):
        st.number_input("Window", 1, MAX_WINDOW, width=160, **showing("window"))
        st.segmented_control(
            "Weighting",
            list(_WEIGHTINGS),
            format_func=_WEIGHTINGS.__getitem__,
            required=True,
            disabled=own,
            help=f"{current.model_name} always weights in this way." if own else None,
            **showing("weighting"),
        )
        st.number_input("Minimum count", 1, 10**9, width=160, **showing("min_count"))


def _chips(shown: Preview, centre: int | None, weights: list[float]) -> str:
    chips = []
    for place, (word, weight) in enumerate(zip(shown.words, weights, strict=True)):
        kind = "centre" if place == centre else "near" if weight else ""
        kind = kind if shown.counted[place] else "rare"
        added = f"<small>+{weight:.2g}</small>" if weight else ""
        chips.append(f'<div><span class="{kind}">{html.escape(word)}</span>{added}</div>')
    return f'<div class="tokens">{"".join(chips)}</div>'
