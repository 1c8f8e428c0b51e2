"""What is this? A result at once, and the ways in."""

from ui.course import start
from ui.frame import sections
from ui.frame.sections import Section

sections.show("GloVe Lab", {"start": Section("Start", start.show)})
