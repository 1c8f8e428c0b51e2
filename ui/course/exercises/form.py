"""The form for one exercise: its questions, its marks and a link to the relevant page."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import streamlit as st

from engine.samples import samples
from ui.course.exercises import roster, saved_answers, topics
from ui.course.exercises.attempts import Work
from ui.course.exercises.marking import Choice, Exercise, Given, Number, Part
from ui.course.exercises.number_parser import possible_values
from ui.frame import url
from ui.widgets import custom_component

_ANSWER_CHARACTERS = 60


@dataclass(frozen=True)
class Form:
    """An exercise's inputs. An `st.form` would not save what is typed until it is submitted."""

    name: str
    seed: str

    @property
    def exercise(self) -> Exercise:
        return topics.exercise(self.name, self.seed)

    def draw(self, done: Work) -> bool:
        """Returns whether the answers in view were checked and are right."""
        exercise = self.exercise
        if exercise.needs_app:
            title = samples()[exercise.link.corpus].title
            st.markdown(f"Open the sample **{title}** with the link below. {exercise.prompt}")
            self._help_link()
        else:
            st.markdown(exercise.prompt)
        boxes = [n for n, part in enumerate(exercise.parts) if not isinstance(part, Choice)]
        per_row = len(boxes) if len(boxes) <= 4 else 3
        places: dict[int, Any] = {}
        for first in range(0, len(boxes), per_row or 1):
            places |= dict(zip(boxes[first:], st.columns(max(2, per_row)), strict=False))
        for number, part in enumerate(exercise.parts):
            with places.get(number) or st.container():
                _ask(part, done.given(number), self._key(number), self.keep)
                if (mark := done.mark_of(number)) is not None:
                    _mark(part, mark, done.given(number))
        marks = done.marks()
        is_right = marks is not None and all(marks)
        # One place for both verdicts, so that the buttons below keep their identity.
        with st.container(horizontal=True, vertical_alignment="center"):
            if is_right:
                st.success(f"Right. {exercise.moral}", icon=":material/check_circle:")
            elif marks:
                st.markdown(f"**Not yet:** {sum(marks)} of {len(marks)} right.", width="content")
                self._help_link()
                st.caption("Your answers stay here while you look.", width="content")
        return is_right

    def keep(self, and_check: bool = False) -> None:
        """Save the answers. Callbacks run in no fixed order, so each call reads all the boxes."""
        done, parts = saved_answers.load(self.name, self.seed), self.exercise.parts
        done.draft = tuple(
            _typed(part, self._key(number), done.given(number)) for number, part in enumerate(parts)
        )
        recorded = roster.recorded_work(self.name, self.seed)
        recorded.draft = done.draft
        if and_check:
            done.check(self.exercise)
            recorded.check(self.exercise)
        saved_answers.save(self.name, self.seed, done)
        roster.record_work(self.name, self.seed, recorded)
        roster.record_name(saved_answers.student())

    def _key(self, number: int) -> str:
        return f"answer {self.seed} {self.name} {number}{st.session_state.get('cleared', '')}"

    def _help_link(self) -> None:
        link = self.exercise.link
        params = {**link.params, "seed": self.seed, "exercise": self.name}
        url.sample_link(link.page, link.label, link.corpus, **params)


def mount_script(name: str) -> None:
    """Load the script that checks on Enter and scrolls to a new exercise."""
    custom_component.mount(__file__, "exercise script", name)


def empty_the_boxes() -> None:
    """Clear the answer boxes by giving them new keys."""
    st.session_state.cleared = st.session_state.get("cleared", "") + "'"


def _ask(part: Part, given: Given, key: str, changed: Callable[[], None]) -> None:
    if not isinstance(part, Choice):
        has_margin = isinstance(part, Number) and part.margin
        st.text_input(
            f"{part.ask} :gray[(±{has_margin})]" if has_margin else part.ask,
            given if isinstance(given, str) else "",
            key=key,
            autocomplete="off",
            on_change=changed,
        )
    elif part.several:
        st.markdown(part.ask)
        for option in part.options:
            st.checkbox(option, option in given, f"{key} {option}", on_change=changed)
    else:
        index = part.options.index(given) if given in part.options else None
        st.radio(part.ask, part.options, index, key=key, on_change=changed)


def _typed(part: Part, key: str, before: Given) -> Given:
    state = st.session_state
    if isinstance(part, Choice) and part.several:
        return tuple(o for o in sorted(part.options) if state.get(f"{key} {o}", o in before)) or ""
    if isinstance(part, Choice):
        return state.get(key, before) or ""
    return state[key].strip()[:_ANSWER_CHARACTERS] if key in state else before


def _mark(part: Part, is_right: bool, given: Given) -> None:
    if is_right:
        st.markdown(":green[:material/check: Right]")
    elif not given:
        st.markdown(f":orange[:material/lightbulb: No answer yet.] {part.hint}")
    elif isinstance(part, Number) and not possible_values(str(given)):
        st.markdown(":orange[:material/edit: Not a number.] Write it like 2.5, 2,5 or 5/2.")
    else:
        st.markdown(f":orange[:material/lightbulb: Not right.] {part.hint}")
