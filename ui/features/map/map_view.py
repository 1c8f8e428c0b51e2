"""The map, one word's neighbours, and the text behind both."""

from typing import Any

import numpy as np
import streamlit as st

from engine.analysis.geometry.analogies import spelling
from engine.analysis.geometry.neighbours import neighbours
from engine.analysis.geometry.suggestions import Suggestions
from engine.analysis.maps.word_map import WordMap, nearest_rows, pca_map, rows_of, tsne_map
from engine.models.vectors import Vectors
from ui.frame import findings, literal, url
from ui.frame.guard import guard
from ui.frame.view import View
from ui.runtime import work
from ui.widgets import charts, tables
from ui.widgets.figures import word_map
from ui.widgets.lines import word_lines
from ui.widgets.rarity import warn_if_rare
from ui.widgets.why_close import why_close

LAYOUTS = {"pca": "PCA", "3d": "PCA in 3-D", "tsne": "t-SNE"}
SIZES = (2000, 5000, 20_000)
MOST_FOR_TSNE = 5000
AROUND = 50
SMALL_VOCABULARY = 200  # here ten neighbours would reach across the map, so five are marked


def show(current: View) -> None:
    vectors, suggested = current.vectors(), current.suggestions()
    with st.container(horizontal=True):
        typed = url.text("Word", "word", suggested.word, width=200)
        layout = url.choice("Projection", "layout", LAYOUTS)
        scopes = _scopes(vectors, layout, suggested)
        scope = url.choice("Words on the map", "scope", scopes, st.selectbox, width=250)
    word = _known(vectors, typed, suggested.word)
    near = work.cached(neighbours, vectors, word)
    marked = near[:5] if len(vectors.words) < SMALL_VOCABULARY else near
    left, right = st.columns([3, 1])
    with left, guard():
        _draw(
            _mapped(vectors, layout, _rows(vectors, scope, word, suggested)),
            [word, *dict(marked)],
            current,
        )
    with right:
        findings.say(f"**Nearest to {literal.word(word)}**")
        table = f"neighbours-of-{word}"
        picked = tables.neighbours(near, table, pick=True)
        findings.note(
            "Cosine, in the full space: 1 for the same direction, about 0 for unrelated words.",
            hint="Tick a row to see why it is close.",
        )
        warn_if_rare(vectors, word)
    if current.has_text and word in vectors:
        findings.heading("Where does this vector come from?")
        word_lines(word, "map")
    if picked is not None:
        _explain(word, near[picked][0], table)


def has_telling_words(vectors: Vectors, suggested: Suggestions) -> bool:
    """Whether a sample's suggested words make a map of their own."""
    count = len(rows_of(vectors, suggested.highlights))
    return suggested.curated and 10 <= count <= len(vectors.words) / 2


def _known(vectors: Vectors, typed: str, otherwise: str) -> str:
    """An unknown word gets its message, and the map stays."""
    with guard():
        vectors[typed]
        return spelling(vectors, typed)
    return otherwise if otherwise in vectors else vectors.words[0]


def _scopes(vectors: Vectors, layout: str, suggested: Suggestions) -> dict[str, str]:
    """The default comes first: for flat PCA, few enough words that two axes can part them."""
    total = len(vectors.words)
    sizes = [min(size, total) for size in SIZES if layout != "tsne" or size <= MOST_FOR_TSNE]
    # A file of vectors has no counts, though its order is usually that of frequency.
    leading = "The first {:,}" if vectors.frequencies is None else "The {:,} most frequent"
    wide = {str(n): ("All {:,}" if n == total else leading).format(n) for n in sizes}
    narrow = {}
    if total >= SMALL_VOCABULARY:
        narrow["near"] = f"The {AROUND} nearest"
    if has_telling_words(vectors, suggested):
        narrow["suggested"] = f"{len(rows_of(vectors, suggested.highlights))} suggested words"
    return narrow | wide if layout == "pca" else wide | narrow


def _rows(vectors: Vectors, scope: str, word: str, suggested: Suggestions) -> np.ndarray:
    if scope == "near":
        return nearest_rows(vectors, word, AROUND)
    if scope == "suggested":
        return rows_of(vectors, suggested.highlights)
    return np.arange(int(scope))


def _mapped(vectors: Vectors, layout: str, rows: np.ndarray) -> WordMap:
    if layout == "tsne":
        return work.job("Making the t-SNE map", tsne_map, vectors, rows)
    return work.cached(pca_map, vectors, rows, 3 if layout == "3d" else 2)


def _draw(found: WordMap, marked: list[str], current: View) -> None:
    is_flat, word = found.points.shape[1] == 2, marked[0]
    if is_flat:
        figure = word_map.flat(found, marked, current.suggestions().highlights)
    else:
        figure = word_map.solid(found, marked)
    figure.layout.showlegend = not charts.on_phone()  # there it would crowd the labels
    if found.projection is None:
        finding = "t-SNE keeps neighbours together, not distances"
    else:
        finding = f"this picture keeps {found.projection.variance_kept:.0%} of the variance"
    title = f"{current.model_name}: {finding}"

    def follow(point: dict[str, Any]) -> None:
        url.put(word=word_map.word_at(found, marked, point["x"], point["y"]))

    charts.show(figure, title, "map", word_map.HEIGHT, follow if is_flat else None)
    kept, nearest = work.cached(found.kept_neighbours, word)
    findings.note(
        f"Of the {nearest} mapped words nearest to {literal.word(word)}, **{kept}** are also "
        "nearest in the picture. Colours are groups found in the full space. " + _method(found),
        hint="Click a dot to follow its word." if is_flat else "Drag to turn; hover for words.",
    )


def _method(found: WordMap) -> str:
    if found.projection is None:
        return (
            "t-SNE moves each word towards its neighbours: the sizes of clumps and the gaps "
            "between them mean little. A marked word that was not mapped stands by its nearest."
        )
    return (
        "PCA draws the directions, or components, along which these words differ most, out of "
        f"{found.vectors.dim:,}. Variance measures that spread."
    )


def _explain(word: str, neighbour: str, table: str) -> None:
    def untick() -> None:
        st.session_state[f"table {table}"] = {"selection": {"rows": []}}

    @st.dialog("Why are these two close?", width="large", on_dismiss=untick)
    def dialog() -> None:
        why_close(word, neighbour, "map")

    dialog()
