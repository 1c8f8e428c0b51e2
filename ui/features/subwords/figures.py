"""Figures of a word's n-grams, and of their effect on its neighbours' ranks."""

from collections.abc import Mapping, Sequence

import plotly.graph_objects as go

from engine.analysis.subwords.ngram_ablation import Move
from engine.analysis.subwords.ngram_decomposition import Piece
from ui.frame import escaping
from ui.widgets import charts


def shares(pieces: Sequence[Piece], share_of: Mapping[str, float], horizontal: bool) -> go.Figure:
    """Draw a bar for each piece, in word order, with a note on those that add nothing."""
    heights = [100 * share_of.get(piece.text, 0) for piece in pieces]
    notes = [_note(piece, piece.text in share_of) for piece in pieces]
    along, across = ("y", "x") if horizontal else ("x", "y")
    bars = go.Bar(
        {along: list(range(len(pieces))), across: heights},
        orientation="h" if horizontal else "v",
        marker_color=[charts.ORANGE if piece.is_own_row else charts.BLUE for piece in pieces],
        hovertext=[
            escaping.plot(f"{piece.text}: {height:.1f}% {note} {', '.join(piece.examples)}")
            for piece, height, note in zip(pieces, heights, notes, strict=True)
        ],
        hoverinfo="text",
    )
    names = charts.word_axis([piece.text for piece in pieces], "")
    if horizontal:
        names |= {"range": [len(pieces) - 0.5, -0.5]}
        at_foot = {"xanchor": "left", "x": 0, "showarrow": False}
    else:
        names |= {"tickangle": -90}
        at_foot = {"textangle": -90, "yanchor": "bottom", "y": 0, "showarrow": False}
    layout = {
        f"{along}axis": names,
        f"{across}axis": {"title": "Share of vector (%)"},
        "annotations": [{along: n, "text": note} | at_foot for n, note in enumerate(notes) if note],
    }
    return go.Figure(bars, layout)


def _note(piece: Piece, is_used: bool) -> str:
    if is_used:
        return "whole word" if piece.is_own_row else ""
    return "never seen" if piece.vector is None else "off"


def moves(found: Sequence[Move], among: int) -> go.Figure:
    """Draw a line for each pair, from its rank without n-grams to its rank with them."""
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
            "title": f"Rank among {among:,} words (1 is nearest)",
            "type": "log",
            "dtick": 1 if among > 300 or charts.on_phone() else "D2",
            "tickformat": ",d",
        },
        "yaxis": charts.word_axis(labels, "") | {"autorange": "reversed", "zeroline": False},
    }
    return go.Figure([lines, *ends], layout)
