"""Selects the fastText model, and its skip-gram counterpart, for the pages on n-grams."""

from typing import cast

import streamlit as st

from engine.analysis.subwords.ngram_ablation import without_ngrams
from engine.models.skipgram.method import FastText
from engine.models.vectors import Vectors
from ui.frame.view import View
from ui.runtime import training_jobs


def fasttext_settings(current: View) -> FastText:
    """Return the current model's settings if it is fastText, or else the defaults."""
    return cast(FastText, fasttext_view(current).settings)


def fasttext_view(current: View) -> View:
    return current.of_method(FastText)


def twin_view(current: View) -> View:
    """Skip-gram with the same settings: fastText with its n-grams taken away."""
    return current.using(without_ngrams(fasttext_settings(current)))


def vectors_on_click(model: View) -> Vectors | None:
    """Return the model's vectors, or None while a large text waits for the Train button."""
    if not (model.is_small or training_jobs.is_started(model)):
        label = f"Train {model.model_name}"
        st.button(label, f"train {model.recipe.name}", on_click=training_jobs.start, args=(model,))
        return None
    return model.vectors()
