"""The switch for repeated documents, and the sentence that says how they were counted."""

from ui.frame import url
from ui.runtime.streamlit_internals import Container
from ui.widgets.lines import counted


def once() -> bool:
    return url.get("repeats") != "all"


def switch(place: Container) -> None:
    showing = url.showing("url_repeats", once(), lambda on: url.put(repeats=None if on else "all"))
    place.toggle("Count repeats once", **showing)


def explained(copies: int, group: str) -> str:
    """`group` is what a repeat shares with its original: "part" or "period"."""
    repeats = counted(copies, "repeat")
    if once():
        return f"Repeated documents count once in a {group}, which leaves out {repeats}."
    return f"The {group}s hold {repeats} of their documents, **which inflates the evidence**."
