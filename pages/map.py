"""Which words are similar to this one?"""

from ui.features.map import background_comparison, map_view, neighbour_stability, training_replay
from ui.features.map.bias import axes_section, weat_section
from ui.frame import sections
from ui.frame.sections import Section

sections.show(
    "Which words are similar to this one?",
    {
        "map": Section("Map", map_view.show),
        "replay": Section("Replay", training_replay.show, "How did the words move in training?"),
        "stability": Section(
            "Stability", neighbour_stability.show, "Can these neighbours be trusted?"
        ),
        "axes": Section("Axes from words", axes_section.show, "Which way does a word lean?"),
        "weat": Section("Bias test", weat_section.show, "Do the vectors show a bias?"),
        "unlike": Section(
            "Unusual uses",
            background_comparison.show,
            "Which words does this text use in its own way?",
        ),
    },
)
