"""The sections that share one word and its split into senses."""

import streamlit as st

from ui.features.one_vector import choosing, in_context, listing, one_row, remedies
from ui.frame import findings, view
from ui.frame.guard import guard
from ui.frame.view import View


def need_sentences(current: View) -> None:
    """Vectors alone can still show the worlds that a word's neighbours fall into."""
    if not current.has_text:
        with guard():
            listing.worlds(current)
        findings.heading("Which sentence had which sense?")
        raise view.Lacks("sentences")


def rows(current: View) -> None:
    one_row.show(current, _choose(current).split)


def senses(current: View) -> None:
    current.vectors()  # both parts need them, so progress or a refusal is shown once
    with guard():
        listing.show(current, _choose(current, prefer_found=True))
    listing.ambiguous(current)


def fixes(current: View) -> None:
    remedies.show(current, _choose(current).split)


def contextual(current: View) -> None:
    in_context.show(current, _choose(current).split)


def _choose(current: View, prefer_found: bool = False) -> choosing.Choice:
    row = st.container(horizontal=True, vertical_alignment="bottom")
    choice = choosing.choose(current, row, prefer_found=prefer_found)
    choosing.warn_if_weak(current, choice)
    return choice
