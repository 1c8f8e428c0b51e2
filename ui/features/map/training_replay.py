"""The section that replays training, epoch by epoch."""

from functools import partial

import pandas as pd

from engine.analysis.maps.epoch_projections import NEAR, epoch_maps
from ui.features.map import map_plot, replay_figure
from ui.frame import escaping, findings, url
from ui.frame.view import View
from ui.runtime import tasks
from ui.widgets import charts, tables


def show(current: View) -> None:
    run, suggested = current.run(), current.suggestions()
    only: tuple[str, ...] = ()
    if current.is_small and map_plot.has_content_words(run.vectors, suggested):
        scopes = {"suggested": "Suggested words", "all": "All words"}
        if url.choice("Words", "replayed", scopes, label_visibility="collapsed") == "suggested":
            only = suggested.highlights
    found = tasks.cached(epoch_maps, run, only)
    word, words = url.get("word", suggested.word), found.last.vectors.words
    figure = partial(
        replay_figure.animation, found, [word, *suggested.highlights], current.corpus().language
    )
    charts.show(
        figure,
        f"{current.model_name}: {replay_figure.finding(found)}",
        "replay",
        replay_figure.HEIGHT - (50 if charts.on_phone() else 0),  # keeps Play on the screen
    )
    marked = f" {escaping.word(word)} is orange." if word in words else ""
    findings.note(
        f"Epoch 0 is the start, before any training.{marked}",
        hint="Press Play to watch the words move.",
        more=f"Here, a word's neighbours are the {NEAR} nearest of these {len(words):,} words. The "
        "axes and the colours come from the last epoch, when the picture shows "
        f"{found.variance_kept:.0%} of the variance.",
    )
    settled = {"epoch": found.epochs, "share of the final neighbours": found.settled}
    tables.download(lambda: pd.DataFrame(settled), "replay")
