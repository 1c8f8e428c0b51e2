"""What is this? A result at once, and the ways in."""

from functools import partial

from ui.course import start
from ui.features.corpus import intake
from ui.frame import sections
from ui.frame.sections import Section

sections.show("GloVe Lab", {"start": Section("Start", partial(start.show, intake.drop_box))})
