"""Can word vectors solve an analogy?"""

from ui.features.analogies import relation_pairs, single_analogy
from ui.frame import sections
from ui.frame.sections import Section

sections.show(
    "Can word vectors solve an analogy?",
    {
        "one": Section("One analogy", single_analogy.show),
        "many": Section("Many pairs", relation_pairs.show),
    },
)
