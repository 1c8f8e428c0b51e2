"""What happens to a word with two meanings?"""

from ui.features.one_vector import of_a_word, planting
from ui.frame import sections
from ui.frame.sections import Section

sections.show(
    "What happens to a word with two meanings?",
    {
        "rows": Section("One row", of_a_word.rows),
        "senses": Section("Find senses", of_a_word.senses),
        "fix": Section("Does more fix it?", of_a_word.fixes),
        "plant": Section("Plant an ambiguity", planting.show),
        "context": Section("Vectors in context", of_a_word.contextual),
    },
    above=of_a_word.need_sentences,
)
