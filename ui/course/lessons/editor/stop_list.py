"""The list of a lesson's stops, in which they are reordered, duplicated and deleted."""

from dataclasses import replace
from functools import partial

import streamlit as st

from engine.errors import InputError
from ui.course.lessons import lesson_markdown, saved_lessons
from ui.course.lessons.editor import stop_editor, text_boxes
from ui.course.lessons.lesson_file import STOP_PAGES, Lesson, Stop, is_language, new_id
from ui.frame import escaping, url, view
from ui.widgets import confirmation


def show(lesson: Lesson) -> None:
    is_own = lesson.id in saved_lessons.every()
    if is_own:
        _title_and_language(lesson)
    st.caption(
        "To add a stop, open any view and press **Add to my lesson** in the sidebar."
        if is_own
        else "To change this lesson, copy it. To start your own, open any view and press "
        "**Add to my lesson** in the sidebar."
    )
    for stop in lesson.stops:
        with st.container(border=True, key=f"listed {stop.id}", gap="xsmall"):
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                title = f"**{lesson.number(stop)}\\. {escaping.md(stop.title) or 'Untitled'}**"
                st.markdown(f"{title}  \n:gray[{_summary(stop)}]", width="stretch")
                if is_own:
                    _actions(lesson, stop)
            with lesson_markdown.container(stop.text, f"listed text {stop.id}"):
                st.markdown(lesson_markdown.safe(stop.text))
            stop_editor.reminders(lesson, stop)
            if is_own:
                _faults(stop)


def _title_and_language(lesson: Lesson) -> None:
    change = partial(saved_lessons.change, lesson.id)

    def set_language(typed: str) -> None:
        if is_language(typed.strip()):
            change(partial(replace, language=typed.strip()))

    with st.container(horizontal=True):
        text_boxes.line(
            "Title",
            f"name {lesson.id}",
            lesson.title,
            lambda new: change(partial(replace, title=new)),
        )
        text_boxes.line(
            f"Language of your text: {lesson.language}",
            f"language {lesson.id}",
            lesson.language,
            set_language,
            help="A code such as en, es or pt-BR. Screen readers pronounce the lesson by it.",
            width=220,
        )


def corpus_title(stop: Stop) -> str | None:
    """Return None if the stop's corpus is not on this server."""
    try:
        return view.of_source(stop.corpus).title
    except InputError:
        return None


def _summary(stop: Stop) -> str:
    parts = [STOP_PAGES[stop.page], corpus_title(stop) or "no corpus"]
    if "where" in stop.params:
        parts.append("a selection")
    if count := len(stop.questions):
        parts.append(f"{count} questions" if count > 1 else "1 question")
    if stop.control:
        parts.append(f"control: {stop.control.label}")
    return escaping.md(" · ".join(parts))


def _faults(stop: Stop) -> None:
    if corpus_title(stop) is None:
        st.markdown(":red[Its corpus is gone.] Press Edit, and choose another in the sidebar.")
    for number, question in enumerate(stop.questions, 1):
        if fault := question.fault():
            st.markdown(f":orange[Students do not see question {number} yet: {fault[1]}.]")


def _actions(lesson: Lesson, stop: Stop) -> None:
    change, number = partial(saved_lessons.change, lesson.id), lesson.number(stop)
    address = stop_editor.address(lesson, stop)
    if corpus_title(stop) is None:
        address = {"editing": lesson.link(stop), "show": stop.params.get("show", "")}
    st.page_link(
        url.page_file(stop.page), label="Edit", icon=":material/edit:", query_params=address
    )
    for label, step in (("Up", -1), ("Down", 1)):
        st.button(
            label,
            f"{label} {stop.id}",
            on_click=change,
            args=(partial(_moved, stop_id=stop.id, index=number - 1 + step),),
            disabled=not 1 <= number + step <= len(lesson.stops),
        )
    duplicate = partial(_duplicated, stop_id=stop.id)
    st.button(
        "Duplicate", f"twin {stop.id} {len(lesson.stops)}", on_click=change, args=(duplicate,)
    )
    confirmation.confirm_button(
        "Delete",
        "This deletes the stop with its text and questions. It cannot be undone.",
        "Delete for good",
        f"stop {stop.id}",
        lambda: change(lambda now: replace(now, stops=_without(now, stop.id))),
    )


def _without(lesson: Lesson, stop_id: str) -> tuple[Stop, ...]:
    return tuple(stop for stop in lesson.stops if stop.id != stop_id)


def _moved(lesson: Lesson, stop_id: str, index: int) -> Lesson:
    stop, others = lesson.find(stop_id), _without(lesson, stop_id)
    return replace(lesson, stops=(*others[:index], stop, *others[index:])) if stop else lesson


def _duplicated(lesson: Lesson, stop_id: str) -> Lesson:
    if (stop := lesson.find(stop_id)) is None:
        return lesson
    questions = tuple(replace(question, id=new_id()) for question in stop.questions)
    copy, after = replace(stop, id=new_id(), questions=questions), lesson.number(stop)
    return replace(lesson, stops=(*lesson.stops[:after], copy, *lesson.stops[after:]))
