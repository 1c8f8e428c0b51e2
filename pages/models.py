"""Which model is better here?"""

from ui.features.models import method_comparison
from ui.frame import sections
from ui.frame.sections import Section

sections.show(
    "Which model is better here?",
    {
        "compare": Section("Side by side", method_comparison.side_by_side),
        "scores": Section("Scores by relation", method_comparison.scores),
        "held-out": Section(
            "Held-out text", method_comparison.held_out, "Which model best predicts unseen text?"
        ),
        "zeros": Section(
            "Zero cells", method_comparison.zeros, "What does leaving out the zero cells cost?"
        ),
        "guide": Section("Which to choose", method_comparison.guide),
    },
)
