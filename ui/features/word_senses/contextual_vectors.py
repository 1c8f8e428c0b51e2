"""A vector for each occurrence, from a Transformer, beside the one static point."""

from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from engine.analysis.senses import transformer_vectors
from engine.analysis.senses.sense_splits import Split
from engine.analysis.senses.transformer_vectors import MODEL, ModelFiles, vectors_in_context
from engine.text.corpus import Corpus
from ui.features.word_senses import figures
from ui.features.word_senses.conflation_section import sentence_boxes
from ui.frame import escaping, findings
from ui.frame.error_boundary import guard
from ui.frame.view import View
from ui.runtime import server_state, tasks
from ui.widgets import charts, tables

_HEIGHT = figures.CLOUD_HEIGHT


def show(current: View, split: Split, noun: str) -> None:
    left, right = st.columns([1, 3])
    with left:
        figure = figures.one_point(split.word, len(split.labels))
        charts.show(figure, "Static vector: one point", "static-point", _HEIGHT)
    if not transformer_vectors.is_installed():
        right.info(
            "A Transformer gives each occurrence a vector of its own. To see them, run "
            "`pip install -r requirements-contextual.txt` or install `glovelab[contextual]`. "
            "Both need Python 3.14 or older."
        )
        return
    _, mentions = sentence_boxes(current.corpus(), split)
    typed = {f"Sentence {n}": "".join(one) for n, one in enumerate(mentions, 1) if one}
    below, folder = st.container(), _folder_box()
    with right, guard():
        if folder or _published_model():
            _cloud(current.corpus(), split, noun, folder, typed, below)
            findings.note(
                "A Transformer reads the whole sentence before it gives a word a vector. This one, "
                f"{escaping.md(folder or MODEL)}, learnt from other text and was not told the "
                f"{noun}s.",
                below,
            )


def _cloud(
    corpus: Corpus, split: Split, noun: str, folder: str, typed: dict[str, str], below: Any
) -> None:
    cloud = tasks.job(
        "Reading the sentences", vectors_in_context, corpus, split.word, split.labels, folder
    )
    plane, labels, lines = cloud.plane, cloud.labels, cloud.lines
    own, cosine = np.zeros((0, 2)), 1.0
    if typed:
        own, cosine = tasks.job("Reading your sentences", cloud.place, corpus, [*typed.values()])
    figure = figures.cloud(plane.points, labels, lines, split.names, own, typed)
    title = (
        f"Contextual vectors: one point for each use. Their cosine is {cloud.within:.2f} within "
        f"a {noun}, and {cloud.across:.2f} between {noun}s"
    )
    charts.show(figure, title, "token-vectors", _HEIGHT)
    if len(own) == 2:
        findings.say(
            f"In these two sentences {escaping.word(split.word)} has a cosine of "
            f"**{cosine:.2f}** with itself. A static model always gives 1.00.",
            below,
        )
    x, y = plane.points.T
    table = {"sense": [split.names[label] for label in labels], "line": lines, "x": x, "y": y}
    with below.container(horizontal=True, vertical_alignment="center"):
        kept = plane.variance_kept
        findings.note(f"The picture of these {len(lines)} uses shows {kept:.0%} of their variance.")
        tables.download(lambda: pd.DataFrame(table), "token-vectors", f"CSV of these {len(lines)}")


def _folder_box() -> str:
    """Ask for a model folder, except in a class, where visitors must not read server paths."""
    if server_state.serves_class():
        return ""
    with st.expander("Use a model from a folder"):
        return st.text_input("Folder with tokenizer.json and an .onnx file").strip()


def _published_model() -> ModelFiles | None:
    if files := transformer_vectors.downloaded():
        return files
    findings.say(
        "A Transformer gives each occurrence a vector of its own. To see them, download the "
        f"English model {escaping.word(MODEL)} (24 MB) from Hugging Face. Your text is not sent."
    )
    return tasks.job_on_click(
        "Download the model", "Downloading", transformer_vectors.download, long=False
    )
