"""The sections of the word-senses page, which share one word and its split into senses."""

import streamlit as st

from ui.features.word_senses import (
    conflation_section,
    contextual_vectors,
    sense_controls,
    sense_list,
    sense_mixture,
)
from ui.frame import findings, view
from ui.frame.error_boundary import guard
from ui.frame.view import View


def need_sentences(current: View) -> None:
    """Without a text, show the groups of a word's neighbours, and stop there."""
    if not current.has_text:
        with guard():
            sense_list.neighbour_groups(current)
        findings.heading("Which sentence had which sense?")
        raise view.MissingData("sentences")


def rows(current: View) -> None:
    choice = _choose(current)
    sense_mixture.show(current, choice.split, choice.noun)


def senses(current: View) -> None:
    current.vectors()  # both parts need them, so progress or a refusal is shown once
    with guard():
        sense_list.show(current, _choose(current, prefer_found=True))
    sense_list.ambiguous(current)


def fixes(current: View) -> None:
    choice = _choose(current)
    conflation_section.show(current, choice.split, choice.noun)


def contextual(current: View) -> None:
    choice = _choose(current)
    contextual_vectors.show(current, choice.split, choice.noun)


def _choose(current: View, prefer_found: bool = False) -> sense_controls.Choice:
    row = st.container(horizontal=True, vertical_alignment="bottom")
    choice = sense_controls.choose(current, row, prefer_found=prefer_found)
    sense_controls.warn_if_weak(current, choice)
    return choice
