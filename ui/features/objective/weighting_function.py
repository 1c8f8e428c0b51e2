"""The weighting function over the real counts, and each frequency band's share of the loss."""

from functools import partial

import streamlit as st

from engine.analysis.objective import loss_terms, loss_weights
from engine.counts.count_matrix import Counts
from engine.models.run import Run
from ui.features.objective import figures
from ui.frame import findings, url, view
from ui.runtime import tasks
from ui.widgets import charts, tables

_X_MAX = (1.0, 2.0, 3.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0, 300.0, 1000.0)
_ALPHA = (0.0, 0.25, 0.5, 0.75, 1.0, 1.5, 2.0)


def show(counts: Counts, run: Run) -> None:
    settings = loss_terms.parts(run)[0]
    cells = tasks.cached(loss_weights.loss_cells, counts, run)
    findings.say(
        f"**{cells.zero_cells:,}** of the {cells.all_cells:,} cells are zero, or "
        f"**{_percent(cells.zero_share)}**, with a window of {counts.counting.window}. The weight "
        "$f$ says how much each of the other cells matters in training."
    )
    formula, first, second = st.columns([3, 2, 2], gap="medium", vertical_alignment="center")
    findings.formula(r"f(x) = \min\big(1,\ (x / x_{\max})^{\alpha}\big)", formula)
    plain = {"format_func": "{:g}".format}
    with first:
        label = "x_max: the count with full weight"
        x_max = url.number(label, "x_max", _X_MAX, float(settings.x_max), **plain)
    with second:
        alpha = url.number(
            "alpha: how fast the weight rises", "alpha", _ALPHA, float(settings.alpha), **plain
        )

    left, right = st.columns(2)
    with left:
        bars = tasks.cached(loss_weights.count_histogram, cells)
        full = tasks.cached(loss_weights.full_weight_share, cells, x_max, alpha)
        figure = partial(figures.weighting, bars, *loss_weights.curve(bars, x_max, alpha))
        charts.show(figure, f"{_percent(full)} of the non-zero cells have full weight", "f", 320)
        tables.download(lambda: bars, "histogram-of-counts")
    with right:
        shares = tasks.cached(loss_weights.loss_shares, cells, x_max, alpha)
        band = next(band for band in shares.index if band != "zero")
        title = (
            f"Pairs that are {figures.BAND_NAMES[band]} make {shares.loc[band, 'unweighted']:.0%} "
            f"of the loss, or {shares.loc[band, 'weighted']:.0%} with weights"
        )
        charts.show(partial(figures.shares, shares), title, "shares", 320)
        tables.download(shares.reset_index, "shares-of-the-loss")
    below_one = bars["low"].min() < 1
    findings.note(
        "Small counts are unreliable, so they get little weight. The curve levels off so that "
        "the commonest pairs do not decide everything.",
        more="The sliders apply new weights to the trained model's errors. They do not train the "
        "model again."
        + (" Figures are from a random sample." if cells.is_sample else "")
        + (" A count can be under 1 because distant pairs add less." if below_one else ""),
    )
    if (x_max, alpha) != (settings.x_max, settings.alpha):
        current = view.current()
        changed = current.using(current.recipe.changed(x_max=x_max, alpha=alpha).settings)
        st.button("Train with this weighting", on_click=changed.select)

    findings.heading("What about the cells that are zero?")
    findings.say(
        "The GloVe paper leaves them out, because 0 has no logarithm and training is faster "
        "without them. The drawback is that nothing pushes apart two words that never occur "
        "together."
    )
    if loss_terms.fits_zero_cells(run):
        findings.say(
            f"{run.settings.name} includes them. Smoothing adds a little to each count, so that "
            "it has a logarithm. Every cell also gets a weight on top of $f$, larger for common "
            "words. The shares above include it."
        )
    url.link("models", "See what happens when they are left out", show="zeros")


def _percent(share: float) -> str:
    """Format a share without rounding it to 0% or 100%."""
    if 0 < share < 0.001 or 0.999 < share < 1:
        return "under 0.1%" if share < 0.5 else "over 99.9%"
    return f"{share:.0%}" if share in (0, 1) or 0.05 < share < 0.95 else f"{share:.1%}"
