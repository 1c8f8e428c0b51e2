"""The teacher's page. In a class, only the private link opens it."""

import streamlit as st

from ui.course.classroom import free_text_review, lesson_board, results_board, shared_view_link
from ui.features.host import job_list
from ui.frame import sections
from ui.frame.sections import Section
from ui.runtime.server_state import is_host, serves_class

LESSON = Section("Lesson", lesson_board.show, "How is the class doing?")
FREE_TEXT = Section("Free text", free_text_review.show, "What may the class see?")

if is_host():
    sections.show(
        "What is the class doing?",
        {
            "join": Section("Joining", results_board.joining, "Join the class"),
            "lesson": LESSON,
            "answers": Section("Exercises", results_board.answers, LESSON.question),
            "text": FREE_TEXT,
            "jobs": Section("Jobs", job_list.show),
        },
        above=lambda _current: shared_view_link.show_on_host_page(),
    )
elif not serves_class():
    sections.show(LESSON.question, {"lesson": LESSON, "text": FREE_TEXT})
else:
    st.title("This page is only for the host of the class")
    st.info(
        "Open it with the private link that the terminal prints when GloVe Lab starts with "
        "`--class`."
    )
