"""The verdict on a word's senses, and the tests behind it."""

import streamlit as st

from engine.analysis.senses.clustering.cluster_validation import (
    FEWEST_LINES,
    FEWEST_OCCURRENCES,
    LEAST_COHESION,
)
from engine.analysis.senses.sense_induction import Senses
from ui.frame import escaping, findings
from ui.widgets.concordance import text_lines


def show(found: Senses) -> None:
    if not found.weak:
        has = "probably has" if found.close_call else "has"
        word = escaping.word(found.word)
        findings.say(f"**{word} {has} {found.k} senses here: {found.verdict.value}.**")
    findings.note(
        "Occurrences are grouped by the words around them. A group can be a topic or a name "
        "rather than a dictionary's sense, so read its lines.",
        hint="Click a line to move it to another group, and lines like it follow.",
    )
    with st.expander(_question(found)):
        tests = _enough_lines(found), _contexts_cohere(found), _groups_differ(found)
        findings.say(
            f"To count as {found.k} senses, the groups must pass three tests.\n"
            + "\n".join(f"- **{'Passed' if ok else 'Failed'}.** {says}" for ok, says in tests)
        )
        close_call = " “Probably” means that a test was only just passed."
        findings.note(
            "The limit is set so that few words with one sense pass. It is lower for a rare word, "
            "for a small group, where lines of one group are often the nearest to lines of the "
            "other, and where the words around it are common in the rest of the text too."
            + (close_call if found.close_call and not found.weak else "")
        )


def _question(found: Senses) -> str:
    if found.suggested_k == 1 and found.weak:
        return "Why are these groups not called senses?"
    return f"The evidence suggests {text_lines.pluralise(found.suggested_k, 'sense')}. Why?"


def _enough_lines(found: Senses) -> tuple[bool, str]:
    total, smallest = int(found.originals.sum()), int(found.originals.min())
    return total >= FEWEST_OCCURRENCES and smallest >= FEWEST_LINES, (
        f"Does it have the minimum of lines? Without near copies, {total:,} were grouped, and "
        f"{FEWEST_OCCURRENCES} are needed. The smallest group has {smallest:,} and needs "
        f"{FEWEST_LINES}."
    )


def _contexts_cohere(found: Senses) -> tuple[bool, str]:
    return found.standard.cohesion >= LEAST_COHESION, (
        "Does the word keep company of its own? One that goes with any topic splits by topic. On "
        f"average its lines have a cosine of {found.standard.cohesion:.3f} with each other, and "
        f"need {LEAST_COHESION}."
    )


def _groups_differ(found: Senses) -> tuple[bool, str]:
    groups = "They" if found.k == 2 else "The closest two"
    limit = f"The limit is {found.most_overlap:.2f}"
    if found.most_overlap < 0:
        limit += ", so even groups with nothing in common would fail"
    return found.overlap <= found.most_overlap, (
        f"Do the groups differ? {groups} *overlap* by {found.overlap:.2f}, the cosine of their "
        f"mean contexts. {limit}."
    )
