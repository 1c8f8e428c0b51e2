"""The page on word senses: what happens to a word with two meanings?"""

from ui.features.word_senses import pseudoword_experiment, word_sections
from ui.frame import sections
from ui.frame.sections import Section

sections.show(
    "What happens to a word with two meanings?",
    {
        "rows": Section("Senses in one vector", word_sections.rows),
        "senses": Section("Find senses", word_sections.senses),
        "fix": Section("Does a bigger model help?", word_sections.fixes),
        "plant": Section("Merge two words", pseudoword_experiment.show),
        "context": Section("Vectors in context", word_sections.contextual),
    },
    above=word_sections.need_sentences,
)
