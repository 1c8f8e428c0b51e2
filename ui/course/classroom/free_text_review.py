"""The tab on which the host reads what students typed, and shows or hides it."""

from collections import Counter
from typing import NamedTuple

import streamlit as st

from engine.storage.item_store import digest
from ui.course.classroom import answer_tally, class_controls, free_text, lesson_tally
from ui.course.exercises import roster, topics
from ui.frame import escaping, url
from ui.frame.view import View
from ui.runtime.server_state import serves_class

_PAGE = 20
_STATES = {"new": None, "shown": True, "hidden": False}


class Typed(NamedTuple):
    title: str
    answers: list[tuple[str, int]]  # with the number of students


def show(_current: View) -> None:
    st.markdown("What students type stays off the other tabs until you show it here.")
    if not (found := _typed()):
        st.info("Nobody has typed anything but numbers so far.")
        return
    if serves_class() and not st.toggle("This screen is not projected now", key="is private"):
        st.caption("Freeze the projector first, or open the private link on your phone.")
        return
    titles = {place: typed.title for place, typed in found.items()}
    place = url.choice("Question", "typed", titles, st.selectbox)
    with st.container(horizontal=True, vertical_alignment="center"):
        labels = {name: name.title() for name in _STATES}
        state = _STATES[url.choice("List", "list", labels, label_visibility="collapsed")]
        st.button("Look for new ones", type="tertiary", icon=":material/refresh:")
    listed = [
        entry for entry in found[place].answers if free_text.decision(place, entry[0]) is state
    ]
    _list(place, listed, state)


def _list(place: str, listed: list[tuple[str, int]], state: bool | None) -> None:
    if not listed:
        st.caption("There are none.")
        return
    first = 0
    if len(listed) > _PAGE:
        pages = -(-len(listed) // _PAGE)
        first = _PAGE * (st.number_input("Page", 1, pages, width=160) - 1)
    chosen = [
        text
        for text, count in listed[first : first + _PAGE]
        if st.checkbox(f"**{count:,} ×** {escaping.md(text)}", key=digest(f"{place}{state}{text}"))
    ]
    with st.container(horizontal=True):
        for label, is_shown in (("Show the ticked", True), ("Hide the ticked", False)):
            if state is not is_shown:
                arguments = (place, chosen, is_shown)
                st.button(
                    label, label, on_click=free_text.decide, args=arguments, disabled=not chosen
                )


def _typed() -> dict[str, Typed]:
    """Return the answers that need a review, by the place under which `free_text` knows them."""
    students, found = roster.students(), {}
    for lesson in class_controls.lessons().values():
        for id, title in lesson_tally.titles(lesson).items():
            question = lesson.questions[id]
            answers = lesson_tally.tally(students, lesson.id, question).answers
            typed = [entry for entry in answers if free_text.needs_review(question.part, entry[0])]
            found[f"{lesson.id}.{id}"] = Typed(f"{lesson.title}: {title}", typed)
    for name, title in topics.TITLES.items():
        counts: Counter[str] = Counter()
        for made, count in answer_tally.tally(students, name).mistakes:
            if free_text.needs_review(
                topics.exercise(name, made.seed).parts[made.part], made.answer
            ):
                counts[made.answer] += count
        found[name] = Typed(f"Exercise {title}", counts.most_common())
    seeds = Counter(
        seed for s in students for seed in s.sheets if not free_text.is_plain_seed(seed)
    )
    found[free_text.VERSION] = Typed("Names of versions of the exercises", seeds.most_common())
    return {place: typed for place, typed in found.items() if typed.answers}
