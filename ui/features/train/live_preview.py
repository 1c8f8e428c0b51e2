"""The curve and the neighbours while a run trains.

They are one small piece of HTML. Redrawing a Plotly chart and a grid would take the browser
several times as long, on the cores that train.
"""

from base64 import b64encode
from collections.abc import Sequence
from html import escape
from pathlib import Path

import numpy as np

from ui.widgets import charts
from ui.widgets.figures import loss_curves

STYLE = Path(__file__).with_name("live_preview.css")
_MOST_POINTS = 300
_FIRST_EPOCHS = 50


def html(
    curves: Sequence[Sequence[float]], epochs: int, word: str, nearest: Sequence[tuple[str, float]]
) -> str:
    """The first curve is the run's own; the others are earlier runs with the same objective."""
    values = [value for curve in curves for value in curve]
    # The axis of a long run grows with it, or its start would be a vertical line.
    last = max(min(epochs, max(_FIRST_EPOCHS, 2 * len(curves[0]))), *map(len, curves))
    chart = ""
    if values:
        image = b64encode(_svg(curves, last, min(values), max(values)).encode()).decode()
        scale = " · log scale" if loss_curves.needs_log(values) else ""
        chart = (
            f'<figure><img alt="The loss so far" src="data:image/svg+xml;base64,{image}">'
            f"<span>{max(values):.3g}</span><span>{min(values):.3g}</span>"
            f"<figcaption>Loss in epochs 1 to {last:,}{scale}</figcaption></figure>"
        )
    title = f"So far, {loss_curves.finding(curves[0])}" if epochs else ""
    rows = "".join(f"<tr><td>{escape(w)}</td><td>{cosine:.2f}</td></tr>" for w, cosine in nearest)
    return (
        f'<div class="live-run"><div><b>{title}</b>{chart}</div>'
        f"<div><b>Nearest to <code>{escape(word)}</code> so far</b>"
        f"<table>{rows}</table></div></div>"
    )


def _svg(curves: Sequence[Sequence[float]], last: int, low: float, high: float) -> str:
    """Draw the curves in a unit square, which the page stretches."""
    scale = np.log if loss_curves.needs_log([low, high]) else np.asarray
    bottom, top = scale([low, high])
    lines = []
    for number, curve in enumerate(curves):
        at = np.linspace(0, len(curve) - 1, min(len(curve), _MOST_POINTS)).round().astype(int)
        depths = (top - scale(np.asarray(curve)[at])) / (top - bottom or 1)
        points = " ".join(f"{x:.4f},{y:.4f}" for x, y in zip((at + 1) / last, depths, strict=True))
        colour = charts.SERIES[number % len(charts.SERIES)]
        lines.append(
            f'<polyline points="{points}" fill="none" stroke="{colour}" '
            f'stroke-width="{2 if number else 4}" vector-effect="non-scaling-stroke"/>'
        )
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 -0.04 1.02 1.08" '
        f'preserveAspectRatio="none">{"".join(reversed(lines))}</svg>'
    )
