"""How can an unseen word have a vector?"""

from ui.features.subwords import intro, ngram_breakdown, rare_words
from ui.frame import sections
from ui.frame.sections import Section

sections.show(
    "How can an unseen word have a vector?",
    {
        "word": Section("One word", ngram_breakdown.one_word),
        "pair": Section("Two words", ngram_breakdown.two_words),
        "rare": Section("Rare words and look-alikes", rare_words.gains_and_costs),
    },
    above=intro.show,
)
