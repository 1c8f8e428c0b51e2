"""What lies near this word?"""

from ui.features.map import background_comparison, map_view, neighbour_stability, training_replay
from ui.features.map.bias import axes_section, weat_section
from ui.frame import sections
from ui.frame.sections import Section

sections.show(
    "What lies near this word?",
    {
        "map": Section("Map", map_view.show),
        "replay": Section("Replay", training_replay.show, "How did the words find their places?"),
        "stability": Section(
            "Stability", neighbour_stability.show, "Can these neighbours be trusted?"
        ),
        "axes": Section("Axes from words", axes_section.show, "Which way does a word lean?"),
        "weat": Section("Bias test", weat_section.show, "Does one group of words lean more?"),
        "unlike": Section(
            "Unlike the background",
            background_comparison.show,
            "Which words does this text use in its own way?",
        ),
    },
)
