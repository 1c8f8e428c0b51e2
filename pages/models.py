"""Which model is better here?"""

from ui.features.models import method_comparison
from ui.frame import sections
from ui.frame.sections import Section

sections.show(
    "Which model is better here?",
    {
        "compare": Section("Side by side", method_comparison.side_by_side),
        "scores": Section("Test scores", method_comparison.scores),
        "held-out": Section(
            "Unseen text", method_comparison.held_out, "Which model best predicts unseen text?"
        ),
        "zeros": Section(
            "Zero counts", method_comparison.zeros, "Do pairs that never occur matter?"
        ),
        "guide": Section("Which to choose", method_comparison.guide),
    },
)
