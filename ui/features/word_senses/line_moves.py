"""Moves a line to another sense, after showing which other lines would change with it."""

from collections import Counter
from collections.abc import Callable
from functools import partial

import numpy as np
import streamlit as st

from engine.analysis.search.concordance import Concordance
from engine.analysis.senses.reassignment import Move
from engine.analysis.senses.sense_induction import MAX_SENSES
from ui.features.word_senses.sense_controls import Choice
from ui.frame import escaping, findings
from ui.frame.view import View
from ui.runtime import tasks
from ui.widgets.concordance import kwic_table
from ui.widgets.concordance.text_lines import pluralise

_PROPOSED = "proposed move"


def summary(choice: Choice) -> None:
    own, labels = choice.own, choice.split.labels
    if not (moved := {move.line for move in own.moves()}):
        return
    changed = tasks.cached(choice.split.lines_changed, own.split)
    findings.say(
        f"You moved **{pluralise(len(moved), 'line')}**. In all, **{changed:,}** "
        f"changed {choice.noun}. The tests above still describe the original groups."
    )
    with st.container(horizontal=True):
        st.button("Undo the last move", on_click=own.undo, args=(labels,))
        st.button("Undo all moves", on_click=own.save_moves, args=(labels, []))


def offers(choice: Choice, positions: np.ndarray, sense: int) -> dict[str, Callable[[int], None]]:
    """The buttons under an opened line of this sense, by label."""

    def propose(to: int, position: int) -> None:
        move = Move(int(np.searchsorted(positions, position)), to)
        st.session_state[_PROPOSED] = choice.split.labels, move

    names = _destinations(choice)
    return {f"Move to {name}": partial(propose, to) for to, name in enumerate(names) if to != sense}


def _destinations(choice: Choice) -> list[str]:
    return [*choice.split.names, f"a new {choice.noun}"][:MAX_SENSES]


def preview(current: View, choice: Choice) -> None:
    """Make the proposed move if it changes no other line. Otherwise show those lines, and ask."""
    own, labels = choice.own, choice.split.labels
    made_among, move = st.session_state.get(_PROPOSED, (None, None))
    if not np.array_equal(made_among, labels):
        _drop()
        return
    moves = own.moves_with(labels, move)
    after = np.array(own.senses_left(moves))[own.applied(current.vectors(), moves).labels]
    others = np.setdiff1d(np.flatnonzero(after != labels), [move.line])
    if after[move.line] != move.sense:
        _drop()
        noun = choice.noun
        st.toast(f"That is the last line of its {noun}, so it stays. Choose fewer {noun}s instead.")
    elif len(others):
        _ask(choice, move, others, after[others])
    else:
        _make(choice, move)


def _drop() -> None:
    st.session_state.pop(_PROPOSED, None)


def _make(choice: Choice, move: Move) -> None:
    _drop()
    labels = choice.split.labels
    choice.own.save_moves(labels, choice.own.moves_with(labels, move))
    st.rerun()


@st.dialog("Other lines would move too", width="large", on_dismiss=_drop)
def _ask(choice: Choice, move: Move, others: np.ndarray, new_senses: np.ndarray) -> None:
    split, corpus = choice.split, choice.own.corpus
    names = [escaping.md(name) for name in _destinations(choice)]
    changes = Counter(zip(split.labels[others].tolist(), new_senses.tolist(), strict=True))
    listed = "".join(
        f"\n- {count:,} of the {split.sizes[old]:,} in {names[old]} would go to {names[new]}."
        for (old, new), count in changes.most_common()
    )
    st.markdown(
        f"With your line as an example of {names[move.sense]}, the lines are sorted again, and "
        f"**{pluralise(len(others), 'other line')}** would move.\n{listed}"
    )
    with st.container(horizontal=True):
        if st.button(f"Move all {len(others) + 1:,} lines", type="primary"):
            _make(choice, move)
        if st.button("Move only my line"):
            _make(choice, move._replace(alone=True))
        if st.button("Cancel", type="tertiary"):
            _drop()
            st.rerun()
    positions = corpus.positions(split.word)[others].astype(np.int64)
    kwic_table.show(Concordance(corpus, positions), "following", kwic_table.Look())
