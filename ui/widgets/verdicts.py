"""How strictly a list of words is judged, and the words for the verdict."""

import pandas as pd
import streamlit as st

from engine.analysis.significance import RULES
from ui.frame import url
from ui.widgets.picking import chosen

ESTABLISHED, NOT_ESTABLISHED = "beats the control", "not established"
FORMATS = {"p": "%.2g", "q": "%.2g"}
P_AND_Q = (
    "p is the test for one word that you chose beforehand. q is the lowest false-discovery rate at "
    "which the word is a finding."
)
_LABELS = {
    rule: "Strict" if rule == "strict" else f"False discovery {share:.0%}"
    for rule, share in RULES.items()
}


def rule() -> str:
    return chosen("rule", list(RULES))


def rule_box() -> str:
    url.choice("Evidence", "rule", _LABELS, st.selectbox, width=200, help=explained())
    return rule()


def explained() -> str:
    if rule() == "strict":
        risk = "Under the strict rule, one list in 20 holds even a single false finding."
    else:
        risk = f"About {RULES[rule()]:.0%} of the findings may be false discoveries."
    return f"{risk} What is not established may be real, but this text cannot show it."


def columns(table: pd.DataFrame) -> dict[str, pd.Series]:
    """Verdict, p and q, for a table that shows them."""
    verdict = table["beats_control"].map({True: ESTABLISHED, False: NOT_ESTABLISHED})
    return {"Verdict": verdict, "p": table["p_value"], "q": table["q_value"]}
