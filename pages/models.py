"""Which model is better here?"""

from ui.features.models import comparing
from ui.frame import sections
from ui.frame.sections import Section

sections.show(
    "Which model is better here?",
    {
        "compare": Section("Side by side", comparing.side_by_side),
        "scores": Section("Scores by relation", comparing.scores),
        "zeros": Section(
            "Zero cells", comparing.zeros, "What does leaving out the zero cells cost?"
        ),
        "guide": Section("Which to choose", comparing.guide),
    },
)
