"""One exercise: its questions, the marks, and the way to the view that explains it."""

from functools import partial
from typing import Any

import streamlit as st

from ui.course.exercises.marking import Choice, Exercise, Number, Part, Word, Work, is_blank
from ui.frame import url


def exercise_form(exercise: Exercise, done: Work, key: str, way_back: dict[str, str]) -> bool:
    """Returns whether the answers in view were checked and are right."""
    st.markdown(exercise.prompt)
    link = exercise.link
    if exercise.needs_app:
        url.sample_link(link.page, link.label, link.corpus, **link.params, **way_back)
    marks = done.marks(exercise)
    numbers = range(len(exercise.parts))
    boxes = [n for n in numbers if not isinstance(exercise.parts[n], Choice)]
    per_row = len(boxes) if len(boxes) <= 4 else 3
    places: dict[int, Any] = {}
    for first in boxes[:: per_row or 1]:
        places |= dict(zip(boxes[first:], st.columns(max(2, per_row)), strict=False))
    for number, part in enumerate(exercise.parts):
        with places.get(number) or st.container():
            _ask(part, done.draft, number, f"{key} {number}")
            if (mark := done.mark_of(number)) is not None:
                _mark(part, mark, done.draft.get(number))
    is_right = marks is not None and all(marks)
    if is_right:
        st.success(f"Right. {exercise.moral}", icon=":material/check_circle:")
    elif marks:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f"**Not yet:** {sum(marks)} of {len(marks)} right.", width="content")
            url.sample_link(link.page, link.label, link.corpus, **link.params, **way_back)
            st.caption("Your answers stay here while you look.", width="content")
    return is_right


def _ask(part: Part, draft: dict[int, Any], number: int, key: str) -> None:
    """Widgets forget their values when the page is left, so each writes to the draft."""

    def keep(given: Any) -> None:
        draft[number] = given

    given = draft.get(number)
    if isinstance(part, Number):
        label = f"{part.ask} :gray[(±{part.margin})]" if part.margin else part.ask
        step = part.margin or 1.0
        st.number_input(label, value=None, step=step, format="%g", **url.showing(key, given, keep))
    elif isinstance(part, Word):
        st.text_input(part.ask, **url.showing(key, given or "", keep))
    elif part.several:
        st.markdown(part.ask)
        for option in part.options:
            tick = partial(_tick, draft, number, option)
            st.checkbox(option, **url.showing(f"{key} {option}", option in (given or ()), tick))
    else:
        st.radio(part.ask, part.options, index=None, **url.showing(key, given, keep))


def _tick(draft: dict[int, Any], number: int, option: str, on: bool) -> None:
    others = set(draft.get(number) or ()) - {option}
    draft[number] = sorted(others | {option} if on else others)


def _mark(part: Part, is_right: bool, given: Any) -> None:
    if is_right:
        st.markdown(":green[:material/check: Right]")
    else:
        verdict = "No answer yet." if is_blank(given) else "Not right."
        st.markdown(f":orange[:material/lightbulb: {verdict}] {part.hint}")
