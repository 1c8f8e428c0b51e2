"""The corpora and lessons that the host offers to every student."""

from ui.course.lessons.lesson_file import Lesson, built_in


def class_lesson() -> Lesson:
    return built_in()
