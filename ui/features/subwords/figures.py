"""A word's pieces, and how n-grams move its neighbours."""

from collections.abc import Mapping, Sequence

import plotly.graph_objects as go

from engine.analysis.subwords.rare_words import Move
from engine.analysis.subwords.word_pieces import Piece
from ui.frame import literal
from ui.widgets import charts

_WHOLE_WORD = "own row"


def shares(pieces: Sequence[Piece], share_of: Mapping[str, float]) -> go.Figure:
    """A bar a piece, in the order of the word. A piece that adds nothing says why."""
    heights = [100 * share_of.get(piece.text, 0) for piece in pieces]
    notes = [
        _WHOLE_WORD * piece.is_own_row
        if piece.text in share_of
        else "never seen"
        if piece.vector is None
        else "off"
        for piece in pieces
    ]
    bars = go.Bar(
        x=list(range(len(pieces))),
        y=heights,
        marker_color=[charts.ORANGE if piece.is_own_row else charts.BLUE for piece in pieces],
        hovertext=[
            literal.plot(f"{piece.text}: {height:.1f}% {note} {', '.join(piece.examples)}")
            for piece, height, note in zip(pieces, heights, notes, strict=True)
        ],
        hoverinfo="text",
    )
    upright = {"textangle": -90, "showarrow": False, "yanchor": "bottom", "y": 0}
    layout = {
        "xaxis": charts.word_axis([piece.text for piece in pieces], "Piece") | {"tickangle": -90},
        "yaxis": {"title": "Share of the direction (%)"},
        "annotations": [{"x": x, "text": note} | upright for x, note in enumerate(notes) if note],
    }
    return go.Figure(bars, layout)


def moves(found: Sequence[Move], among: int) -> go.Figure:
    """A line a pair, from its rank without n-grams to its rank with them."""
    places = list(range(len(found)))
    lines = go.Scatter(
        x=[rank for move in found for rank in (move.rank_without, move.rank_with, None)],
        y=[place for place in places for _ in range(3)],
        mode="lines",
        line={"color": charts.FAINT, "width": 4},
        showlegend=False,
        hoverinfo="skip",
    )
    ends = [
        go.Scatter(
            x=ranks,
            y=places,
            name=name,
            mode="markers",
            marker={"color": colour, "symbol": symbol, "size": size},
            hovertemplate="rank %{x:,}",
        )
        for name, ranks, colour, symbol, size in (
            ("without n-grams", [m.rank_without for m in found], charts.ORANGE, "square", 14),
            ("with n-grams", [m.rank_with for m in found], charts.BLUE, "circle", 13),
        )
    ]
    labels = [f"{move.word} → {move.other}" for move in found]
    layout = {
        "xaxis": {
            "title": f"Rank of the second word among the first one's {among:,} neighbours",
            "type": "log",
            "dtick": 1 if among > 300 else "D2",
            "tickformat": ",d",
        },
        "yaxis": charts.word_axis(labels, "Pair") | {"autorange": "reversed", "zeroline": False},
    }
    return go.Figure([lines, *ends], layout)
