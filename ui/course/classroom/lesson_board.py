"""The class's answers to a lesson, without names, and the place to drop results files."""

from collections.abc import Mapping, Sequence

import streamlit as st

from engine.errors import InputError
from ui.course.classroom import class_controls, free_text, lesson_tally
from ui.course.exercises import roster
from ui.course.exercises.roster import Student
from ui.course.lessons import course_shelf, lesson_markdown, lesson_results
from ui.course.lessons.lesson_file import Lesson, Question
from ui.frame import escaping, url
from ui.frame.error_boundary import guard
from ui.frame.view import View
from ui.runtime.server_state import serves_class

_REFRESH_SECONDS = 3
_EVERY = "-"
_IN_OVERVIEW, _IN_DETAIL = 3, 50  # answers to one question


def show(_current: View) -> None:
    lessons = class_controls.lessons()
    class_controls.csv_button()
    with st.expander("Add results files") if serves_class() else st.container():
        _results_files(lessons)
    with st.container(horizontal=True):
        titles = {id: lesson.title or "Untitled" for id, lesson in lessons.items()}
        lesson = lessons[_choose("Lesson", "of", titles, _default(lessons))]
        questions = {_EVERY: "All questions"} | lesson_tally.titles(lesson)
        chosen = _choose("Question", "question", questions)
    st.fragment(_board, run_every=_REFRESH_SECONDS if serves_class() else None)(lesson, chosen)
    if not serves_class():
        class_controls.new_class_button()


def _default(lessons: Mapping[str, Lesson]) -> str:
    if not serves_class():
        for student in reversed(roster.students()):
            for id in student.lessons.keys() & lessons.keys():
                return id
    return course_shelf.class_lesson().id


def _choose(label: str, name: str, labels: Mapping[str, str], default: str = "") -> str:
    return url.choice(label, name, labels, st.selectbox, default, label_visibility="collapsed")


def _board(lesson: Lesson, chosen: str) -> None:
    with guard():
        students = roster.students()
        answered = sum(lesson.id in student.lessons for student in students)
        st.markdown(f"Students who have answered: **{answered:,} of {len(students):,}**")
        if damaged := sum(student.unreadable for student in students):
            st.warning(f"Results that are damaged on the disk, and not counted: {damaged:,}.")
        if not lesson.questions:
            st.info("This lesson has no questions.")
        for number, stop in enumerate(lesson.stops, 1):
            for question in stop.questions:
                if chosen in (_EVERY, question.id):
                    most = _IN_OVERVIEW if chosen == _EVERY else _IN_DETAIL
                    _question(students, lesson, number, question, most)


def _question(
    students: Sequence[Student], lesson: Lesson, stop: int, question: Question, most: int
) -> None:
    tried, right, answers = lesson_tally.tally(students, lesson.id, question)
    asked, score, given = st.container(border=True).columns([4, 2, 3])
    asked.markdown(f"**Stop {stop}.** {lesson_markdown.safe(question.prompt)}")
    if question.part:
        score.progress(right / max(1, tried), f"**{right:,}** of {tried:,} right")
    else:
        score.markdown(f"**{tried:,}** answered")
    lines = free_text.as_lines(question.part, f"{lesson.id}.{question.id}", answers, most)
    given.markdown(f"Wrong answers:  \n{lines}" if lines and question.part else lines)


def _results_files(lessons: Mapping[str, Lesson]) -> None:
    key = f"results files {st.session_state.get('drops', 0)}"  # a new key empties the box
    st.file_uploader(
        "Drop the results files that students downloaded from a published lesson",
        accept_multiple_files=True,
        key=key,
        on_change=_take_files,
        args=(key, lessons),
        max_upload_size=lesson_results.MAX_FILE_BYTES // 10**6,
    )
    summary, faults = st.session_state.get("dropped results", ("", []))
    if summary:
        st.success(summary)
    if faults:
        st.warning("\n\n".join(faults))


def _take_files(key: str, lessons: Mapping[str, Lesson]) -> None:
    if not (files := st.session_state.get(key)):
        return
    were_new, faults = [], []
    for file in files:
        try:
            lesson, student, name, attempts = lesson_results.read_file(file.getvalue(), lessons)
            were_new.append(lesson_results.record(student, lesson, attempts, name))
            url.put(of=lesson.id)
            if unknown := {attempt.question for attempt in attempts} - lesson.questions.keys():
                faults.append(
                    f"{escaping.word(file.name)}: answers to questions that the lesson no longer "
                    f"has were left out ({len(unknown):,})."
                )
        except InputError as error:
            faults.append(f"{escaping.word(file.name)} was not added. {escaping.md(str(error))}")
    summary = f"Files added: {sum(were_new):,}." if were_new else ""
    if repeated := were_new.count(False):
        summary += f" Already counted: {repeated:,}."
    st.session_state["dropped results"] = summary, faults
    st.session_state.drops = st.session_state.get("drops", 0) + 1
