"""The style sheet and the scripts that every page shares.

Each is one element, made once. A browser that holds it is not sent it again.
"""

import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import streamlit as st

from ui.frame.glossary import glossary_script

_HERE = Path(__file__).parent
_STREAMLIT_DOM = _HERE / "streamlit_dom.js"


@dataclass(frozen=True)
class _Html:
    """HTML that Streamlit uses unchanged. It would dedent a plain string on every run."""

    text: str

    def _repr_html_(self) -> str:
        return self.text


def style(path: Path = _HERE / "style.css") -> None:
    """Add a style sheet, in which `:--name` stands for a selector of streamlit_dom.js."""
    st.html(_style(path))


def selectors() -> dict[str, str]:
    """The CSS selectors of Streamlit's elements, by our names for them."""
    return dict(re.findall(r"^  (\w+): '(.+)',$", _STREAMLIT_DOM.read_text("utf-8"), re.MULTILINE))


def with_scripts(html: str, scripts: tuple[Path, ...]) -> None:
    """Draw the menu's HTML, and load the frame's scripts and `scripts`."""
    st.html(_Html(html + _script(scripts)), unsafe_allow_javascript=True)


@cache
def _style(path: Path) -> _Html:
    known = selectors()
    css = re.sub(r":--(\w+)", lambda name: known[name[1]], path.read_text("utf-8"))
    return _Html(f"<style>{css}</style>")


@cache
def _script(others: tuple[Path, ...]) -> str:
    """The browser runs this whenever it draws the menu, but each file only the first time."""
    paths = dict.fromkeys([_STREAMLIT_DOM, *sorted(_HERE.glob("*.js")), *others])
    texts = [*(path.read_text("utf-8") for path in paths), glossary_script.source()]
    # Streamlit silently drops a script in which anything looks like a tag, so `<` is escaped.
    sources = json.dumps(texts).replace("<", "\\u003c")
    return (
        f"<script>if (!window.streamlit) {sources}.forEach((js) => Function(js)());"
        'window.dispatchEvent(new Event("menudrawn"))</script>'
    )
