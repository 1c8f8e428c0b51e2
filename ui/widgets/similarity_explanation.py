"""Explains why two words are close, by their shared and their distinctive contexts."""

import pandas as pd
import streamlit as st

from engine.analysis.matrix.shared_contexts import compare_contexts
from ui.frame import escaping, findings, view
from ui.frame.error_boundary import guard
from ui.runtime import tasks
from ui.widgets import tables
from ui.widgets.concordance.text_lines import cell_lines


def why_close(a: str, b: str, key: str, current: view.View | None = None) -> None:
    """Compare two words' contexts, by default in the counts in view. Each opens its lines."""
    with guard():
        current = current or view.current()
        found = tasks.cached(compare_contexts, current.counts(), a, b)
        groups = {
            "Found near both words, more often than by chance": found.shared,
            f"More typical of {escaping.word(a)}": found.of_a,
            f"More typical of {escaping.word(b)}": found.of_b,
        }
        findings.note(
            "Words that occur near the same context words get similar vectors, whatever they mean.",
            hint="Click a context word to see it in the text.",
        )
        context = _pick(groups, f"context {key}")
        if context is None:
            findings.say("No word occurs near either of the two more often than by chance.")
            return
        row = next(table for table in groups.values() if context in table.index).loc[context]
        findings.say(
            f"{escaping.word(context)} occurs near {escaping.word(a)} **{row.lift_a:,.1f}** times "
            f"as often as chance would give, and near {escaping.word(b)} **{row.lift_b:,.1f}** "
            "times as often."
        )
        in_view = current.source == view.current().source  # a background is not
        for side, (column, word) in enumerate(zip(st.columns(2), (a, b), strict=True)):
            with column:
                if current.has_text or (in_view and side == 0):  # a lack of text is said once
                    cell_lines(word, context, f"{key}-{side + 1}", current)
        names = ["shared", f"with {a}", f"with {b}"]
        tables.download(
            lambda: pd.concat(groups.values(), keys=names, names=["group"]).reset_index(),
            f"contexts-{key}",
            "CSV of the context words",
        )


def _pick(groups: dict[str, pd.DataFrame], key: str) -> str | None:
    """Let the user choose one context from several rows of buttons. The first is the default."""
    offered = [context for table in groups.values() for context in table.index]
    chosen = st.session_state.get(key)
    chosen = chosen if chosen in offered else next(iter(offered), None)

    def choose(row_key: str) -> None:
        st.session_state[key] = st.session_state[row_key] or chosen

    for number, (label, table) in enumerate(groups.items()):
        if table.empty:
            findings.note(f"{label}: none.")
            continue
        row_key = f"{key} {number}"
        st.session_state[row_key] = chosen if chosen in table.index else None
        contexts = list(table.index)
        st.pills(
            label, contexts, format_func=escaping.md, key=row_key, on_change=choose, args=(row_key,)
        )
    return chosen
