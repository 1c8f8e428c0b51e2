"""Do differences mean something?"""

from ui.features.analogies import relation_pairs, single_analogy
from ui.frame import sections
from ui.frame.sections import Section

sections.show(
    "Do differences mean something?",
    {
        "one": Section("One analogy", single_analogy.show),
        "many": Section("Many pairs", relation_pairs.show),
    },
)
