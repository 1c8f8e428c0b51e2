"""Checks that the model is a GloVe run with both its word and context vectors."""

from collections.abc import Callable

import streamlit as st

from engine.counts.count_matrix import Counts
from engine.models.glove.method import GloVe
from engine.models.run import Run
from engine.models.small_glove.method import SmallTextGloVe
from ui.features.objective import numpy_listing
from ui.frame.view import View


def offer_glove(current: View, reason: str) -> None:
    st.info(f"{reason} Choose a GloVe model to see its numbers here.")
    with st.container(horizontal=True):
        for method, label in ((GloVe, "the paper's GloVe"), (SmallTextGloVe, SmallTextGloVe.name)):
            st.button(f"Use {label}", on_click=current.using(current.usual(method)).select)


def with_glove_run(draw: Callable[[Counts, Run], None]) -> Callable[[View], None]:
    def show(current: View) -> None:
        in_view, current = current.settings, current.text_alone()
        if current.settings.cell_loss is None:
            reason = f"This page explains GloVe's loss, but the model is {current.model_name}."
            offer_glove(current, reason)
            numpy_listing.show(current.settings)
        elif current.run().factors is None:
            offer_glove(current, "Only the final vectors of this model were saved.")
        else:
            draw(current.counts(), current.run())
            name_the_model(current)
            if in_view.borrows:
                st.caption(
                    "They use this text alone. The selected model also uses background vectors."
                )
                numpy_listing.show(in_view)

    return show


def name_the_model(current: View) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(f"The numbers are from {current.describe()}.", width="content")
        if current.settings.key != GloVe.key:
            st.button("As in the paper", on_click=current.using(current.usual(GloVe)).select)
