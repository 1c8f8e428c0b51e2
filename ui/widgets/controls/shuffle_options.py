"""The options of a permutation test: shuffling by speaker or author, and hiding names."""

import numpy as np
import streamlit as st

from engine.analysis.speaker_shuffles import speaker_columns
from engine.text.structure import Column
from ui.frame import escaping, findings, url
from ui.runtime import tasks
from ui.runtime.streamlit_internals import Container

_FEWEST_SPEAKERS = 10  # with fewer, a test by speaker can establish almost nothing
_FREELY = "none"
_COLUMN = "column:"


def choose_speakers(columns: dict[str, Column], groups: Column, row: Container) -> Column | None:
    """Draw the box, if any column could name speakers. One that nests in the groups is proposed."""
    found = tasks.shared(speaker_columns, columns, groups)
    if not found:
        return None
    nested = sorted((name for name in found if found[name]), key=found.__getitem__)
    count = max(1, int(np.count_nonzero(groups.tokens)))
    share = max(2, _FEWEST_SPEAKERS / count)  # of speakers, for each group
    proposed = next((name for name in nested if found[name] >= share), None)
    labels = {_FREELY: "Single documents"} | {_COLUMN + name: f"By {name}" for name in found}
    with row:
        way = url.choice(
            "Shuffle",
            "shuffle",
            labels,
            st.selectbox,
            _COLUMN + proposed if proposed else _FREELY,
            help="The test shuffles documents between the groups. Speakers and authors repeat "
            "their own words, so shuffle by the column that names them. Then one person's habits "
            "are not mistaken for a difference between the groups.",
        )
    if way == _FREELY:
        if nested:
            name = escaping.word(proposed or nested[-1])
            findings.note(
                f"Each {name} is in one group only, so a finding may come from a single {name}.",
                hint=f"To rule that out, shuffle by {name} under **Options**.",
            )
        return None
    column = columns[way.removeprefix(_COLUMN)]
    if fewest := found[column.name]:
        name = escaping.word(column.name)
        findings.note(
            f"Each {name} is in one group only, so the test keeps its documents together.",
            more=f"The smallest group has {fewest:,} of them. The fewer there are, the harder it "
            "is for a difference to be significant. If you shuffle single documents instead, the "
            "result applies to these texts only.",
        )
    return column


def hides_names() -> bool:
    return url.get("names") == "hide"


def names_switch(row: Container) -> bool:
    hidden = hides_names()
    row.toggle(
        "Hide names",
        help="Leaves out words that have a capital letter in the middle of a sentence. This does "
        "not work in German, or in a script without capitals.",
        **url.showing("url_names", hidden, lambda on: url.put(names="hide" if on else None)),
    )
    return hidden


def shuffled(unit: str, speakers: str | None) -> str:
    """Markdown for what a test shuffles: "the documents", or "the documents by `country`"."""
    return f"the {unit} by {escaping.word(speakers)}" if speakers else f"the {unit}"
