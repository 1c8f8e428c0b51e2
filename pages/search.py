"""Where does this word or phrase stand, and in what company?"""

from ui.features.search import concordance
from ui.frame import sections
from ui.frame.sections import Section

sections.show(
    "Where does it stand, and in what company?", {"lines": Section("Lines", concordance.show)}
)
