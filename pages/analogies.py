"""Do differences mean something?"""

from ui.features.analogies import many, one
from ui.frame import sections
from ui.frame.sections import Section

sections.show(
    "Do differences mean something?",
    {"one": Section("One analogy", one.show), "many": Section("Many pairs", many.show)},
)
