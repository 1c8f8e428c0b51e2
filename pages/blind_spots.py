"""Why is hot near cold, and where did my word go?"""

from ui.features.blind_spots import gaps, static_limit
from ui.frame import sections
from ui.frame.sections import Section

sections.show(
    "What can word vectors not see?",
    {
        "opposites": Section("Opposites", gaps.opposites),
        "unknown": Section("Unknown words", gaps.unknown_words),
        "static": Section("The one cause", static_limit.one_fact),
    },
)
