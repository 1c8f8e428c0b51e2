"""Did I understand it?"""

from ui.course.exercises import page
from ui.frame import sections
from ui.frame.sections import Section

sections.show("Did I understand it?", {"exercises": Section("Exercises", page.show)})
