"""How can an unseen word have a vector?"""

from ui.features.subwords import intro, rare_words, word_pieces
from ui.frame import sections
from ui.frame.sections import Section

sections.show(
    "How can an unseen word have a vector?",
    {
        "word": Section("One word", word_pieces.one_word),
        "pair": Section("Two words", word_pieces.two_words),
        "rare": Section("Rare words, and the price", rare_words.gain_and_price),
    },
    above=intro.show,
)
