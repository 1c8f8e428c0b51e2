"""Where does this word or phrase stand, and in what company?"""

from ui.features.search import asking, company, hits, related
from ui.frame import sections
from ui.frame.sections import Section

sections.show(
    "Where does it stand, and in what company?",
    {
        "lines": Section("Lines", hits.show),
        "collocates": Section("Collocates", company.show),
        "related": Section("Related passages", related.show),
    },
    above=asking.controls,
)
