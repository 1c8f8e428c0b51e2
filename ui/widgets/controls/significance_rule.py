"""The selector for the multiple-testing rule, and the wording of its results."""

from typing import Any

import pandas as pd
import streamlit as st

from engine.analysis.significance import RULES
from ui.frame import url
from ui.widgets.controls.word_picker import chosen

ESTABLISHED, NOT_ESTABLISHED = "beats the control", "not established"
FORMATS = {"p": "%.2g", "q": "%.2g"}
P_AND_Q = (
    "p is the test for one word that you chose beforehand. q is the lowest false-discovery rate at "
    "which the word is a finding."
)
_FEW = 20
_LABELS = {
    rule: "Strict evidence" if rule == "strict" else f"False discovery {share:.0%}"
    for rule, share in RULES.items()
}


def rule() -> str:
    return chosen("rule", list(RULES))


def rule_box(**options: Any) -> str:
    url.choice("Evidence", "rule", _LABELS, st.selectbox, width=200, help=explained(), **options)
    return rule()


def explained() -> str:
    if rule() == "strict":
        risk = "Under the strict rule, one list in 20 holds even a single false finding."
    else:
        risk = f"About {RULES[rule()]:.0%} of the findings may be false discoveries."
    return f"{risk} What is not established may be real, but this text cannot show it."


def milder_hint(table: pd.DataFrame) -> str:
    """Say how many findings the most lenient rule would add, if the current one gives few."""
    share, found = max(RULES.values()), int(table["beats_control"].sum())
    more = int((~table["beats_control"] & (table["q_value"] <= share)).sum())
    if more == 0 or found > _FEW:
        return ""
    return f"A false-discovery rate of {share:.0%} adds {more:,}."


def columns(table: pd.DataFrame) -> dict[str, pd.Series]:
    """Verdict, p and q, for a table that shows them."""
    verdict = table["beats_control"].map({True: ESTABLISHED, False: NOT_ESTABLISHED})
    return {"Verdict": verdict, "p": table["p_value"], "q": table["q_value"]}
