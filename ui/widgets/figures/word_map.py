"""The map: every word a dot in its group's colour, and one word's neighbours marked."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from engine.analysis.maps.word_map import WordMap, rows_of
from ui.frame import literal
from ui.widgets import charts
from ui.widgets.figures.labels import HALO, Label, add_labels, frame_around

HEIGHT = 470
PLOT_AREA = (600, 375)
GROUP_COLOURS = tuple(colour for colour in charts.SERIES if colour != charts.ORANGE)
BARE = {"showticklabels": False, "showgrid": False, "zeroline": False}

_LEGEND = {"itemsizing": "constant", "font": {"size": 13}}
_EYE = (1.3, 1.3, 0.35)
_WEBGL_POINTS = 500
SPARSE_POINTS = 100  # up to here, every dot asks for a label, and no label covers a dot
_MOST_LABELS = 70
_FUNCTION_WORDS = 100  # about this many lead a real vocabulary, and they make dull landmarks
_CELLS = (16, 20)  # each cell of this grid offers its most frequent word as a label


def flat(found: WordMap, marked: Sequence[str], highlights: Sequence[str]) -> go.Figure:
    """`marked` is the chosen word, then its neighbours."""
    near = found.locate(list(marked))
    scatter = go.Scattergl if len(found.rows) > _WEBGL_POINTS else go.Scatter
    figure = go.Figure([*_groups(found, scatter), *_marks(marked, near, scatter)])
    figure.update_traces(unselected_marker_opacity=dot_style(found)["opacity"])
    others = _landmarks(found, marked, highlights)
    labels = [Label(marked[0], charts.ORANGE, 21, bold=True, insist=True)]
    labels += [Label(word, charts.ORANGE, 16, bold=True, insist=True) for word in marked[1:]]
    sparse = len(found.rows) <= SPARSE_POINTS
    size = 16 if len(found.rows) < 40 else 14
    labels += [
        Label(found.vectors.words[row], size=size, insist=sparse) for row in found.rows[others]
    ]
    frame = frame_around(np.vstack([near, found.points]), PLOT_AREA, equal=False)
    add_labels(figure, np.vstack([near, found.points[others]]), labels, frame, _MOST_LABELS)
    return name_axes(figure, found)


def solid(found: WordMap, marked: Sequence[str]) -> go.Figure:
    """Only the marked words are labelled, as the picture turns."""
    near = found.locate(list(marked))
    figure = go.Figure([*_groups(found, go.Scatter3d), *_marks(marked, near, go.Scatter3d)])
    for trace in figure.select_traces(selector=lambda trace: "markers" in trace.mode):
        trace.marker.size *= 0.6
    scene: dict[str, Any] = {
        f"{letter}axis": {"title": title, "showticklabels": False, "showspikes": False}
        for letter, title in zip("xyz", _axis_titles(found), strict=True)
    }
    spans = np.ptp(np.vstack([near, found.points]), axis=0) + 1e-9
    scene["annotations"] = _fanned_labels(marked, near, near / spans)
    camera = {"eye": dict(zip("xyz", _EYE, strict=True)), "center": {"z": -0.2}}
    return figure.update_layout(
        scene=scene | {"aspectmode": "cube", "camera": camera}, legend=_LEGEND
    )


def word_at(found: WordMap, marked: Sequence[str], x: float, y: float) -> str:
    """The word whose dot was clicked."""
    points = np.vstack([found.locate(list(marked)), found.points])
    n = int(np.linalg.norm(points - (x, y), axis=1).argmin())
    return marked[n] if n < len(marked) else found.vectors.words[found.rows[n - len(marked)]]


def name_axes(figure: go.Figure, found: WordMap) -> go.Figure:
    x, y = _axis_titles(found)
    return figure.update_layout(
        xaxis=BARE | {"title": x}, yaxis=BARE | {"title": y}, legend=_LEGEND
    )


def dot_style(found: WordMap) -> dict[str, float]:
    """The more dots, the smaller and fainter, so that labels can be read over them."""
    crowd = np.log10(len(found.rows))
    return {
        "size": float(np.interp(crowd, [2, 3, 4.3], [10, 6, 3])),
        "opacity": float(np.interp(crowd, [2, 3, 4.3], [0.9, 0.65, 0.4])),
    }


def group_name(words: Sequence[str]) -> str:
    return literal.plot(", ".join(Label(word).text for word in words) + "…")


def _fanned_labels(marked: Sequence[str], near: np.ndarray, in_cube: np.ndarray) -> list[Any]:
    """Each label rises with its dot's rank from the bottom, so at the opening angle none meet."""
    across = np.cross((0, 0, 1), _EYE)
    heights, sideways = in_cube @ np.cross(_EYE, across), in_cube @ across
    right = sideways > np.median(sideways)
    notes = []
    for n, word in enumerate(marked):
        side = heights[right == right[n]]
        rank = np.argsort(np.argsort(side))[np.count_nonzero(right[:n] == right[n])]
        notes.append(
            dict(zip("xyz", near[n].tolist(), strict=True))
            | {"text": literal.plot(Label(word).text), "xanchor": "left" if right[n] else "right"}
            | {"ax": 60 if right[n] else -60, "ay": float(24 * ((len(side) - 1) / 2 - rank))}
            | {"arrowcolor": charts.ORANGE, "arrowwidth": 1, "arrowhead": 0}
            | {
                "font": {
                    "color": charts.ORANGE,
                    "size": 16 if n else 21,
                    "weight": 700,
                    "shadow": HALO,
                }
            }
        )
    return notes


def _groups(found: WordMap, scatter: Any) -> list[Any]:
    traces = []
    for number, names in enumerate(found.group_words):
        members = found.groups == number
        words = [found.vectors.words[row] for row in found.rows[members].tolist()]
        marker = {"color": GROUP_COLOURS[number], **dot_style(found)}
        traces.append(_dots(scatter, words, found.points[members], marker, name=group_name(names)))
    return traces


def _marks(marked: Sequence[str], near: np.ndarray, scatter: Any) -> list[Any]:
    spokes = np.stack([np.broadcast_to(near[0], near.shape), near], axis=1).reshape(-1, len(near.T))
    line = {"color": charts.ORANGE, "width": 1.2}
    lines = {"mode": "lines", "line": line, "opacity": 0.3, "hoverinfo": "skip"}
    orange = {"color": charts.ORANGE, "opacity": 1}
    return [
        scatter(**_coordinates(spokes), **lines, showlegend=False),
        _dots(scatter, marked[1:], near[1:], orange | {"size": 10}, showlegend=False),
        _dots(
            scatter,
            marked[:1],
            near[:1],
            orange | {"size": 14, "symbol": "diamond"},
            showlegend=False,
        ),
    ]


def _dots(
    scatter: Any, words: Sequence[str], points: np.ndarray, marker: dict[str, Any], **options: Any
) -> Any:
    hover = {
        "hovertext": np.array([literal.plot(word) for word in words], object),
        "hoverinfo": "text",
    }
    return scatter(**_coordinates(points), mode="markers", marker=marker, **hover, **options)


def _coordinates(points: np.ndarray) -> dict[str, np.ndarray]:
    return dict(zip("xyz", points.T, strict=False))


def _landmarks(found: WordMap, marked: Sequence[str], highlights: Sequence[str]) -> np.ndarray:
    """Which of the mapped words to label, the most important first."""
    free = np.flatnonzero(~np.isin(found.rows, rows_of(found.vectors, marked)))
    favoured = np.isin(found.rows, rows_of(found.vectors, highlights))
    if len(free) > _CELLS[0] * _CELLS[1]:
        offered = free[_FUNCTION_WORDS:]
        spread = found.points[offered] - found.points.min(axis=0)
        cells = (spread / (spread.max(axis=0) + 1e-9) * _CELLS).astype(int)
        _, first = np.unique(cells @ (_CELLS[1] + 1, 1), return_index=True)
        free = np.union1d(offered[first], free[favoured[free]])
    return free[np.argsort(~favoured[free], kind="stable")]


def _axis_titles(found: WordMap) -> list[str]:
    if found.projection is None:
        return ["t-SNE 1 (no unit)", "t-SNE 2 (no unit)"]
    return [f"Component {n} ({share:.1%})" for n, share in enumerate(found.projection.shares, 1)]
