"""The selector for the multiple-testing rule, and the wording of its results."""

import pandas as pd
import streamlit as st

from engine.analysis.significance import RULES
from ui.frame import url
from ui.widgets.controls.word_picker import chosen

SIGNIFICANT, NOT_SIGNIFICANT = "significant", "not significant"
FORMATS = {"p": "%.2g", "q": "%.2g"}
P_AND_Q = (
    "Use the p-value for a word that you chose beforehand, and the q-value for one that you found "
    "in this list."
)
_FEW = 20
_LABELS = {
    rule: "Strict" if rule == "strict" else f"Allow {share:.0%} false discoveries"
    for rule, share in RULES.items()
}


def rule() -> str:
    return chosen("rule", list(RULES))


def rule_box() -> str:
    url.choice("Significance rule", "rule", _LABELS, st.selectbox, help=explained())
    return rule()


def explained() -> str:
    if rule() == "strict":
        risk = "Under the strict rule, only one list in 20 contains any false finding."
    else:
        risk = f"About {RULES[rule()]:.0%} of the findings may be false discoveries."
    return f"{risk} A difference that is not significant may still be real."


def milder_hint(table: pd.DataFrame) -> str:
    """Say how many findings the most lenient rule would add, if the current one gives few."""
    share, found = max(RULES.values()), int(table["beats_control"].sum())
    more = int((~table["beats_control"] & (table["q_value"] <= share)).sum())
    if more == 0 or found > _FEW:
        return ""
    return f"Allowing {share:.0%} false discoveries, under **Options**, adds {more:,} more."


def columns(table: pd.DataFrame) -> dict[str, pd.Series]:
    """Verdict, p and q, for a table that shows them."""
    verdict = table["beats_control"].map({True: SIGNIFICANT, False: NOT_SIGNIFICANT})
    return {"Verdict": verdict, "p": table["p_value"], "q": table["q_value"]}
