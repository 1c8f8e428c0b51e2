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

from ui.frame import literal
from ui.widgets import charts

_LONGEST = 24  # characters
_PHONE_WIDTH = 290
_GAP = 8  # pixels from a point to its label
_DOT = 3.5  # pixels kept clear around a point
_ALONG_A_LEADER = np.linspace(0, 0.9, 8)[:, None]
# "Canvas" is the browser's own background, light or dark, so a label stands clear of the dots.
HALO = ", ".join(["0 0 3px Canvas"] * 5)
_LEADER_GAPS = (22, 38, 56, 78, 104)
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
        layout = figure.layout
        layout.xaxis.range, layout.yaxis.range = np.column_stack([self.low, self.high]).tolist()
        if self.equal:
            layout.yaxis.scaleanchor = "x"


def frame_around(points: np.ndarray, size: tuple[int, int], equal: bool = True) -> Frame:
    """With room for labels at the edges. If `equal`, both axes have one scale."""
    pixels = np.array(
        [min(size[0], _PHONE_WIDTH) if charts.on_phone() else size[0], size[1]], float
    )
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
    dots = pixels[[label.insist for label in labels]]
    if avoid is not None:
        dots = np.vstack([dots, (avoid - frame.low) * frame.scale])
    boxes = np.empty((0, 4))
    offsets = np.full((len(labels), 2), np.nan)
    for n, (point, label) in enumerate(zip(pixels, labels, strict=True)):
        if len(boxes) == most:
            break
        if _hits(point[None], _DOT, boxes)[0]:
            continue
        half = label.half_box
        tried = _offsets(half, label.insist)
        if preferred is not None:
            tried = np.vstack([preferred[n], tried])
        middles = point + tried
        free = ((middles >= half) & (middles <= frame.size - half)).all(axis=1)
        free &= ~_hits(middles, half, boxes)
        clearance = (np.abs(middles[:, None] - dots) - half).max(axis=2)
        free &= (clearance >= _DOT).all(axis=1)
        if not free.any():
            continue
        # The first place will do, unless another dot could claim the label or its line crosses one.
        leaders = point + tried[:, None] * _ALONG_A_LEADER
        crossing = _hits(leaders.reshape(-1, 2), 0, boxes).reshape(len(tried), -1).any(axis=1)
        rivals = np.linalg.norm(dots - point, axis=1) > 2 * _DOT
        claimed = (clearance[:, rivals] < _GAP).any(axis=1)
        cost = np.arange(len(tried)) + len(_SIDES) * (2 * claimed + 10 * crossing)
        best = np.flatnonzero(free)[cost[free].argmin()]
        offsets[n] = tried[best]
        boxes = np.vstack([boxes, [*middles[best], *half]])
        dots = np.vstack([dots, leaders[best] if _is_far(tried[best], half) else point])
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
    note: dict[str, Any] = {"x": x, "y": y, "text": literal.plot(label.text), "borderpad": 0}
    note["font"] = font | {"shadow": HALO}
    if not _is_far(offset, label.half_box):
        return note | {"showarrow": False, "xshift": right, "yshift": up}
    line = {"arrowcolor": label.colour or "grey", "arrowwidth": 1, "arrowhead": 0, "standoff": 4}
    return note | line | {"ax": right, "ay": -up}


def _is_far(offset: np.ndarray, half: np.ndarray) -> bool:
    return bool((np.abs(offset) - half).max() > _GAP + 0.5)


def _offsets(half: np.ndarray, far: bool) -> np.ndarray:
    towards = _SIDES / np.linalg.norm(_SIDES, axis=1, keepdims=True)
    gaps = (_GAP, *_LEADER_GAPS) if far else (_GAP,)
    return np.vstack([_SIDES * half + towards * gap for gap in gaps])


def _hits(middles: np.ndarray, half: np.ndarray | float, taken: np.ndarray) -> np.ndarray:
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
