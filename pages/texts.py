"""How do two parts differ?"""

from ui.features.texts import comparing
from ui.frame import sections
from ui.frame.sections import Section

sections.show(
    "How do two parts differ?",
    {
        "keywords": Section("Key words", comparing.most_telling),
        "word": Section("One word", comparing.one_word, "How do two parts use a word?"),
        "shifts": Section("Words that moved", comparing.most_shifted),
    },
)
