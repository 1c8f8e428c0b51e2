from itertools import combinations

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from ui.widgets.figures.labels import Label, frame_around, place


@given(st.lists(st.tuples(st.text(min_size=1), st.booleans()), min_size=1), st.integers(0, 99))
def test_labels_stay_apart_inside_the_frame_and_off_labelled_points(words, seed):
    labels = [Label(word, insist=insist) for word, insist in words * 4]
    points = np.random.default_rng(seed).normal(size=(len(labels), 2)) ** 3
    frame = frame_around(points, (600, 300))
    pixels = (points - frame.low) * frame.scale
    middles = pixels + place(points, labels, frame)
    shown = np.flatnonzero(~np.isnan(middles[:, 0]))
    boxes = [(middles[n] - labels[n].half_box, middles[n] + labels[n].half_box) for n in shown]
    assert boxes
    for (low, high), (other_low, other_high) in combinations(boxes, 2):
        assert (high <= other_low + 1e-6).any() or (other_high <= low + 1e-6).any()
    for low, high in boxes:
        assert (low >= -1e-6).all() and (high <= frame.size + 1e-6).all()
        assert not ((low < pixels[shown]) & (pixels[shown] < high)).all(axis=1).any()


def test_on_one_spot_the_last_are_dropped_unless_they_insist():
    points = np.zeros((10, 2))
    frame = frame_around(points, (600, 300))
    meek, firm = (place(points, [Label("word", insist=i)] * 10, frame) for i in (False, True))
    assert list(np.isnan(meek[:, 0])) == [False] * 2 + [True] * 8  # right and left
    assert not np.isnan(firm).any()
