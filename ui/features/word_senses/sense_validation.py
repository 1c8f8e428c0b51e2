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
        "Uses are grouped by the words around them, so a group may be just a topic or a name.",
        hint="Click a line to move it to another group.",
    )
    with st.expander(_question(found)):
        tests = _enough_lines(found), _contexts_cohere(found), _groups_differ(found)
        findings.say(
            f"To count as {found.k} senses, the groups must pass three tests.\n"
            + "\n".join(f"- **{'Passed' if ok else 'Failed'}.** {says}" for ok, says in tests)
        )
        close_call = " “Probably” means that a test was only just passed."
        findings.note(
            "The limit lets few words with only one sense pass. It is stricter for a rare word "
            "or a small group. It is also stricter if lines often have their closest match in the "
            "other group, or if the surrounding words are common elsewhere in the text."
            + (close_call if found.close_call and not found.weak else "")
        )


def _question(found: Senses) -> str:
    if found.suggested_k == 1 and found.weak:
        return "Why are these groups not called senses?"
    return f"The evidence suggests {text_lines.pluralise(found.suggested_k, 'sense')}. Why?"


def _enough_lines(found: Senses) -> tuple[bool, str]:
    total, smallest = int(found.originals.sum()), int(found.originals.min())
    return total >= FEWEST_OCCURRENCES and smallest >= FEWEST_LINES, (
        f"Are there enough occurrences? Without near-duplicates, {total:,} were grouped, and "
        f"{FEWEST_OCCURRENCES} are needed. The smallest group has {smallest:,} and needs "
        f"{FEWEST_LINES}."
    )


def _contexts_cohere(found: Senses) -> tuple[bool, str]:
    return found.standard.cohesion >= LEAST_COHESION, (
        "Does the word have typical contexts? A word that fits any topic would just be split by "
        f"topic. Its contexts have an average cosine of {found.standard.cohesion:.3f} with each "
        f"other, and need at least {LEAST_COHESION}."
    )


def _groups_differ(found: Senses) -> tuple[bool, str]:
    groups = "They" if found.k == 2 else "The closest two"
    limit = f"The limit is {found.most_overlap:.2f}"
    if found.most_overlap < 0:
        limit += ", so even groups with nothing in common would fail"
    return found.overlap <= found.most_overlap, (
        f"Do the groups differ? {groups} *overlap* by {found.overlap:.2f}, the cosine of their "
        f"average contexts. {limit}."
    )
