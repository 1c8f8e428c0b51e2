"""Which group takes up a subject first, judged by the intervals of its rates."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from engine.analysis_registry import analysis

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Onsets:
    """A group's *onset* is the first period in which it is clearly and lastingly above `level`."""

    level: float  # the rate of all groups and periods together
    periods: dict[str, str]  # the onset of each group that has one, the earliest first
    first: list[str]  # the groups with the earliest onset
    later: list[str]  # those that were clearly below the level then, and never above it before
    undecided: list[str]  # all the others
    from_start: bool  # whether the first groups have no text before their onset


@analysis(
    "A group's onset is the first period in which its whole interval lies above the rate of all "
    "groups and periods together, and its next period's rate does too. Another group counts as "
    "later if its whole interval lay below that rate then, and its rate had never been above it."
)
def group_onsets(rates: pd.DataFrame) -> Onsets:
    """Compare when the groups of a table from `trend(..., groups=...)` pass the overall rate.

    >>> rates = engine.trend(engine.sample("sotu").corpus(), "nuclear", "year", groups="party")
    >>> "Whig" in measures.group_onsets(rates).undecided
    True
    """
    level = float((rates["rate"] * rates["tokens"]).sum() / rates["tokens"].sum())
    tables = {str(name): rows.droplevel(0) for name, rows in rates.groupby(level=0, sort=False)}
    onsets = {}
    for name, table in tables.items():
        # Among many periods one interval may miss by chance, so the next must agree.
        lasting = table["rate"].shift(-1).fillna(table["rate"]) > level
        above = table[(table["low"] > level) & lasting]
        if len(above):
            onsets[name] = int(above["step"].iloc[0]), str(above.index[0])
    periods = {name: onsets[name][1] for name in sorted(onsets, key=onsets.__getitem__)}
    step = min(onsets.values())[0] if onsets else -1
    first = [name for name in periods if onsets[name][0] == step]
    later = [
        name
        for name, table in tables.items()
        if (table.loc[table["step"] == step, "high"] < level).any()
        and (table.loc[table["step"] < step, "rate"] <= level).all()
    ]
    undecided = [name for name in tables if name not in {*first, *later}]
    from_start = bool(first) and all(tables[name]["step"].iloc[0] == step for name in first)
    return Onsets(level, periods, first, later, undecided, from_start)
