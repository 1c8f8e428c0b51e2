"""Who appears near whom?"""

from ui.features.matrix import table, window_walk
from ui.frame import sections
from ui.frame.sections import Section

sections.show(
    "Who appears near whom?",
    {
        "table": Section("The table", table.show),
        "window": Section("Count by eye", window_walk.show),
    },
)
