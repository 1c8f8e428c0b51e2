"""A vector for each occurrence, from a Transformer, beside the one static point."""

from typing import Any

import pandas as pd
import streamlit as st

from engine.analysis.geometry.projection import pca
from engine.analysis.senses import contextual
from engine.analysis.senses.contextual import MODEL, Mention, ModelFiles
from engine.analysis.senses.splitting import Split
from engine.models.vectors import cosine
from engine.text.corpus import Corpus
from ui.features.one_vector import figures
from ui.features.one_vector.remedies import sentence_boxes
from ui.frame import findings, literal
from ui.frame.guard import guard
from ui.frame.view import View
from ui.runtime import server, work
from ui.widgets import charts, tables

_HEIGHT = figures.CLOUD_HEIGHT


def show(current: View, split: Split) -> None:
    left, right = st.columns([1, 3])
    with left:
        figure = figures.one_point(split.word, len(split.labels))
        charts.show(figure, "Static: one point", "static-point", _HEIGHT)
    if not contextual.is_installed():
        right.info(
            "A Transformer gives each occurrence a vector of its own. To see them, run "
            "`pip install -r requirements-contextual.txt` or install `glovelab[contextual]`. "
            "Both need Python 3.14 or older."
        )
        return
    _, mentions = sentence_boxes(current.corpus(), split)
    typed = {f"Sentence {n}": mention for n, mention in enumerate(mentions, 1) if mention}
    below, folder = st.container(), _folder_box()
    with right, guard():
        if files := contextual.in_folder(folder) if folder else _published_model():
            _cloud(current.corpus(), split, files, typed, below)
            findings.note(
                "A Transformer reads the whole sentence before it gives a word a vector. This one, "
                f"{literal.md(folder or MODEL)}, learnt from other text and was not told the "
                "senses.",
                below,
            )


def _cloud(
    corpus: Corpus, split: Split, files: ModelFiles, typed: dict[str, Mention], below: Any
) -> None:
    chosen = contextual.spread_over_senses(split.labels)
    labels = split.labels[chosen]
    shown = contextual.mentions_at(corpus, corpus.positions(split.word)[chosen])
    vectors = work.job("Reading the lines", contextual.token_vectors, files, shown)
    own = vectors[:0]
    if typed:
        own = work.job("Reading your sentences", contextual.token_vectors, files, [*typed.values()])
    plane, lines = work.cached(pca, vectors), list(map("".join, shown))
    sentences = {label: "".join(mention) for label, mention in typed.items()}
    figure = figures.cloud(plane.points, labels, lines, split.names, plane.place(own), sentences)
    within, across = contextual.mean_cosines(vectors, labels)
    title = f"In context: a point each. Cosine {within:.2f} within a sense, {across:.2f} across"
    charts.show(figure, title, "token-vectors", _HEIGHT)
    if len(own) == 2:
        findings.say(
            f"In these two sentences {literal.word(split.word)} has a cosine of "
            f"**{cosine(*own):.2f}** with itself. A static model always gives 1.00.",
            below,
        )
    x, y = plane.points.T
    table = {"sense": [split.names[label] for label in labels], "line": lines, "x": x, "y": y}
    with below.container(horizontal=True, vertical_alignment="center"):
        kept = plane.variance_kept
        findings.note(
            f"The picture of these {len(lines)} lines keeps {kept:.0%} of their variance."
        )
        tables.download(lambda: pd.DataFrame(table), "token-vectors", f"CSV of these {len(lines)}")


def _folder_box() -> str:
    """In a class there is none: a visitor must not make the server read a path."""
    if server.serves_class():
        return ""
    with st.expander("Use a model from a folder"):
        return st.text_input("Folder with tokenizer.json and an .onnx file").strip()


def _published_model() -> ModelFiles | None:
    if files := contextual.downloaded():
        return files
    findings.say(
        "A Transformer gives each occurrence a vector of its own. To see them, download the "
        f"English model {literal.word(MODEL)} (24 MB) from Hugging Face. Your text is not sent."
    )
    return work.job_on_click("Download the model", "Downloading", contextual.download, long=False)
