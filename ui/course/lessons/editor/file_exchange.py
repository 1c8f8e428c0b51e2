"""Saving a lesson as a file for a colleague, and opening such a file."""

import io
from functools import partial

import streamlit as st

from ui.course.lessons import lesson_bundle, lesson_file, saved_lessons
from ui.course.lessons.editor.stop_list import corpus_title
from ui.course.lessons.lesson_file import Lesson
from ui.frame import escaping, saved_word_lists
from ui.frame.error_boundary import guard
from ui.frame.saved_word_lists import SavedList
from ui.runtime.server_state import library, visitor
from ui.runtime.upload_limit import file_uploader


def show(lesson: Lesson) -> None:
    saving, opening = st.columns(2, border=True)
    with saving, guard():
        _offer_saving(lesson)
    with opening, guard():
        _offer_opening()


def _offer_saving(lesson: Lesson) -> None:
    st.markdown("**Save** this lesson as one file that a colleague can open and change.")
    if gone := [str(lesson.number(stop)) for stop in lesson.stops if not corpus_title(stop)]:
        st.warning(f"First give these stops a corpus, since theirs is gone: {', '.join(gone)}.")
        return
    ids = lesson_bundle.upload_ids(lesson.settings_text())
    titles = [f"“{escaping.md(source.title)}”" for source in map(library().source, ids) if source]
    lists = saved_lessons.word_lists(lesson)
    if titles:
        st.markdown(
            f"The file holds the **whole text and all columns** of {', '.join(titles)}, even where "
            "a stop shows a selection. It holds no original file and no link to this server."
        )
    if lists:
        st.markdown(f"It holds the word lists {escaping.words(it.words.name for it in lists)}.")
    with st.container(horizontal=True):
        st.download_button(
            "Save the lesson",
            partial(bundle_bytes, lesson, lists),
            "lesson.glovelab",
            "application/zip",
            type="primary",
            icon=":material/download:",
            on_click="ignore",
        )
        if not ids and not lists and lesson.stops:
            text = partial(lesson_file.to_toml, lesson.for_students())
            st.download_button("Save as text (TOML)", text, "lesson.toml", on_click="ignore")


def bundle_bytes(lesson: Lesson, lists: list[SavedList]) -> bytes:
    file, notes = io.BytesIO(), {each.key: saved_word_lists.to_note(each) for each in lists}
    lesson_bundle.write(library(), lesson_file.to_data(lesson), lesson.settings_text(), notes, file)
    return file.getvalue()


def _offer_opening() -> None:
    st.markdown("**Open** a lesson file. It adds to your lessons, and replaces none.")
    opened = st.session_state.setdefault("opened lessons", [])
    file = file_uploader("Lesson file", key=f"lesson {len(opened)}", label_visibility="collapsed")
    if file:
        with st.spinner("Opening the lesson"):
            opened.append(open_file(file).title)  # the uploader's new key frees the file
        st.rerun()
    if opened:
        st.success(f"Opened “{escaping.md(opened[-1])}”. Its stops are under **Stops**.")


def open_file(file: io.BytesIO) -> Lesson:
    with library().store.scratch() as folder:
        (folder / "lesson").write_bytes(file.getvalue())
        lesson, lists = lesson_file.read_file(folder / "lesson", visitor())
    for each in saved_word_lists.from_notes(lists).values():
        saved_word_lists.adopt(each)
    return saved_lessons.add(lesson)
