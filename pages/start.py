"""The Start page, with a live example and links to the rest of the app."""

from functools import partial

from ui.course import start_page
from ui.features.corpus import import_form
from ui.frame import sections
from ui.frame.sections import Section

sections.show(
    "GloVe Lab", {"start": Section("Start", partial(start_page.show, import_form.drop_box))}
)
