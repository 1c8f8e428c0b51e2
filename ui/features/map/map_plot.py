"""The Map page's plot: a word's neighbourhood at true distances, or a projection."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from engine.analysis.geometry.suggested_words import Suggestions
from engine.analysis.maps.radial_layout import neighbourhood
from engine.analysis.maps.word_map import (
    MOST_MOVED,
    WordMap,
    nearest_rows,
    pca_map,
    rows_of,
    tsne_map,
)
from engine.models.vectors import Vectors
from ui.features.map import radial_figure
from ui.frame import escaping, findings, url
from ui.frame.view import View
from ui.runtime import tasks
from ui.widgets import charts, tables
from ui.widgets.figures import word_scatter

LAYOUTS = {"true": "True distances", "pca": "PCA", "3d": "3-D", "tsne": "t-SNE"}
SIZES = (2000, 5000, 20_000, 50_000)
AROUND = 50
SMALL_VOCABULARY = 200  # here the nearest words would be much of the map
_CROWDED_HEIGHT = 600
_CLICK = "Click a word to see its neighbours."


@dataclass(frozen=True)
class Choice:
    layout: str
    scope: str

    @property
    def is_crowded(self) -> bool:
        return self.scope.isdecimal() and int(self.scope) >= SMALL_VOCABULARY


def choose(vectors: Vectors, suggested: Suggestions) -> Choice:
    """Draw the projection and scope controls. True distances need the nearest-words scope."""
    asked = url.get("layout") if url.get("layout") in LAYOUTS else ""
    scopes = _scopes(vectors, asked, suggested)
    scope = url.get("scope") if url.get("scope") in scopes else next(iter(scopes))
    layout = asked or "true"
    if layout == "true" and scope != "near":
        layout = "pca"

    def lay_out(chosen: str) -> None:
        url.put(layout=chosen, scope="near" if chosen == "true" else url.get("scope"))

    showing = url.showing("url_layout", layout, lay_out)
    st.segmented_control(
        "Kind of map", list(LAYOUTS), format_func=LAYOUTS.__getitem__, required=True, **showing
    )
    return Choice(layout, url.choice("Words on the map", "scope", scopes, st.selectbox, width=230))


def draw(current: View, choice: Choice, marked: Sequence[str]) -> None:
    """`marked` is the chosen word, then the neighbours that stand out."""
    vectors = current.vectors()
    if choice.layout == "true":
        _draw_rings(current, marked)
        return
    rows = _rows(vectors, choice.scope, marked[0], current.suggestions())
    if choice.layout == "tsne":
        found = tasks.job("Making the t-SNE map", tsne_map, vectors, rows)
    else:
        found = tasks.cached(pca_map, vectors, rows, 3 if choice.layout == "3d" else 2)
    height = _CROWDED_HEIGHT if choice.is_crowded else word_scatter.HEIGHT
    _draw_map(current, found, marked, height)


def has_content_words(vectors: Vectors, suggested: Suggestions) -> bool:
    """Whether a sample's suggested words make a map of their own."""
    count = len(rows_of(vectors, suggested.highlights))
    return suggested.curated and 10 <= count <= len(vectors.words) / 2


def _scopes(vectors: Vectors, layout: str, suggested: Suggestions) -> dict[str, str]:
    """List the sets of words to map, default first. Flat maps default to a small set."""
    total = len(vectors.words)
    # A file of vectors has no counts, though its order is usually that of frequency.
    leading = "The first {:,}" if vectors.frequencies is None else "The {:,} most frequent"
    sizes = [min(size, total) for size in SIZES]
    wide = {str(n): ("All {:,}" if n == total else leading).format(n) for n in sizes}
    near = {"near": f"The {min(AROUND, total - 1)} nearest words"} if total > 1 else {}
    curated = {}
    if has_content_words(vectors, suggested):
        curated["suggested"] = f"{len(rows_of(vectors, suggested.highlights))} suggested words"
    if layout in ("3d", "tsne"):
        return wide | near | curated
    if layout == "true" or total >= SMALL_VOCABULARY:
        return near | curated | wide
    return curated | wide | near


def _rows(vectors: Vectors, scope: str, word: str, suggested: Suggestions) -> np.ndarray:
    if scope == "near":
        return nearest_rows(vectors, word, AROUND + (word in vectors))
    if scope == "suggested":
        return rows_of(vectors, suggested.highlights)
    return np.arange(int(scope))


def _following(words: Sequence[str], points: np.ndarray) -> Callable[[dict[str, Any]], None]:
    def follow(point: dict[str, Any]) -> None:
        distances = np.linalg.norm(points - (point["x"], point["y"]), axis=1)
        url.put(word=words[int(distances.argmin())])

    return follow


def _draw_rings(current: View, marked: Sequence[str]) -> None:
    word = marked[0]
    found = tasks.cached(neighbourhood, current.vectors(), word, AROUND)
    title = f"{current.model_name}: {found.words[0]} is nearest to {word}"
    figure = radial_figure.rings(found, marked)
    follow = _following([word, *found.words], np.vstack([(0, 0), found.points]))
    caption = (
        f"The rings mark cosines with “{word}”. A word's distance from it is 1 − cosine, and its "
        f"direction comes from PCA. The {len(marked) - 1} nearest words are in bold."
    )
    charts.show(figure, title, "map", word_scatter.HEIGHT, follow, caption)
    findings.note(
        f"Words nearer to {escaping.word(word)} are more like it. The numbers are cosines.",
        hint=_CLICK,
        more="A word's distance from the centre is exactly 1 − cosine. Its direction comes from "
        f"PCA, which shows {found.variance_kept:.0%} of the variance, so two words that are drawn "
        "side by side need not be similar to each other.",
    )


def _draw_map(current: View, found: WordMap, marked: Sequence[str], height: int) -> None:
    is_flat, word = found.points.shape[1] == 2, marked[0]
    highlights = current.suggestions().highlights
    figure = (word_scatter.flat if is_flat else word_scatter.solid)(found, marked, highlights)
    figure.layout.showlegend = not charts.on_phone()  # there it would crowd the labels
    if found.projection is None:
        finding = "t-SNE keeps similar words together, but distorts distances"
    else:
        finding = f"this picture shows {found.projection.variance_kept:.0%} of the variance"
    points = np.vstack([tasks.cached(found.locate, marked), found.points])
    follow = _following([*marked, *found.words], points)
    title = f"{current.model_name}: {finding}"
    caption = (
        f"{len(found.rows):,} words. In bold: “{word}” and its nearest words in all dimensions. "
        f"{_method(found)}"
    )
    charts.show(figure, title, "map", height, follow if is_flat else None, caption)
    kept, nearest = tasks.cached(found.kept_neighbours, word)
    hint = _CLICK if is_flat else "Drag to turn."
    if found.regions:
        hint += " Click a region's name, or +, for more words."
    findings.note(
        f"Of the {nearest} words here that are most like {escaping.word(word)}, **{kept}** "
        f"{'is' if kept == 1 else 'are'} also drawn nearest to it.",
        hint=hint,
        more=_method(found),
    )
    tables.download(lambda: _places(found), "map", "CSV of the map")


def _method(found: WordMap) -> str:
    sentences = ["Each colour is a group of similar words, found by using all dimensions."]
    if found.regions:
        sentences.append("Each box names a region of the map after its most typical words.")
    if found.projection is not None:
        sentences.append(
            f"The vectors have {found.vectors.dim:,} dimensions. PCA draws only the directions "
            "(components) in which these words differ most. The percentages say how much of the "
            "variance each one shows."
        )
    else:
        later = f"word after the first {MOST_MOVED:,}"
        unmoved = later if len(found.rows) > MOST_MOVED else "bold word from outside this set"
        sentences.append(
            "t-SNE moves each word towards its neighbours: the sizes of clumps and the gaps "
            f"between them mean little. A {unmoved} is simply placed beside its neighbours."
        )
    return " ".join(sentences)


def _places(found: WordMap) -> pd.DataFrame:
    places = dict(zip("xyz", found.points.T, strict=False))
    return pd.DataFrame({"word": found.words, **places, "group": found.groups + 1})
