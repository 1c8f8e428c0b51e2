"""What several tabs of the Host page share: the host's lessons, the CSV, and a new class."""

from ui.course.classroom import answer_tally, shared_view_link
from ui.course.exercises import roster
from ui.course.lessons import course_shelf, saved_lessons
from ui.course.lessons.lesson_file import Lesson
from ui.frame import sections
from ui.widgets import confirmation, tables


def lessons() -> dict[str, Lesson]:
    """Return the host's lessons by id. Of one on the shelf, students have the shelf's version."""
    own = {id: lesson.for_students() for id, lesson in saved_lessons.every().items()}
    return own | course_shelf.lessons()


def csv_button() -> None:
    known = lessons()  # here, since the download's thread does not know the visitor
    with sections.tab_row():
        tables.download(
            lambda: answer_tally.results(roster.students(), known),
            "class-results",
            "Everyone's results (CSV)",
        )


def new_class_button() -> None:
    confirmation.confirm_button(
        "Start a new class",
        "This clears the list of students and their results, so download the CSV first. Students "
        "keep their own answers, but only new ones count.",
        "Empty the class",
        "class",
        _start_anew,
    )


def _start_anew() -> None:
    roster.reset()
    shared_view_link.withdraw()
