"""Take results away, and look after what is kept."""

from ui.features.saved import downloads, listing, pinned, workspace
from ui.frame import sections
from ui.frame.sections import Section

sections.show(
    "Save and export",
    {
        "downloads": Section("Downloads", downloads.show),
        "findings": Section("Pinned findings", pinned.show),
        "python": Section("Show as Python", downloads.as_python),
        "work": Section("Your saved work", listing.show),
        "workspace": Section("Workspace file", workspace.show),
    },
)
