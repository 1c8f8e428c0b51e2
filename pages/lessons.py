"""The page on which a teacher writes a lesson."""

from ui.course.lessons.editor import editor_page

editor_page.show()
