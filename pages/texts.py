"""The page that compares two subcorpora."""

from ui.features.compare import comparison_sections
from ui.frame import sections
from ui.frame.sections import Section

sections.show(
    "How do two parts of the text differ?",
    {
        "keywords": Section("Key words", comparison_sections.top_key_word),
        "word": Section("One word", comparison_sections.one_word, "How do two parts use a word?"),
        "shifts": Section(
            "Changes in use", comparison_sections.most_shifted, "Which words are used differently?"
        ),
    },
)
