"""The page on which a teacher writes a lesson."""

from ui.course.lessons.editor import editor_page
from ui.course.publishing import publish_section

editor_page.show(publish_section.draw)
