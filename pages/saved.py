"""The page for exporting results and managing saved work."""

from ui.features.saved import (
    document_download,
    item_list,
    pinned_findings,
    vector_downloads,
    workspace_file,
)
from ui.frame import sections
from ui.frame.sections import Section

sections.show(
    "Save and export",
    {
        "downloads": Section("Downloads", vector_downloads.show),
        "documents": Section("Table of documents", document_download.show),
        "findings": Section("Pinned findings", pinned_findings.show),
        "python": Section("Show as Python", vector_downloads.as_python),
        "work": Section("Your saved work", item_list.show),
        "workspace": Section("Workspace file", workspace_file.show),
    },
)
