"""Showing an author's Markdown, in any writing direction and without loading anything."""

import unicodedata
from pathlib import Path

import streamlit as st

from ui.frame.assets import static_assets
from ui.runtime.streamlit_internals import Container


def safe(text: str) -> str:
    """Turn images into links. Streamlit already shows HTML as text."""
    return text.replace("![", "!\u2060[")  # a word joiner has no width


def is_right_to_left(text: str) -> bool:
    """Whether most letters are written from right to left. A text may begin with a formula."""
    directions = [unicodedata.bidirectional(character) for character in text]
    return directions.count("R") + directions.count("AL") > directions.count("L")


def container(text: str, key: str, border: bool = False) -> Container:
    """Return a container that is laid out in the direction of the text."""
    return st.container(key=f"{'rtl' if is_right_to_left(text) else 'ltr'} {key}", border=border)


def add_style() -> None:
    static_assets.style(Path(__file__).with_suffix(".css"))
