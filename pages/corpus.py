"""What is in this text, and how was it read?"""

from ui.features.corpus import contents, splitting
from ui.features.corpus.overview import screen
from ui.frame import sections
from ui.frame.sections import Section

sections.show(
    "What is in this text?",
    {
        "overview": Section("Overview", screen.show),
        "words": Section("Words", contents.words),
        "windows": Section("Tokens and windows", splitting.show),
        "reading": Section("How it was read", contents.how_it_was_read),
        "samples": Section("Samples", contents.samples_offered),
        "add": Section("Bring your own", contents.bring_your_own),
    },
    above=contents.follow_reading,
)
