"""Escaping of users' words and file names for Markdown, Plotly and CSV."""

import html
import re
from collections.abc import Iterable

_PUNCTUATION = re.compile(r"([!-/:-@\[-`{-~])")
# Streamlit makes emoji, icons, arrows and links after it has read the escapes. A word joiner,
# which has no width, breaks those patterns.
_REWRITTEN = re.compile(r"(:(?=\S)|@|www(?=\.)|[-<>~](?=[->=]))", re.IGNORECASE)
# Streamlit looks each string of a chart's layout up in a JavaScript object, to rename "mapbox".
_LOOKED_UP = re.compile(
    r"constructor|__\w+__|to(Locale)?String|valueOf|hasOwnProperty|isPrototypeOf"
    r"|propertyIsEnumerable|[\w.]*[Mm]apbox.*"
)
_NEGATIVE = re.compile(r"-([0-9][0-9,]*(\.[0-9]+)?|\.[0-9]+)([eE][-+]?[0-9]+)?%?")


def md(text: str) -> str:
    """Escape text for Markdown: prose, captions, alerts and the labels of widgets."""
    return _PUNCTUATION.sub(r"\\\1", _REWRITTEN.sub("\\1\u2060", " ".join(text.split())))


def word(text: str) -> str:
    """Format a word of the corpus as inline code."""
    text = " ".join(text.split()).replace(":material/", ":\u2060material/")
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}" if "`" in text or not text else f"`{text}`"


def words(texts: Iterable[str]) -> str:
    return ", ".join(map(word, texts))


def plot(text: str) -> str:
    """Escape text for Plotly: labels, ticks, titles, legends, hover text and hover templates."""
    escaped = html.escape(text, quote=False).replace("%", "&#37;")
    return f"&#{ord(text[0])};{escaped[1:]}" if _LOOKED_UP.fullmatch(text) else escaped


def cell(value: object) -> object:
    """Escape a CSV cell that a spreadsheet would take for a formula. Negative numbers are safe."""
    risky = isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r"))
    return f"'{value}" if risky and not _NEGATIVE.fullmatch(str(value)) else value
