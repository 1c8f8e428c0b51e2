"""Why is hot near cold, and where did my word go?"""

from ui.features.blind_spots import antonyms_and_unknown_words, static_vector_limit
from ui.frame import sections
from ui.frame.sections import Section

sections.show(
    "What can word vectors not see?",
    {
        "opposites": Section("Opposites", antonyms_and_unknown_words.opposites),
        "unknown": Section("Unknown words", antonyms_and_unknown_words.unknown_words),
        "static": Section("Why this happens", static_vector_limit.show),
    },
)
