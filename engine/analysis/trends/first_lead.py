"""Which group takes up a subject first, judged by the intervals of its rates."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from engine.analysis_registry import analysis

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Lead:
    """The first group to be clearly ahead, in which period, and at what rate."""

    group: str
    period: str
    rate: float
    from_start: bool  # whether the group has no text before that period
    behind: dict[str, str | None]  # each group clearly behind, and when it reaches that interval
    undecided: list[str]  # the other groups


@analysis(
    "A group was taken to lead from the first period in which its interval lay wholly above those "
    "of at least half of the other groups with text. Another group counted as behind only if it "
    "had never reached the lower end of that interval, and was lower in the next period too."
)
def first_lead(rates: pd.DataFrame) -> Lead | None:
    """The first clear lead in a table from `trend(..., groups=...)`, or None if there is none.

    >>> rates = engine.trend(engine.sample("sotu").corpus(), "tariff", "year", groups="party")
    >>> measures.first_lead(rates.loc[["Whig"]]) is None  # one group alone leads nobody
    True
    """
    labels = dict(zip(rates["step"], rates.index.get_level_values(1), strict=True))
    by_step = rates.droplevel(1).set_index("step", append=True)
    rate, low, high = (by_step[name].unstack(0).sort_index() for name in ("rate", "low", "high"))
    highest, following = rate.cummax(), rate.bfill().shift(-1)
    for step in rate.index:
        group = low.loc[step].idxmax()
        floor, present = low.at[step, group], int(rate.loc[step].count())
        # Among many periods two intervals may part by chance, so the next period must agree.
        lasting = following.loc[step] < following.at[step, group]
        is_behind = (high.loc[step] < floor) & (highest.loc[step] < floor) & lasting
        if is_behind.any() and 2 * is_behind.sum() >= present - 1:
            reached = rate.loc[step:, is_behind] >= floor
            return Lead(
                group=group,
                period=labels[step],
                rate=float(rate.at[step, group]),
                from_start=bool(rate[group].first_valid_index() == step),
                behind={n: labels[at.idxmax()] if at.any() else None for n, at in reached.items()},
                undecided=[name for name in rate.columns[~is_behind] if name != group],
            )
    return None
