"""Shows how well the vectors fit one word pair's ratios, and the counts in general."""

from functools import partial

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from engine.analysis.objective import loss_terms
from engine.counts.count_matrix import Counts
from engine.models.run import Run
from ui.features.objective import figures
from ui.features.objective.loss_derivation import pair, target_name
from ui.frame import escaping, findings, url
from ui.runtime import tasks
from ui.widgets import charts, tables

_POINTS = 1500
_PROBE_COLUMNS = {
    "count_a": "Count with i",
    "count_b": "Count with j",
    "wanted": "Log ratio fitted",
    "predicted": "From the vectors",
}


def show(counts: Counts, run: Run) -> None:
    with st.container(horizontal=True):
        a, b = pair(counts)
    findings.say(
        f"If GloVe works, the dot product of {escaping.word(a)} − {escaping.word(b)} with any "
        "probe word's vector predicts the logarithm of that word's ratio."
    )
    claim = tasks.cached(loss_terms.ratio_fit, counts, run, a, b)
    cells = tasks.cached(loss_terms.sampled_cell_fits, counts, run)
    left, right = st.columns(2)
    with left:
        _ratios(claim, run)
    with right:
        figure = partial(_fits, counts, cells, target_name(run).capitalize())
        agreed = loss_terms.correlation(cells["target"], cells["fitted"])
        charts.show(figure, _finding("The predictions", "the counts", agreed), "fit", 330)
        shown = min(len(cells), _POINTS)
        some = f"a random {shown:,} of " if shown < counts.matrix.nnz else ""
        zeros = " This model also fits the zero cells, which pulls rare pairs below the line."
        findings.note(
            "Each point is one cell. A perfect prediction lies on the dashed line.",
            more=f"The chart shows {some}the {counts.matrix.nnz:,} cells that are not zero. The "
            "prediction is the dot product plus both bias terms."
            + (zeros if loss_terms.fits_zero_cells(run) else ""),
        )

    findings.heading("Which cells does the model predict worst?")
    columns = {"word": "Word", "context": "Context", "count": "Count"}
    columns |= {"target": target_name(run).capitalize(), "fitted": "Prediction"}
    columns |= {"weight": "Weight", "loss": "Adds to the loss"}
    worst = tasks.shared(_worst, counts, cells)
    table = partial(tables.renamed, worst, columns)
    formats = {"Count": "localized", "Adds to the loss": "%.4f"}
    chosen = worst.iloc[tables.show(table, "worst-cells", formats, rows=6, pick=True) or 0]
    if len(cells) < counts.matrix.nnz:
        findings.note(f"Among a random sample of {len(cells):,} non-zero cells.")
    label = "See one training step on the ticked cell (or the worst one)"
    url.link(
        "objective", label, show="step", a=chosen["word"], probe=chosen["context"], start="trained"
    )


def _fits(counts: Counts, cells: pd.DataFrame, target: str) -> go.Figure:
    shown = loss_terms.with_word_columns(counts, cells.head(_POINTS))
    names = list(shown["word"] + " · " + shown["context"])
    return figures.agreement(shown[["target", "fitted"]].to_numpy(), names, target, "Prediction")


def _worst(counts: Counts, cells: pd.DataFrame) -> pd.DataFrame:
    return loss_terms.with_word_columns(counts, cells.nlargest(50, "loss"))


def _ratios(claim: loss_terms.RatioFit, run: Run) -> None:
    if claim.probes.empty:
        st.info("These two words share no context word, so there are no ratios. Try another pair.")
        return
    smoothed = bool(loss_terms.smoothing(run))
    x_title = "Counts: log P(k|i) / P(k|j)" + (", smoothed" if smoothed else "")
    figure = partial(figures.claim, claim.probes, x_title)
    title = _finding("The vectors", "the ratios", claim.correlation)
    charts.show(figure, title, "claim", 330)
    met = "either word" if loss_terms.fits_zero_cells(run) else "both words"
    which = "the commonest " if len(claim.probes) < claim.available else ""
    notes = [
        f"The chart shows {which}{len(claim.probes):,} probe words that occur near {met}. The "
        "bias terms add one constant to every probe, $b_i - b_j - \\log(X_i / X_j) = "
        f"{claim.offset:z.2f}$. It is included, and cannot change the correlation."
    ]
    if smoothed:
        notes.append("This model fits smoothed counts, which pulls rare words' ratios towards 1.")
    if smoothed and claim.raw_correlation is not None:
        notes.append(
            "With the unsmoothed ratios that exist, the correlation is "
            f"{claim.raw_correlation:.2f}."
        )
    findings.note(
        "Each point is one probe word: the logarithm of its ratio in the counts (across) and as "
        "the vectors predict it (up).",
        more=" ".join(notes),
    )
    tables.download(lambda: tables.renamed(claim.probes, _PROBE_COLUMNS).reset_index(), "claim")


def _finding(subject: str, wanted: str, correlation: float | None) -> str:
    if correlation is None:
        return "Too few different points for a correlation"
    grades = [(0.95, "match"), (0.6, "follow"), (0.3, "loosely follow")]
    verb = next((verb for least, verb in grades if correlation >= least), "do not follow")
    return f"{subject} {verb} {wanted}: correlation {correlation:.2f}"
