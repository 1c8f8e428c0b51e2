"""AppTest runs scripts, and app.py is a server. This is its `main`, as a script."""

from ui.course import lesson
from ui.frame.shell import show_page

show_page(lesson.bar)
