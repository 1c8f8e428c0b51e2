"""The model, the resampling controls and the missing-word warning of the bias measures."""

from collections.abc import Iterable

import streamlit as st

from engine.analysis.geometry.bootstrap_stability import Resamples, train_on_resamples
from engine.vocabulary import Vocabulary
from ui.frame import escaping, findings, url
from ui.frame.error_boundary import guard
from ui.frame.view import View
from ui.runtime import tasks

_UNASKED_TOKENS = 300_000  # up to here, resampling needs no button
_MOST_NAMED = 12


def text_alone(current: View) -> View:
    """Use the text-only model, since background vectors would bring in their own bias."""
    if current.has_text and current.settings.borrows:
        findings.note("These results come from the text alone, without background vectors.")
    return current.text_alone()


def resample_count_control(current: View) -> int:
    if not current.has_text:
        return 0
    return url.number("Resamples", "resamples", (3, 5, 10, 20), 10, width=150)


def resamples(current: View, times: int) -> Resamples | None:
    """Return the resamples, or None if there is no text or they are not ready."""
    if not (current.has_text and _is_wanted(current)):
        return None
    given = current.corpus(), current.vectors(), current.counting, current.settings, times
    with guard():
        quick = current.tokens <= _UNASKED_TOKENS
        label = f"Retrain on {times} resamples to check this"
        return tasks.job_on_click(label, "Retraining", train_on_resamples, *given, start_now=quick)
    return None


def _is_wanted(current: View) -> bool:
    if not (current.sample and current.sample.constructed):
        return True
    with st.container(horizontal=True, vertical_alignment="center"):
        findings.note(
            "This text was made up to have exactly balanced counts. A resample loses that "
            "balance, so its intervals are very wide."
        )
        if not url.get("intervals"):
            st.button("Resample it anyway", on_click=lambda: url.put(intervals="yes"))
    return bool(url.get("intervals"))


def name_missing(words: Iterable[str], vocabulary: Vocabulary, current: View) -> None:
    """Say which words have no vector of their own, and why."""
    missing = list(dict.fromkeys(word for word in words if word not in vocabulary))
    if not missing:
        return
    named = []
    for word in missing[:_MOST_NAMED]:
        if current.has_text and (count := current.corpus().frequency(word)):
            why = f" (too rare: {count:,} in the text)"
        else:
            near = vocabulary.near_spellings(word, 1) if len(missing) <= 2 else []
            why = f" (did you mean {escaping.words(near)}?)" if near else ""
        named.append(escaping.word(word) + why)
    more = f" and {len(missing) - len(named):,} more" if len(missing) > len(named) else ""
    findings.note(
        f":orange[:material/warning:] Words without a vector are left out: "
        f"{', '.join(named)}{more}."
    )
