"""How does it change through the chapters or the years?"""

from ui.features.trends import movers, rates, usage
from ui.frame import sections
from ui.frame.sections import Section

sections.show(
    "How does it change?",
    {
        "rates": Section("Rates", rates.show),
        "use": Section("One word's use", usage.show, "Has this word's use moved?"),
        "movers": Section("Rising and falling", movers.show, "Which words rise and fall most?"),
    },
)
