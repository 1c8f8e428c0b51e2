"""“Add to my lesson”, and the editor of one stop, which opens above the stop's own view."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import streamlit as st

from engine.errors import InputError
from ui.course.lessons import lesson_markdown, saved_lessons
from ui.course.lessons.editor import control_editor, question_editor, text_boxes
from ui.course.lessons.editor.question_editor import KIND_LABELS
from ui.course.lessons.lesson_bundle import upload_ids
from ui.course.lessons.lesson_file import MAX_QUESTIONS, STOP_PAGES, Lesson, Question, Stop, new_id
from ui.frame import escaping, findings, url
from ui.frame.error_boundary import guard
from ui.frame.view import View
from ui.runtime import tasks

_OF_THE_SOURCE = ("corpus", "where", "counts", "model")


def in_url() -> tuple[Lesson, Stop] | None:
    """Return the stop that is being edited."""
    if not url.get("editing"):
        return None
    lesson_id, _, stop_id = url.get("editing").partition(".")
    lesson = saved_lessons.every().get(lesson_id)
    stop = lesson.find(stop_id) if lesson else None
    return (lesson, stop) if lesson and stop else None


def address(lesson: Lesson, stop: Stop) -> dict[str, str]:
    return {**stop.params, "editing": lesson.link(stop)}


def add_button(page: str, current: View) -> None:
    if page not in STOP_PAGES:
        return
    lesson, record = saved_lessons.being_written(), findings.page_record()
    title = record.section or record.question
    stop = Stop(new_id(), title, "", page, view_params(page))
    st.button(
        "Add to my lesson",
        # A repeated click reaches a button that is gone, and so adds no second stop.
        f"authoring add {len(lesson.stops) if lesson else 0}",
        on_click=_add,
        args=(stop, current),
        icon=":material/playlist_add:",
        width="stretch",
    )


def view_params(page: str) -> dict[str, str]:
    """Return the URL parameters of the view, without private ones that other pages left."""
    used = {*findings.page_record().parameters, *_OF_THE_SOURCE}
    dropped = {"lesson", "editing", url.STAND_IN} | (set() if page == "exercises" else {"exercise"})
    return {
        name: value
        for name, value in url.carried(show=url.get("show")).items()
        if name not in dropped and (name in used or not (upload_ids(value) or "list:" in value))
    }


def _add(stop: Stop, current: View) -> None:
    with guard():
        lesson = saved_lessons.being_written() or Lesson(new_id(), "My lesson", "en", ())
        if not lesson.stops and current.has_text:
            with suppress(tasks.Waiting, tasks.Halted, InputError):
                lesson = replace(lesson, language=current.corpus().language or lesson.language)
        saved_lessons.save(replace(lesson, stops=(*lesson.stops, stop)))
        saved_lessons.choose(lesson.id)
        st.session_state.pop("stop", None)  # leaves any lesson that the author was taking
        url.put(editing=lesson.link(stop), lesson=None)


@st.fragment
def show(page: str, current: View) -> None:
    if (found := in_url()) is None:
        return
    lesson, stop = found
    with st.container(border=True, key="authoring stop"), guard():
        _heading(lesson, stop, page)
        text, questions, control = st.tabs(["Text", "Questions", "Control"], key=f"tabs {stop.id}")
        with text:
            text_form(lesson, stop)
            st.caption("For the next stop, open another view and press **Add to my lesson** again.")
        with questions:
            _questions(lesson, stop)
        with control:
            control_editor.show(lesson, stop, current)


def _heading(lesson: Lesson, stop: Stop, page: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(
            f"**Stop {lesson.number(stop)} of “{escaping.md(lesson.title)}”** · saved as you type",
            width="stretch",
        )
        preview = lesson.address(stop)
        st.page_link(url.page_file(stop.page), label="Preview", query_params=preview)
        st.page_link(url.page_file("lessons"), label="All stops", query_params=url.carried())
        st.page_link(
            url.page_file(page), label="Done", query_params=url.carried(show=url.get("show"))
        )
    with st.container(horizontal=True, vertical_alignment="center"):
        params = view_params(page)
        if (page, params) != (stop.page, stop.params):
            st.markdown(":orange[The view below differs from this stop's.]", width="content")
            move = partial(_with_view, page=page, params=params)
            st.button(
                "Use it for the stop",
                on_click=saved_lessons.change_stop,
                args=(lesson.id, stop.id, move),
            )
            back = address(lesson, stop)
            st.page_link(url.page_file(stop.page), label="Restore the view", query_params=back)


def _with_view(stop: Stop, page: str, params: dict[str, str]) -> Stop:
    reminder = "The view was changed after the questions were written. Check their answers."
    has_answers = any(question.answer != () for question in stop.questions)
    review = (*stop.review, reminder) if has_answers else stop.review
    return replace(stop, page=page, params=params, review=review)


def text_form(lesson: Lesson, stop: Stop) -> None:
    edit, key = partial(saved_lessons.change_stop, lesson.id, stop.id), f"{lesson.id} {stop.id}"
    left, right = st.columns(2)
    with left:
        text_boxes.line(
            "Title", f"title {key}", stop.title, lambda new: edit(partial(replace, title=new))
        )
        text_boxes.area(
            "Text",
            f"text {key}",
            stop.text,
            lambda new: edit(partial(replace, text=new)),
            placeholder="What should students notice? Use **bold**, `word` and $x^2$.",
        )
    with right:
        st.caption("Students read:")
        with lesson_markdown.container(stop.text, f"preview {key}"):
            st.markdown(lesson_markdown.safe(stop.text))
        reminders(lesson, stop)


def reminders(lesson: Lesson, stop: Stop) -> None:
    if stop.review:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(
                f":orange[:material/flag:] {escaping.md(' '.join(stop.review))}", width="stretch"
            )
            st.button(
                "Mark as checked",
                f"checked {stop.id}",
                on_click=saved_lessons.change_stop,
                args=(lesson.id, stop.id, partial(replace, review=())),
            )


def _questions(lesson: Lesson, stop: Stop) -> None:
    for number, question in enumerate(stop.questions, 1):
        with st.container(border=True, key=f"written {question.id}"), guard():
            st.markdown(f"**Question {number}: {KIND_LABELS[question.kind].lower()}**")
            question_editor.show(lesson, stop, question)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("Add a question:", width="content")
        for kind, label in KIND_LABELS.items():
            st.button(
                label,
                f"new {kind} {stop.id} {len(stop.questions)}",
                on_click=saved_lessons.change_stop,
                args=(lesson.id, stop.id, partial(_with_question, kind=kind)),
                disabled=len(stop.questions) >= MAX_QUESTIONS,
            )


def _with_question(stop: Stop, kind: str) -> Stop:
    return replace(stop, questions=(*stop.questions, Question(new_id(), kind)))
