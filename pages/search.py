"""The search page: concordance lines, collocates and related passages."""

from ui.features.search import collocate_table, query_form, related_searches, search_results
from ui.features.search.word_lists import list_editor
from ui.frame import sections
from ui.frame.sections import Section

sections.show(
    "Search the text",
    {
        "lines": Section("In context", search_results.show),
        "collocates": Section("Collocates", collocate_table.show, "Which words occur near it?"),
        "related": Section(
            "Related passages", related_searches.show, "Which passages are about it?"
        ),
        "lists": Section("Word lists", list_editor.show, "Which words belong to your subject?"),
    },
    above=query_form.controls,
)
