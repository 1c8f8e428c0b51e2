"""The hits of the query, line by line."""

from ui.frame import url
from ui.frame.view import View
from ui.widgets import lines


def show(current: View) -> None:
    lines.query_lines(url.text("Search for", "q", current.corpus().words[0]), "search")
