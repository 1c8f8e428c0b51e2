"""The Python that draws a page's charts with Plotly, from the variables of the page's script."""

import json
import re
import textwrap
from collections.abc import Iterator, Mapping
from html import escape
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from engine.analysis.maps.radial_layout import Neighbourhood
from engine.analysis.maps.word_map import WordMap
from engine.analysis.trends.period_rates import share_trend, trend
from ui.frame.findings import SELECTION_MARK, Chart, PageRecord
from ui.frame.report.provenance import call_text
from ui.frame.report.python_script import Script

_MOST_CHARACTERS = 5000  # of a chart whose numbers must be written out
_MOST_LABELS = 50
_MOST_COLUMNS = 3  # of an array of points
_TRACE_KEYS = (
    *("x", "y", "z", "base", "width", "error_x", "error_y", "text", "name", "mode", "orientation"),
    *("line", "marker", "fill", "fillcolor", "colorscale", "xaxis", "yaxis", "showlegend"),
)
_AXIS_KEYS = ("type", "range", "tickvals", "ticktext", "domain", "anchor", "scaleanchor", "visible")
_RATES = """\
for name, table in rates.items():
    table = table.reindex({periods}.labels)  # a period without text is a gap
    bars = dict(array=table["high"] - table["rate"], arrayminus=table["rate"] - table["low"])
    figure.add_scatter(
        x=table.index, y=table["rate"], error_y=bars, name=escape(name), mode={mode!r}
    )
figure.update_layout(xaxis_type="category", showlegend=True)"""
_MAP = """\
words = [escape(word) for word in {found}.words]
figure.add_{kind}(
    {coordinates},
    mode="markers+text", text=words[:{labels}], textposition="top center", hovertext=words,{colour}
)"""


def drawings(record: PageRecord, script: Script) -> dict[str, str]:
    """By a chart's name, the code that makes it as `figure`. One that is too long is left out."""
    found = {}
    for key, chart in record.shown.items():
        if isinstance(chart, Chart) and (code := _drawing(key, chart, script)):
            found[re.sub(r"\W+", "-", key.removeprefix("chart "))] = code
    return found


def script_with_charts(record: PageRecord, script: Script) -> str:
    """A script saves its charts as files, since it may run where nothing can be shown."""
    saving = (
        f'\n{code}\nfigure.write_html("glove-lab-{name}.html")'
        for name, code in drawings(record, script).items()
    )
    return script.text([*script.printing(), *saving])


def _drawing(key: str, chart: Chart, script: Script) -> str:
    figure = chart.figure
    traces = _map(script) if key == "chart map" else _rates(figure, script)
    if not (traces := traces or _traces(figure, script)):
        return ""
    axes = {f"{axis}_title": figure.layout[axis].title.text for axis in ("xaxis", "yaxis")}
    titles = {"title": escape(chart.title, quote=False)} | axes
    spelt = {name: repr(text) for name, text in titles.items() if text}
    return f"figure = go.Figure()\n{traces}\n{call_text('figure.update_layout', **spelt)}"


def _rates(figure: go.Figure, script: Script) -> str:
    """The tables of `trend` whose rates are points of the figure."""
    drawn = {_numbers(trace.y) for trace in figure.data if "y" in trace}
    series, periods = {}, None
    for step in script.steps:
        if step.call.function not in (trend, share_trend):
            continue
        table, given = step.call.result, step.call.args
        name, column = given[1:3] if step.call.function is trend else given[2:4]
        parts = {str(name): (step.name, table)}
        if table.index.nlevels > 1:
            parts = {g: (f"{step.name}.loc[{g!r}]", table.loc[g]) for g in table.index.unique(0)}
        for label, (code, part) in parts.items():
            if _numbers(part["rate"]) in drawn:
                series[label], periods = code, (column, step.call)
    if periods is None:
        return ""
    entries = "".join(f"    {name!r}: {code},\n" for name, code in series.items())
    mode = "lines+markers" if periods[0].ordered else "markers"
    return f"rates = {{\n{entries}}}\n" + _RATES.format(
        periods=script.expression(*periods), mode=mode
    )


def _map(script: Script) -> str:
    for step in script.steps:
        if isinstance(found := step.call.result, WordMap | Neighbourhood):
            axes = "xyz"[: found.points.shape[1]]
            code = _MAP.format(
                found=step.name,
                kind="scatter3d" if "z" in axes else "scatter",
                coordinates=", ".join(
                    f"{a}={step.name}.points[:, {n}]" for n, a in enumerate(axes)
                ),
                labels=_MOST_LABELS,
                colour=f"\n    marker_color={step.name}.groups,"
                if hasattr(found, "groups")
                else "",
            )
            if isinstance(found, Neighbourhood):
                centre = f"x=[0], y=[0], text=[{escape(step.call.args[1])!r}], mode='text'"
                code += f"\nfigure.add_scatter({centre})\nfigure.update_yaxes(scaleanchor='x')"
            return f"{code}\nfigure.update_layout(showlegend=False)"
    return ""


def _traces(figure: go.Figure, script: Script) -> str:
    """Any other figure. An array is named if the script computes it, and written out if not."""
    shown = [trace for trace in figure.data if trace.name != SELECTION_MARK and _is_seen(trace)]
    computed: dict[Any, str] = {}
    for code, values in script.values():
        for path, array in _arrays(values):
            if (numbers := _numbers(array)) and len(array) > 2:
                computed[numbers] = code + path
    lines = []
    for trace in shown:
        given = {k: v for k, v in trace.to_plotly_json().items() if k in _TRACE_KEYS}
        spelt = {k: computed.get(_numbers(v)) or _literal(v) for k, v in given.items()}
        lines.append(call_text(f"figure.add_{trace.type}", **spelt))
    layout = {name: _literal(value) for name, value in _layout(figure).items() if value}
    if layout:
        lines.append(call_text("figure.update_layout", **layout))
    code = "\n".join([*lines, *_point_labels(figure)])
    note = "# Any numbers written out here are copied from the page."
    return f"{note}\n{code}" if len(code) <= _MOST_CHARACTERS else ""


def _is_seen(trace: Any) -> bool:
    """Some points are there only to be clicked."""
    return "marker" not in trace or trace.marker.to_plotly_json().get("opacity") != 0


def _layout(figure: go.Figure) -> dict[str, Any]:
    layout = figure.layout.to_plotly_json()
    kept = {name: layout.get(name) for name in ("barmode", "annotations")}
    kept["shapes"] = [s for s in layout.get("shapes", ()) if s.get("name") != SELECTION_MARK]
    for name, axis in layout.items():
        if name.startswith(("xaxis", "yaxis")):
            kept[name] = {key: axis[key] for key in _AXIS_KEYS if key in axis}
    return kept


def _point_labels(figure: go.Figure) -> Iterator[str]:
    if listed := (figure.layout.meta or {}).get("labels"):
        labels = json.loads(listed)
        words = [escape(word, quote=False) for word in labels["words"]]
        given = dict(zip("xy", labels["points"], strict=False)) | {"text": words}
        spelt = {name: _literal(values[:_MOST_LABELS]) for name, values in given.items()}
        style = {"mode": "'text'", "textposition": "'top center'", "showlegend": "False"}
        yield call_text("figure.add_scatter", **spelt, **style)


def _arrays(value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, pd.DataFrame):
        yield from ((f"[{name!r}]", column) for name, column in value.items())
    elif isinstance(value, np.ndarray | list | tuple | pd.Series):
        yield "", value
        if isinstance(value, np.ndarray) and value.ndim == 2 and value.shape[1] <= _MOST_COLUMNS:
            yield from ((f"[:, {n}]", column) for n, column in enumerate(value.T))


def _numbers(values: Any) -> tuple[Any, ...] | None:
    """A key that equal arrays share. There is none for 0, 1, 2, ..., which many would."""
    if isinstance(values, list | tuple):
        if not all(isinstance(value, int | float) for value in values):
            return None
    elif not isinstance(values, np.ndarray | pd.Series) or values.dtype.kind not in "fiu":
        return None
    if not 0 < np.size(values) <= 100_000:
        return None
    array = np.asarray(values, float)
    if array.ndim == 1 and len(array) > 1 and (np.diff(array) == 1).all():
        return None
    return array.shape, array.tobytes()


def _literal(value: Any) -> str:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Mapping):
        return call_text("dict", **{key: _literal(item) for key, item in value.items()})
    if isinstance(value, list | tuple):
        if not all(isinstance(item, int | float | None) for item in value):
            return "[" + call_text("", *map(_literal, value))[1:-1] + "]"
        return textwrap.fill(f"[{', '.join(map(_literal, value))}]", 88, subsequent_indent=" ")
    if isinstance(value, float):
        return f"{value:.5g}" if np.isfinite(value) else "None"
    return repr(value)
