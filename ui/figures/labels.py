"""Words beside their points, placed so that no two overlap.

The server does not know how wide a chart will be. Labels are placed for the smallest plot area
expected; in a larger one the points move apart and the labels keep their size.
"""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from ui import literal

_LONGEST = 24  # characters
_PHONE_WIDTH = 290
_GAP = 8  # pixels from a point to its label
_LEADER_GAPS = (24, 42, 62, 86, 115)
_SIDES = np.array([(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)])


@dataclass(frozen=True)
class Label:
    word: str
    colour: str | None = None  # the theme's, by default
    size: int = 15
    bold: bool = False
    insist: bool = False  # if there is no room beside the point, stand further off, on a line

    @property
    def text(self) -> str:
        return self.word if len(self.word) <= _LONGEST else self.word[: _LONGEST - 1] + "…"

    @property
    def half_box(self) -> np.ndarray:
        """Half the width and half the height, in pixels."""
        width = sum(map(_ems, self.text)) * self.size * (1.07 if self.bold else 1)
        return np.array([width / 2 + 3, self.size * 0.62 + 1])


@dataclass(frozen=True, eq=False)
class Frame:
    """The part of the plane that a chart shows."""

    low: np.ndarray
    high: np.ndarray
    size: np.ndarray  # of the plot area, in pixels
    equal: bool

    @property
    def scale(self) -> np.ndarray:
        return self.size / (self.high - self.low)

    def apply(self, figure: go.Figure) -> None:
        x, y = np.column_stack([self.low, self.high]).tolist()
        figure.update_layout(xaxis_range=x, yaxis_range=y)
        if self.equal:
            figure.update_layout(yaxis_scaleanchor="x")


def frame_around(points: np.ndarray, size: tuple[int, int], equal: bool = True) -> Frame:
    """With room for labels at the edges. If `equal`, both axes have one scale."""
    on_phone = "Mobi" in st.context.headers.get("User-Agent", "")
    pixels = np.array([min(size[0], _PHONE_WIDTH) if on_phone else size[0], size[1]], float)
    low, high = points.min(axis=0).astype(float), points.max(axis=0).astype(float)
    span = np.maximum(high - low, 1e-3 * (high - low).max() or 1)
    scale = (pixels - (70, 50)) / span
    half = pixels / (scale.min() if equal else scale) / 2
    return Frame((low + high) / 2 - half, (low + high) / 2 + half, pixels, equal)


def place(
    points: np.ndarray,
    labels: Sequence[Label],
    frame: Frame,
    most: int = 80,
    avoid: np.ndarray | None = None,
    preferred: np.ndarray | None = None,
) -> np.ndarray:
    """Pixels from each point to the middle of its label, or NaN where there is no room.

    The most important label comes first. No label covers another, a labelled point, a point that
    insists, or a point in `avoid`. An offset in `preferred` is tried before the others.
    """
    pixels = (points - frame.low) * frame.scale
    kept_clear = pixels[[label.insist for label in labels]]
    if avoid is not None:
        kept_clear = np.vstack([kept_clear, (avoid - frame.low) * frame.scale])
    dot = np.full(2, _GAP / 2)
    taken = np.hstack([kept_clear, np.broadcast_to(dot, kept_clear.shape)])
    offsets, dots = np.full((len(labels), 2), np.nan), len(taken)
    for n, (point, label) in enumerate(zip(pixels, labels, strict=True)):
        if len(taken) - dots == 2 * most:
            break
        if not label.insist and _hits(point[None], dot, taken[dots::2])[0]:
            continue
        half = label.half_box
        tried = _offsets(half, label.insist)
        if preferred is not None:
            tried = np.vstack([preferred[n], tried])
        middles = point + tried
        inside = ((middles >= half) & (middles <= frame.size - half)).all(axis=1)
        free = inside & ~_hits(middles, half, taken)
        if free.any():
            offsets[n] = tried[free.argmax()]
            taken = np.vstack([taken, [*(point + offsets[n]), *half], [*point, *dot]])
    return offsets


def add_labels(
    figure: go.Figure,
    points: np.ndarray,
    labels: Sequence[Label],
    frame: Frame,
    most: int = 80,
    avoid: np.ndarray | None = None,
) -> None:
    """Label the points that there is room for, and set the figure's axes to the frame."""
    offsets = place(points, labels, frame, most, avoid)
    notes = [
        _annotation(point, label, offset)
        for point, label, offset in zip(points, labels, offsets, strict=True)
        if not np.isnan(offset[0])
    ]
    figure.layout.annotations = [*figure.layout.annotations, *notes]
    frame.apply(figure)


def _annotation(point: np.ndarray, label: Label, offset: np.ndarray) -> dict[str, Any]:
    (x, y), (right, up) = point.tolist(), offset.round(1).tolist()
    font = {"size": label.size, "color": label.colour, "weight": 700 if label.bold else 400}
    note = {"x": x, "y": y, "text": literal.plot(label.text), "font": font, "borderpad": 0}
    if (np.abs(offset) - label.half_box).max() <= _GAP + 0.5:
        return note | {"showarrow": False, "xshift": right, "yshift": up}
    line = {"arrowcolor": label.colour or "grey", "arrowwidth": 1, "arrowhead": 0, "standoff": 4}
    return note | line | {"ax": right, "ay": -up}


def _offsets(half: np.ndarray, far: bool) -> np.ndarray:
    towards = _SIDES / np.linalg.norm(_SIDES, axis=1, keepdims=True)
    gaps = (_GAP, *_LEADER_GAPS) if far else (_GAP,)
    return np.vstack([_SIDES * half + towards * gap for gap in gaps])


def _hits(middles: np.ndarray, half: np.ndarray, taken: np.ndarray) -> np.ndarray:
    """Which boxes touch a taken one. A row of `taken` is a middle and a half size."""
    apart = np.abs(middles[:, None] - taken[:, :2])
    return (apart < half + taken[:, 2:]).all(axis=2).any(axis=1)


def _ems(character: str) -> float:
    """A little more than the character's width, as a share of the font size."""
    if unicodedata.east_asian_width(character) in "WF":
        return 1.05
    if character in "mwMW@%" or not character.isascii():
        return 0.86
    return 0.34 if character in "fijlrt.,'-" else 0.68 if character.isupper() else 0.56
