"""How does it change through the chapters or the years?"""

from ui.features.trends import rates_section, trending_words_section, usage_change_section
from ui.frame import sections
from ui.frame.sections import Section

sections.show(
    "How often does it occur, and when?",
    {
        "rates": Section("Frequency", rates_section.show),
        "use": Section("One word's use", usage_change_section.show, "Has this word's use changed?"),
        "movers": Section(
            "Rising and falling", trending_words_section.show, "Which words rise and fall most?"
        ),
    },
)
