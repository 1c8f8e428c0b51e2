"""A Plotly figure in words: each point's tooltip, and the figure's text alternative."""

import html
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np
import plotly.graph_objects as go

_MOST_POINTS = 150
_FIELD = re.compile(r"%\{(\w+)(?:\[(\d+)\])?(?::([^}]*))?\}")


def plain(text: object) -> str:
    """Convert Plotly's markup to plain text. Users' words in it were escaped."""
    marked = re.sub("<extra>.*</extra>", "", "" if text is None else str(text))
    marked = marked.replace("<br>", "\n").replace("<sub>", "_")
    return html.unescape(re.sub("<[^>]*>", "", marked))


def each(value: Any, count: int) -> list[Any]:
    """Expand an attribute that is either one value or one for each point."""
    return list(value) if isinstance(value, list | tuple | np.ndarray) else [value] * count


def coordinates(trace: Any) -> tuple[list[Any], list[Any]]:
    """Return a trace's x and y. As in Plotly, a missing one counts from zero."""
    x, y = (getattr(trace, name, None) for name in "xy")
    count = max(len(() if values is None else values) for values in (x, y))
    return list(range(count) if x is None else x), list(range(count) if y is None else y)


def axis_of(trace: Any, letter: str, layout: go.Layout) -> Any:
    name = f"{letter}axis{(getattr(trace, f'{letter}axis', None) or '')[1:]}"
    return layout[name if name in layout else f"{letter}axis"]


def formatted(value: Any, d3_format: str | None = None) -> str:
    if not isinstance(value, int | float | np.number):
        return plain(value)
    if d3_format == "~%":
        return f"{100 * value:.4g}%"
    with suppress(ValueError):
        if d3_format:
            return format(float(value), d3_format.replace("~", "")).removesuffix(".0")
    return f"{value:,.0f}" if abs(float(value)) >= 10_000 else f"{value:z.4g}"


def tooltips(trace: Any, layout: go.Layout) -> list[str]:
    xs, ys = coordinates(trace)
    if getattr(trace, "hovertext", None) is not None and not trace.hovertemplate:
        return [plain(text) for text in each(trace.hovertext, len(xs))]
    if trace.type not in ("scatter", "scattergl", "bar"):
        return []
    fields = {"x": xs, "y": ys}
    fields |= {name: each(trace[name], len(xs)) for name in ("text", "hovertext", "customdata")}
    template = trace.hovertemplate if isinstance(trace.hovertemplate, str) else ""
    if "%{text}" in template or "customdata" in template or "hovertext" in template:
        return [plain(_filled(template, fields, point)) for point in range(len(xs))]
    across, up = (_names(axis_of(trace, k, layout), fields[k]) for k in "xy")
    points = zip(fields["text"], across, up, strict=False)
    return [" · ".join(filter(None, [plain(trace.name), plain(t), x, y])) for t, x, y in points]


def description(figure: go.Figure) -> list[str]:
    """Return the figure's axes, notes and values as lines of text."""
    layout = figure.layout
    titles = {"Across": layout.xaxis.title.text, "Up": layout.yaxis.title.text}
    lines = [f"{name}: {plain(title)}" for name, title in titles.items() if title]
    lines += [plain(note.text) for note in layout.annotations if note.text]
    points = []
    for trace in figure.data:
        is_guide = trace.hoverinfo == "skip" and getattr(trace, "mode", None) == "lines"
        points += [] if is_guide else tooltips(trace, layout)
    points = list(dict.fromkeys(filter(None, points)))
    more = [f"… and {len(points) - _MOST_POINTS:,} more"] if len(points) > _MOST_POINTS else []
    return lines + points[:_MOST_POINTS] + more


def _filled(template: str, fields: dict[str, list[Any]], point: int) -> str:
    def value(field: re.Match[str]) -> str:
        found = fields[field[1]][point] if field[1] in fields else ""
        found = found[int(field[2])] if field[2] else found
        return found if isinstance(found, str) else formatted(found, field[3])

    return _FIELD.sub(value, template)


def _names(axis: Any, values: Sequence[Any]) -> list[str]:
    """Name each value by its tick, or else write it as a number."""
    has_names = axis.tickvals is not None and axis.ticktext is not None
    ticks = dict(zip(axis.tickvals, axis.ticktext, strict=False)) if has_names else {}
    return [formatted(ticks.get(value, value), axis.tickformat) for value in values]
