"""How do two texts use a word?"""

from ui.features.texts import comparing
from ui.frame import sections
from ui.frame.sections import Section

sections.show(
    "How do two texts use a word?",
    {
        "keywords": Section("Key words", comparing.most_telling),
        "word": Section("One word", comparing.one_word),
        "shifts": Section("Words that moved", comparing.most_shifted),
    },
)
