"""The search page: concordance lines, collocates and related passages."""

from ui.features.search import collocate_table, query_form, related_searches, search_results
from ui.frame import sections
from ui.frame.sections import Section

sections.show(
    "Where does it stand, and in what company?",
    {
        "lines": Section("Lines", search_results.show),
        "collocates": Section("Collocates", collocate_table.show),
        "related": Section("Related passages", related_searches.show),
    },
    above=query_form.controls,
)
