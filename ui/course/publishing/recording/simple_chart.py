"""Converts a flat Plotly figure to the lines, dots, boxes and texts that svg_chart.js draws.

Plotly's script is 1.4 MB even when compressed, which is too much for a phone on a slow network.
Only a figure that this module does not cover, such as a 3D map, needs it.
"""

import json
from collections.abc import Iterator
from typing import Any

import numpy as np
import plotly.graph_objects as go

from ui.course.publishing.recording.chart_axes import Axis
from ui.course.publishing.recording.chart_text import coordinates, each, plain, tooltips
from ui.widgets import charts

Mark = dict[str, Any]  # "x" and "y" hold an axis and its values, until the ranges are known

_LOSS_FRAMES = 60
_FRAME_MILLISECONDS = 150


def is_simple(figure: go.Figure) -> bool:
    """Whether the figure has one x axis, and only marks that `to_json` converts."""
    is_moved = all(len(frame.data) == 1 and frame.data[0].x is not None for frame in figure.frames)
    return is_moved and figure.layout.xaxis.type != "date" and all(map(_is_simple, figure.data))


def to_json(figure: go.Figure, grows: bool = False) -> dict[str, Any]:
    """With `grows`, the first line can be played from its start, as a loss curve is."""
    chart, layout = _Chart(figure), figure.layout
    shapes = [chart.shape(shape) for shape in layout.shapes]
    traces = [mark for n, trace in enumerate(figure.data) for mark in chart.trace(n, trace)]
    notes = [mark for note in layout.annotations for mark in chart.annotation(note)]
    marks = [_placed(mark) for mark in (*shapes, *traces, *notes)]
    x, y = chart.axis("x"), chart.axis("y")
    spans = [abs(axis.range[1] - axis.range[0]) for axis in (x, y)]
    return {
        "height": layout.height,
        "aspect": spans[0] / spans[1] if layout.yaxis.scaleanchor else None,
        "axes": [axis.to_json() for axis in chart.axes.values()],
        "marks": marks,
        "legend": chart.legend if layout.showlegend is not False and len(figure.data) > 1 else [],
        "labels": chart.labels(),
        "player": _growth(figure) if grows else chart.player(),
    }


def _is_simple(trace: Any) -> bool:
    if trace.type not in ("scatter", "scattergl", "bar", "heatmap") or trace.xaxis not in (
        None,
        "x",
    ):
        return False
    if trace.type == "heatmap":
        return trace.texttemplate is None
    colours = each(trace.marker.color, 1)
    is_plain = trace.type == "bar" or (
        trace.fill in (None, "toself", "tozeroy")
        and trace.line.shape in (None, "linear")
        and not getattr(trace, "stackgroup", None)
    )
    return is_plain and all(isinstance(colour, str | None) for colour in colours)


def _placed(mark: Mark) -> Mark:
    placed = {k: mark[k][0].positions(mark[k][1]) if mark[k][0] else mark[k][1] for k in "xy"}
    return {name: _compact(value) for name, value in mark.items() if value is not None} | placed


def _compact(value: Any) -> Any:
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else value


def _growth(figure: go.Figure) -> dict[str, Any]:
    epochs = figure.data[0].x
    counts = np.unique(np.linspace(1, len(epochs), _LOSS_FRAMES).round().astype(int)).tolist()
    frames = [{"name": f"Epoch {epochs[count - 1]}", "count": count} for count in counts]
    return {"frames": frames, "milliseconds": _FRAME_MILLISECONDS, "start": len(frames) - 1}


class _Chart:
    def __init__(self, figure: go.Figure) -> None:
        self.figure, self.layout = figure, figure.layout
        self.axes: dict[str, Axis] = {}
        self.legend: list[dict[str, Any]] = []
        self._stacks: dict[float, float] = {}

    def axis(self, name: str) -> Axis:
        if name not in self.axes:
            self.axes[name] = Axis(self.layout[f"{name[0]}axis{name[1:]}"], name[0] == "x")
        return self.axes[name]

    def trace(self, number: int, trace: Any) -> Iterator[Mark]:
        x, y = self.axis("x"), self.axis(trace.yaxis or "y")
        if trace.type == "heatmap":
            yield _cells(trace, x, y)
            return
        palette = self.layout.colorway or charts.SERIES
        line = getattr(trace, "line", None)
        colour = (line and line.color) or palette[number % len(palette)]
        fill = colour if trace.marker.color is None else trace.marker.color
        xs, ys = coordinates(trace)
        at = {"x": (x, x.include(x.values(xs))), "y": (y, y.include(y.values(ys)))}
        tips = None if trace.hoverinfo == "skip" else tooltips(trace, self.layout)
        mode = "bars" if trace.type == "bar" else trace.mode or "lines"
        common = {"trace": number, "opacity": trace.opacity}
        key = {"name": plain(trace.name), "colour": next(iter(each(fill, 1)), colour)}
        if mode == "bars":
            yield from self._bars(trace, at, common | {"colour": fill, "tips": tips})
            key["symbol"] = "square"
        elif trace.fill:
            key |= {"colour": trace.fillcolor or charts.FAINT, "symbol": "square"}
            outline = _down_to_zero(at) if trace.fill == "tozeroy" else at
            yield {"type": "line", **outline, **common, "fill": key["colour"], "width": 0}
        if "lines" in mode:
            style = {"colour": colour, "width": trace.line.width, "dash": trace.line.dash}
            yield {"type": "line", **at, **common, **style, "tips": tips}
            if not trace.fill:
                key |= {"colour": colour, "dash": trace.line.dash or "solid"}
        yield from _error_bars(trace, at, colour)
        if "markers" in mode:
            marker = trace.marker
            style = {"colour": fill, "size": marker.size, "symbol": marker.symbol, "tips": tips}
            yield {"type": "dots", **at, **common, **style, "opacity": marker.opacity}
            key["symbol"] = next(iter(each(marker.symbol, 1)), None) or "circle"
        if "text" in mode:
            texts = [plain(text) for text in each(trace.text, len(xs))]
            yield {"type": "text", **at, "text": texts} | _text_position(trace.textposition)
        if trace.name and trace.showlegend is not False and xs:
            self.legend.append(key)

    def _bars(self, trace: Any, at: Mark, style: Mark) -> Iterator[Mark]:
        along, across = "xy" if trace.orientation == "h" else "yx"
        (length_axis, lengths), (place_axis, places) = at[along], at[across]
        step = np.diff(np.unique(places)).min(initial=np.inf)
        width = (step if np.isfinite(step) else 1) * (1 - (self.layout.bargap or 0.2))
        width = width if trace.width is None else np.asarray(trace.width, float)
        starts = np.zeros(len(places)) + (0 if trace.base is None else np.asarray(trace.base))
        if self.layout.barmode in ("stack", "relative"):
            starts = np.array([self._stacks.get(place, 0) for place in places], float)
            self._stacks |= dict(zip(places, starts + np.nan_to_num(lengths), strict=True))
        elif self.layout.barmode != "overlay":
            group = [t for t in self.figure.data if t.type == "bar" and t.yaxis == trace.yaxis]
            order = [other is trace for other in group].index(True)
            width = width / len(group)
            places = places + width * (order - (len(group) - 1) / 2)
        ends = starts + lengths
        yield style | {
            "type": "boxes",
            along: (length_axis, length_axis.include(_pairs(starts, ends))),
            across: (
                place_axis,
                place_axis.include(_pairs(places - width / 2, places + width / 2)),
            ),
        }
        if trace.text is not None and trace.textposition != "none":
            texts = [plain(text) for text in each(trace.text, len(places))]
            middle = {along: (length_axis, (starts + ends) / 2), across: (place_axis, places)}
            yield {"type": "text", **middle, "text": texts, "note": True}

    def shape(self, shape: Any) -> Mark:
        at = {
            k: self._reference(shape[f"{k}ref"] or k, [shape[f"{k}0"], shape[f"{k}1"]])
            for k in "xy"
        }
        line = {"colour": shape.line.color or charts.GREY, "width": shape.line.width}
        style = {"dash": shape.line.dash, "fill": shape.fillcolor, "opacity": shape.opacity}
        return (
            {"type": shape.type if shape.type in ("rect", "circle") else "line", **at}
            | line
            | style
        )

    def annotation(self, note: Any) -> Iterator[Mark]:
        # Unlike a shape's, a note's place on a log axis is already a logarithm.
        at = {k: self._reference(note[f"{k}ref"] or k, [note[k]], converts=False) for k in "xy"}
        if note.showarrow is not False and note.axref == "x":
            ends = {k: (at[k][0], [note[f"a{k}"], note[k]]) for k in "xy"}
            yield {"type": "line", **ends, "colour": note.arrowcolor, "width": 3, "arrow": True}
        if note.text:
            shift = {"dx": note.xshift, "dy": -(note.yshift or 0), "anchor": note.xanchor}
            shift["dy"] += {"top": 9, "bottom": -9}.get(note.yanchor, 0)
            yield {"type": "text", **at, "text": [plain(note.text)], "note": True} | shift

    def _reference(self, name: str, data: list[Any], converts: bool = True) -> tuple[Any, Any]:
        if name == "paper" or name.endswith("domain"):
            return None, data
        axis = self.axis(name)
        return axis, axis.values(data) if converts or isinstance(data[0], str) else data

    def labels(self) -> dict[str, Any] | None:
        """Convert the words that `label_layer.add_labels` listed."""
        if "labels" not in (self.layout.meta or {}):
            return None
        listed = json.loads(self.layout.meta["labels"])
        at = {k: self.axis(k).positions(v) for k, v in zip("xy", listed["points"], strict=False)}
        return at | {
            name: listed.get(name) for name in ("words", "style", "styles", "rows", "most")
        }

    def player(self) -> dict[str, Any] | None:
        if not self.figure.frames:
            return None
        prefix = plain(self.layout.sliders[0].currentvalue.prefix)
        frames = [
            {"name": prefix + plain(frame.name)}
            | {k: self.axis(k).positions(frame.data[0][k]) for k in "xy"}
            for frame in self.figure.frames
        ]
        play = self.layout.updatemenus[0].buttons[0].args[1]
        return {"frames": frames, "milliseconds": play["frame"]["duration"], "start": 0}


def _pairs(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.column_stack([first, second]).ravel()


def _down_to_zero(at: Mark) -> Mark:
    (x, xs), (y, ys) = at["x"], at["y"]
    across, up = xs[np.isfinite(ys)], ys[np.isfinite(ys)]
    return {"x": (x, np.r_[across[:1], across, across[-1:]]), "y": (y, y.include(np.r_[0, up, 0]))}


def _text_position(position: object) -> Mark:
    words = position.split() if isinstance(position, str) else []
    side = ("right" in words) - ("left" in words)
    lift = ("bottom" in words) - ("top" in words)
    return {"anchor": ("right", "center", "left")[side + 1], "dx": 8 * side, "dy": 14 * lift}


def _error_bars(trace: Any, at: Mark, colour: str) -> Iterator[Mark]:
    data = dict(zip("xy", coordinates(trace), strict=True))
    for along, across in ("xy", "yx"):
        error = trace[f"error_{along}"]
        if error.array is None:
            continue
        middle, above = np.asarray(data[along], float), np.asarray(error.array, float)
        below = above if error.arrayminus is None else np.asarray(error.arrayminus, float)
        axis, (other, places) = at[along][0], at[across]
        gaps = np.full(len(middle), np.nan)
        ends = axis.values(np.column_stack([middle - below, middle + above, gaps]).ravel())
        yield {
            "type": "line",
            along: (axis, axis.include(ends)),
            across: (other, np.repeat(places, 3)),
            "colour": error.color or colour,
        }


def _cells(trace: Any, x: Axis, y: Axis) -> Mark:
    z = np.array(trace.z, float)
    rows, columns = np.nonzero(np.isfinite(z))
    values = z[rows, columns]
    low = values.min(initial=0) if trace.zmin is None else trace.zmin
    high = values.max(initial=0) if trace.zmax is None else trace.zmax
    shares = np.clip((values - low) / (high - low or 1), 0, 1)
    across, up = _edges(x, trace.x, z.shape[1]), _edges(y, trace.y, z.shape[0])
    return {
        "type": "boxes",
        "x": (x, x.include(_pairs(across[columns], across[columns + 1]))),
        "y": (y, y.include(_pairs(up[rows], up[rows + 1]))),
        "scale": trace.colorscale,
        "shade": shares.round(3),
        "opacity": trace.opacity,
    }


def _edges(axis: Axis, given: Any, cells: int) -> np.ndarray:
    """A heat map gives the edges of its cells, or their middles, or nothing."""
    places = np.arange(cells, dtype=float) if given is None else axis.values(given)
    step = places[1] - places[0] if len(places) > 1 else 1
    return places if len(places) > cells else np.append(places, places[-1] + step) - step / 2
