"""Permutations that respect who speaks or writes each document.

A speaker repeats their own words, so their documents are not independent, and shuffling documents
makes those words look like differences between groups. These restricted permutations avoid that.

- A speaker who is in one group only moves to another group with all their documents.
- The documents of a speaker who is in several groups change places among themselves.
- Speakers who succeed one another in time, as presidents do, change their order.
"""

from collections.abc import Iterator, Mapping

import numpy as np

from engine.text.structure import Column

_LONGEST_TERM = 1 / 3  # speakers succeed one another if they span at most this share of the time


def permutations(
    codes: np.ndarray, speakers: np.ndarray | None, count: int, ordered: bool = False
) -> Iterator[np.ndarray]:
    """Yield `count` shuffled copies of `codes`, which holds each unit's group or period.

    `speakers` holds each unit's speaker; without it, the units are shuffled freely. `ordered` says
    that the codes are periods in order of time. Every group keeps at least one unit.
    """
    random = np.random.default_rng(0)
    if speakers is None:
        yield from (random.permutation(codes) for _ in range(count))
        return
    _, examples, speakers = np.unique(speakers, return_index=True, return_inverse=True)
    in_one_group = _extent(codes, speakers) == 0
    by_code = np.argsort(codes, kind="stable")
    successive = ordered and not in_one_group.all() and _are_successive(codes, speakers)
    by_speaker = np.argsort(speakers, kind="stable")
    for _ in range(count):
        shuffled = np.empty_like(codes)
        if successive:
            turns = random.permutation(len(examples))[speakers[by_code]]
            shuffled[by_code[np.argsort(turns, kind="stable")]] = codes[by_code]
        else:
            shuffled[by_speaker] = codes[np.argsort(speakers + random.random(len(codes)))]
            groups = codes[examples]
            groups[in_one_group] = random.permutation(groups[in_one_group])
            shuffled = np.where(in_one_group[speakers], groups[speakers], shuffled)
        yield shuffled


def speakers_at(column: Column | None, positions: np.ndarray) -> np.ndarray | None:
    """The speaker at each position. A document without a value is a speaker of its own."""
    if column is None:
        return None
    units = np.searchsorted(column.bounds, positions, side="right") - 1
    codes = column.codes[units]
    return np.where(codes >= 0, codes, len(column.labels) + units)


def speaker_columns(columns: Mapping[str, Column], groups: Column) -> dict[str, int]:
    """The columns that could name speakers: those whose values repeat and are not the groups.

    For a column that nests in the groups (each value is in one group only), the number is how many
    values the smallest group has. For any other column it is 0.
    """
    found = {}
    for name, column in columns.items():
        if column.kind not in ("category", "identifier") or name == groups.name:
            continue
        starts = np.union1d(column.bounds, groups.bounds)[:-1]
        values, codes = column.at(starts), groups.at(starts)
        known = (values >= 0) & (codes >= 0)
        _, examples, values = np.unique(values[known], return_index=True, return_inverse=True)
        if not 1 < len(examples) < len(values):
            continue
        codes = codes[known]
        if _extent(codes, values).any():
            found[name] = 0
        elif len(sizes := np.unique(codes[examples], return_counts=True)[1]) < len(examples):
            found[name] = int(sizes.min()) if len(sizes) > 1 else 0
    return found


def describe_shuffles(unit: str, speakers: str | None) -> str:
    """What was shuffled, for a methods paragraph: "the documents", and any restriction."""
    if not speakers:
        return f"the {unit}"
    return (
        f"the {unit} by “{speakers}” (a value's {unit} moved together, or only among themselves if "
        "the value runs across the groups)"
    )


def _extent(codes: np.ndarray, speakers: np.ndarray) -> np.ndarray:
    """Each speaker's highest code minus their lowest."""
    from scipy.ndimage import maximum, minimum

    codes, every = codes.astype(np.int64), np.arange(speakers.max() + 1)
    return maximum(codes, speakers, every) - minimum(codes, speakers, every)


def _are_successive(codes: np.ndarray, speakers: np.ndarray) -> bool:
    places = np.unique(codes, return_inverse=True)[1]
    return bool(_extent(places, speakers)[speakers].mean() <= _LONGEST_TERM * places.max())
