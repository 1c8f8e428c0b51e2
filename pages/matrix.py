"""Who appears near whom?"""

from ui.features.matrix import counting_animation, matrix_view
from ui.frame import sections
from ui.frame.sections import Section

sections.show(
    "Who appears near whom?",
    {
        "table": Section("The table of counts", matrix_view.show),
        "window": Section("Watch the counting", counting_animation.show),
    },
)
