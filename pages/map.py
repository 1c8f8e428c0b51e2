"""What lies near this word?"""

from ui.features.map import association, axes, map_view, replay, stability, unlike
from ui.frame import sections
from ui.frame.sections import Section

sections.show(
    "What lies near this word?",
    {
        "map": Section("Map", map_view.show),
        "replay": Section("Replay", replay.show, "How did the words find their places?"),
        "stability": Section("Stability", stability.show, "Can these neighbours be trusted?"),
        "axes": Section("Axes from words", axes.show, "Which way does a word lean?"),
        "weat": Section("Bias test", association.show, "Does one group of words lean more?"),
        "unlike": Section(
            "Unlike the background", unlike.show, "Which words does this text use in its own way?"
        ),
    },
)
