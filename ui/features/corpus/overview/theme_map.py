"""The map of documents or passages, coloured by theme or by a column."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from plotly.colors import sample_colorscale

from engine.analysis.themes.document_map import theme_map
from engine.analysis.themes.topic_model import Themes
from engine.text.corpus import Corpus
from engine.text.data_quality.spans import byte_spans
from engine.text.structure import Column
from ui.frame import escaping, findings, url
from ui.frame.view import View
from ui.runtime import tasks
from ui.widgets import charts
from ui.widgets.concordance.text_lines import pluralise
from ui.widgets.controls import column_picker
from ui.widgets.figures.label_layer import Label, add_labels

# Beyond the shared palette, the numbers on the map tell themes apart.
_COLOURS = (*charts.SERIES[:-1], "#c2413b", "#6f5bd0", "#8c6239", "#e58fb1", "#6b9a1f", "#1d7f8c")
_CATEGORIES, _STEPS = 6, 5
_LABEL, _HOVER_TOKENS = 16, 8
_HEIGHT = 215

_Group = tuple[str, str, np.ndarray]  # a label, a colour and a mask over the dots


def colour_of(theme: int) -> str:
    return _COLOURS[theme % len(_COLOURS)]


def show(current: View, themes: Themes, names: Sequence[str], opened: int) -> None:
    """Draw the map, highlighting the `opened` theme. A click puts its passage into the URL."""
    corpus = current.corpus()
    offered = {
        name: kind for name, kind in column_picker.offered(current).items() if kind != "identifier"
    }
    labels = {name: f"Coloured by {name}" for name in ["theme", *offered]}
    by = url.choice("Colour", "dots", labels, st.selectbox, label_visibility="collapsed")
    places, own = tasks.cached(theme_map, themes), themes.unit_labels[themes.sample]
    if by == "theme":
        groups = [(name, colour_of(theme), own == theme) for theme, name in enumerate(names)]
    else:
        groups = _groups(column_picker.get(current, by), themes.bounds[themes.sample])
    figure = _plot(places, groups, tasks.cached(_openings, corpus, themes), themes)
    figure.layout.showlegend = by != "theme"
    if by == "theme" and 0 <= opened < len(names):
        name = escaping.plot(names[opened])
        figure.update_traces(marker_opacity=0.2, selector=lambda trace: trace.name != name)

    units, noun = len(themes.unit_labels), "passages"
    if units <= np.count_nonzero(np.diff(corpus.document_bounds)):
        units, noun = len(corpus.document_names), "documents"
    count = f"{len(places):,} of {units:,}" if len(places) < units else f"{units:,}"
    if url.get("dot") in (units_shown := list(map(str, themes.sample))):
        x, y = places[units_shown.index(url.get("dot"))]
        charts.add_ring(figure, x, y, size=18, width=3)
    title = f"{pluralise(len(themes), 'theme')} in {count} {noun}"
    charts.show(figure, title, "themes", _HEIGHT, lambda dot: url.put(dot=dot.get("customdata")))
    findings.note(
        "Nearby dots are similar. Long distances mean nothing.", hint="Click a dot to read it."
    )


def _groups(column: Column, positions: np.ndarray) -> list[_Group]:
    codes, labels = column.at(positions), column.labels
    present, counts = np.unique(codes[codes >= 0], return_counts=True)
    if column.ordered and len(present):
        parts = np.array_split(present, min(_STEPS, len(present)))
        shades = sample_colorscale("Viridis", np.linspace(0.1, 0.9, len(parts)).tolist())
        groups = [
            (
                ("from " if len(part) > 1 else "") + labels[part[0]][:_LABEL],
                shade,
                np.isin(codes, part),
            )
            for part, shade in zip(parts, shades, strict=True)
        ]
        rest = "none"
    else:
        leading = present[np.argsort(-counts, kind="stable")[:_CATEGORIES]]
        groups = [(labels[c][:_LABEL], colour_of(n), codes == c) for n, c in enumerate(leading)]
        rest = "other" if len(present) > _CATEGORIES else "none"
    others = ~np.any([np.zeros(len(codes), bool), *(mask for _, _, mask in groups)], axis=0)
    return [*groups, (rest, charts.FAINT, others)]


def _openings(corpus: Corpus, themes: Themes) -> list[str]:
    starts, ends = themes.bounds[themes.sample], themes.bounds[themes.sample + 1]
    spans = byte_spans(corpus, starts, np.minimum(ends, starts + _HOVER_TOKENS)).tolist()
    return [
        escaping.plot(corpus.text[first:last].decode().strip()[:70] + (" …" if is_cut else ""))
        for (first, last), is_cut in zip(spans, ends > starts + _HOVER_TOKENS, strict=True)
    ]


def _plot(
    places: np.ndarray, groups: list[_Group], openings: list[str], themes: Themes
) -> go.Figure:
    own = themes.unit_labels[themes.sample]
    size = float(np.clip(150 / np.sqrt(len(places)), 5, 13))
    traces = [
        go.Scatter(
            x=places[mask, 0],
            y=places[mask, 1],
            name=escaping.plot(label),
            mode="markers",
            marker={"color": colour, "size": size, "opacity": 0.8},
            customdata=themes.sample[mask].tolist(),
            text=[openings[dot] for dot in np.flatnonzero(mask)],
            hovertemplate=f"<b>{escaping.plot(label)}</b><br>%{{text}}<extra></extra>",
        )
        for label, colour, mask in groups
        if mask.any()
    ]
    layout = {
        "xaxis": {"visible": False},
        "yaxis": {"visible": False},
        "margin": {"l": 0, "r": 0, "t": 0, "b": 0},
        "legend": {"orientation": "v", "x": 1, "y": 1, "yanchor": "top", "itemsizing": "constant"},
        "hovermode": "closest",
        "dragmode": False,
    }
    figure, present = go.Figure(traces, layout), np.unique(own).tolist()
    numbers = [
        Label(str(theme + 1), size=13, bold=True, centred=True, boxed=True) for theme in present
    ]
    add_labels(figure, np.array([_densest(places[own == theme]) for theme in present]), numbers)
    return figure


def _densest(places: np.ndarray) -> np.ndarray:
    """Return the most central dot. The mean could fall between two separate clusters."""
    some = places[:200]
    return some[np.sqrt(np.linalg.norm(some[:, None] - some, axis=2)).sum(axis=1).argmin()]
