"""What is being minimised, and what does one step do?"""

import streamlit as st

from engine.models.glove.method import GloVe
from engine.models.small_glove.method import SmallTextGloVe
from ui.features.objective import claim, derivation, dimension, one_step, weights
from ui.frame import url, view
from ui.frame.view import View

SECTIONS = {
    "steps": "From ratios to a loss",
    "claim": "Does it hold?",
    "weights": "Which cells count?",
    "step": "One step",
    "dimension": "More dimensions",
}
OF_THE_MODEL = {
    "steps": derivation.show,
    "claim": claim.show,
    "weights": weights.show,
    "step": one_step.show,
}


def offer_glove(current: View, reason: str) -> None:
    st.info(f"{reason} Choose a GloVe to see its numbers here.")
    with st.container(horizontal=True):
        for method, label in ((GloVe, "the paper's GloVe"), (SmallTextGloVe, SmallTextGloVe.name)):
            st.button(f"Use {label}", on_click=current.using(current.usual(method)).select)


st.title("What is being minimised?")
current = view.current()
if not current.has_text:
    raise view.Lacks("sentences")
section = url.section(SECTIONS)
if section == "dimension":
    dimension.show(current)
elif not isinstance(current.settings, GloVe | SmallTextGloVe):
    offer_glove(
        current, f"This page takes GloVe's loss apart, and the model is {current.model_name}."
    )
elif current.run().factors is None:
    offer_glove(current, "This run kept only its final vectors.")
else:
    OF_THE_MODEL[section](current.counts(), current.run())
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(f"The numbers are from {current.describe()}.", width="content")
        if isinstance(current.settings, SmallTextGloVe):
            st.button("As in the paper", on_click=current.using(current.usual(GloVe)).select)
