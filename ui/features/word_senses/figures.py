"""The charts on word senses. A sense has the same colour in all of them."""

import textwrap
from collections.abc import Mapping, Sequence

import numpy as np
import plotly.graph_objects as go
from plotly.colors import hex_to_rgb

from engine.analysis.senses.conflation_experiments import SensePosition
from engine.analysis.senses.sense_splits import SenseRows
from engine.analysis.senses.sense_vectors import SenseMap
from ui.frame import escaping
from ui.widgets import charts
from ui.widgets.figures.label_layer import Label, add_labels, frame

MAP_HEIGHT = 300
CLOUD_HEIGHT = 320
_SYMBOLS = ("circle", "square", "triangle-up", "cross", "pentagon", "x")
_STAR: dict[str, object] = {"color": charts.GREY, "symbol": "star", "size": 22}
_HOVER = "%{text}<extra></extra>"


def row_as_sum(rows: SenseRows, columns: list[int], word: str, names: Sequence[str]) -> go.Figure:
    """Show the word's row as the sum of its senses' rows, shaded by their shares.

    A row's name goes above it, where a long one takes no width from the cells.
    """
    figure, cells = go.Figure(), rows.parts[:, columns]
    places = 0 if cells.sum(axis=0).max() >= 10_000 else 1
    # Rounding the running totals makes the printed cells add up to the printed total.
    running = cells.astype(float).cumsum(axis=0).round(places)
    cells, totals = np.diff(running, axis=0, prepend=0), running[-1]
    shades = [*rows.shares[:, columns], np.ones(len(columns))]
    colours = [*charts.SERIES[: len(names)], charts.GREY]
    signed = [names[0], *(f"+ {name}" for name in names[1:]), f"= {word}"]
    for line, (counts, colour) in enumerate(zip([*cells, totals], colours, strict=True)):
        name = {"text": f"<b>{escaping.plot(signed[line])}</b>", "font": {"color": colour}}
        figure.add_annotation(name, x=-0.5, xanchor="left", y=line - 0.49, showarrow=False)
        red, green, blue = hex_to_rgb(colour)
        figure.add_heatmap(
            z=[shades[line]],
            y=[line - 0.28, line + 0.28],  # its edges
            colorscale=[(end, f"rgba({red}, {green}, {blue}, {0.45 * end})") for end in (0, 1)],
            zmin=0,
            zmax=1,
            xgap=3,
            showscale=False,
            hoverinfo="skip",
        )
        texts = [f"{x:,.{places}f}".removesuffix(".0") for x in counts]
        font = {"size": 17, "weight": 700 if line == len(names) else 400}
        figure.add_scatter(y=[line] * len(texts), text=texts, mode="text", textfont=font)
    figure.add_hline(len(names) - 0.67, line={"color": charts.GREY, "width": 2})
    contexts = charts.word_axis([rows.contexts[k] for k in columns], "Context word")
    bare = {"showgrid": False, "zeroline": False, "fixedrange": True}
    return figure.update_layout(
        xaxis=contexts | bare | {"side": "top", "range": [-0.5, len(columns) - 0.5]},
        yaxis=bare | {"visible": False, "range": [len(names) + 0.3, -0.7]},
        showlegend=False,
        hovermode=False,
    )


def sense_map(plane: SenseMap, word: str, names: Sequence[str]) -> go.Figure:
    figure = go.Figure()
    for sense, point in enumerate(plane.senses):
        x, y = np.column_stack([plane.single, point])
        line = {"color": charts.GREY, "dash": "dot", "width": 1.5}
        figure.add_scatter(x=x, y=y, mode="lines", line=line, hoverinfo="skip")
        own = [(near, place) for near, owner, place in plane.neighbours if owner == sense]
        _points(figure, [p for _, p in own], [near for near, _ in own], _marker(sense, 8))
        _points(figure, [point], [names[sense]], _marker(sense, 18))
    _points(figure, [plane.single], [word], _STAR)
    points = np.array([plane.single, *plane.senses, *(place for _, _, place in plane.neighbours)])
    labels = [
        Label(word, None, 18, bold=True, insist=True),
        *(Label(name, charts.SERIES[n], 16, True, True) for n, name in enumerate(names)),
        *(Label(near, None, 14, insist=True) for near, _, _ in plane.neighbours),
    ]
    frame(figure, points, margin=0.2)
    add_labels(figure, points, labels)
    return _as_plane(figure).update_layout(showlegend=False)


def leanings(
    single: Mapping[str, SensePosition],
    split: Sequence[SensePosition],
    word: str,
    names: Sequence[str],
    noun: str,
) -> go.Figure:
    """A line for each model, with a mark for each vector that it gives the word."""
    figure, models = go.Figure(), [*single, f"One word for each {noun}"] if split else list(single)
    places = [(position.lean, line) for line, position in enumerate(single.values())]
    _points(figure, places, [word] * len(places), _STAR, word)
    for sense, position in enumerate(split):
        name = names[sense]
        _points(figure, [(position.lean, len(single))], [name], _marker(sense, 18), name)
    for sense, x in enumerate((-1, 1)):
        figure.add_vline(x, line={"color": charts.SERIES[sense], "dash": "dot"})
    reach = max(1.25, *(abs(position.lean) + 0.1 for position in [*single.values(), *split]))
    ticks = [f"typical words of<br>{escaping.plot(name)}" for name in names[:2]]
    lines = charts.word_axis(models, "Model")
    narrow = charts.on_phone()  # the axis then has room for its two ends only
    if narrow:
        lines |= {"title": None, "ticktext": [t.replace(": ", ":<br>") for t in lines["ticktext"]]}
    return figure.update_layout(
        showlegend=True,
        xaxis={
            "title": "Where the vector points",
            "range": [-reach, reach],
            "tickvals": [-1, 0, 1],
            "ticktext": [ticks[0], "" if narrow else "halfway", ticks[1]],
            "tickangle": 0,
            "ticklabeloverflow": "allow",
        },
        yaxis=lines | {"range": [len(models) - 0.5, -0.5]},
    ).update_yaxes(zeroline=False)


def one_point(word: str, occurrences: int) -> go.Figure:
    figure = go.Figure()
    _points(figure, [(0, 0)], [word], _STAR)
    note = f"all {occurrences:,} occurrences"
    figure.add_annotation(x=0, y=0, text=note, showarrow=False, yshift=-28)
    limits = {"range": [-1, 1]}
    return _as_plane(figure).update_layout(showlegend=False, xaxis=limits, yaxis=limits)


def cloud(
    points: np.ndarray,
    labels: np.ndarray,
    sentences: Sequence[str],
    names: Sequence[str],
    typed: np.ndarray,
    typed_sentences: Mapping[str, str],
) -> go.Figure:
    """`typed_sentences` maps a short label to the sentence of each point in `typed`."""
    figure = go.Figure()
    for sense, name in enumerate(names):
        own = np.flatnonzero(labels == sense).tolist()
        marker = _marker(sense, 9) | {"opacity": 0.75}
        _points(figure, list(points[own]), [sentences[n] for n in own], marker, name)
    diamond = _STAR | {"symbol": "diamond", "size": 16}
    _points(figure, list(typed), list(typed_sentences.values()), diamond)
    notes = [Label(label, bold=True, insist=True) for label in typed_sentences]
    frame(figure, np.vstack([points, typed]))
    add_labels(figure, typed, notes, avoid=points)
    return _as_plane(figure)


def _marker(sense: int, size: int) -> dict[str, object]:
    return {"color": charts.SERIES[sense], "symbol": _SYMBOLS[sense], "size": size}


def _points(
    figure: go.Figure,
    points: Sequence[np.ndarray | tuple[float, float]],
    texts: Sequence[str],
    marker: dict[str, object],
    name: str = "",
) -> None:
    figure.add_scatter(
        x=[float(point[0]) for point in points],
        y=[float(point[1]) for point in points],
        text=["<br>".join(map(escaping.plot, textwrap.wrap(text, 60))) for text in texts],
        mode="markers",
        marker=marker,
        name=escaping.plot(name),
        showlegend=bool(name),
        hovertemplate=_HOVER,
    )


def _as_plane(figure: go.Figure) -> go.Figure:
    bare = {"showticklabels": False, "zeroline": False, "showgrid": False, "showline": True}
    figure.update_xaxes(bare, title="Component 1 (PCA)")
    return figure.update_yaxes(bare, title="Component 2 (PCA)")
