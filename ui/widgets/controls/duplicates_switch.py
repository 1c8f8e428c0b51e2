"""The switch for duplicate documents, and the sentence that says how they were counted."""

from ui.frame import url
from ui.runtime.streamlit_internals import Container
from ui.widgets.concordance.text_lines import pluralise


def counts_once() -> bool:
    return url.get("repeats") != "all"


def switch(place: Container) -> None:
    showing = url.showing(
        "url_repeats", counts_once(), lambda on: url.put(repeats=None if on else "all")
    )
    place.toggle("Count duplicates once", **showing)


def explained(copies: int, group: str) -> str:
    """`group` is what a duplicate shares with its original: "part" or "period"."""
    duplicates = pluralise(copies, "duplicate")
    if counts_once():
        return f"Identical documents count once per {group}, which leaves out {duplicates}."
    return f"The {group}s include {duplicates}, **which exaggerates the evidence**."
