"""The chart of the loss by epoch, for runs that share one objective."""

from collections.abc import Mapping, Sequence

import plotly.graph_objects as go

from ui.widgets import charts

_DASHES = ("solid", "dash", "dot", "dashdot")


def curves(losses: Mapping[str, Sequence[float]]) -> go.Figure:
    """The first curve is the run in view."""
    traces = [
        go.Scatter(
            x=list(range(1, len(curve) + 1)),
            y=list(curve),
            name=name,
            mode="lines+markers" if len(curve) <= 30 else "lines",
            line={
                "color": charts.SERIES[n % len(charts.SERIES)],
                "dash": _DASHES[n % len(_DASHES)],
                "width": 2 if n else 4,
            },
        )
        for n, (name, curve) in enumerate(losses.items())
    ]
    last = max(1, *map(len, losses.values()))
    values = [loss for curve in losses.values() for loss in curve] or [1.0]
    span = max(values) / max(min(values), 1e-30)
    log = {"title": "Loss (log scale)", "type": "log", "tickformat": "~g"}
    layout = {
        "xaxis": {"title": "Epoch", "range": [0, last * 1.02], "dtick": 1 if last <= 10 else None},
        "yaxis": log | {"dtick": "D2" if span < 100 else 1}
        if needs_log(values)
        else {"title": "Loss"},
        "showlegend": len(losses) > 1,
    }
    return go.Figure(traces, layout)


def height(curve_count: int) -> int:
    """In pixels. Each compared curve adds a line of legend, which must not squeeze the plot."""
    return 280 if curve_count == 1 else 340 + 22 * curve_count


def needs_log(losses: Sequence[float]) -> bool:
    return max(losses) > 10 * min(losses) > 0


def finding(losses: Sequence[float]) -> str:
    if len(losses) < 2:
        return (
            f"the loss is {losses[0]:.3g} after one epoch" if losses else "no epoch has ended yet"
        )
    verb = "fell" if losses[-1] < losses[0] else "went"
    digits = 5 if f"{losses[0]:.3g}" == f"{losses[-1]:.3g}" else 3
    first, last = (f"{loss:.{digits}g}" for loss in (losses[0], losses[-1]))
    return f"the loss {verb} from {first} to {last} in {len(losses):,} epochs"
