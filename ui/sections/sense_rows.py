"""One row of counts is the sum of the senses' rows, and one vector a mixture of theirs."""

import pandas as pd
import streamlit as st

from engine.analysis.sense_vectors import SenseVectors, content_neighbours
from engine.analysis.splitting import Split, sense_rows
from ui import charts, literal, tables, url, work
from ui.figures import senses as figures
from ui.guard import guard
from ui.sections import sense_choice
from ui.view import View

_BARS = 12
_NEIGHBOURS = 6
_ON_THE_MAP = 10


def show(current: View, split: Split) -> None:
    _counts(current, split)
    st.subheader("Give each sense its own word, and train again")
    with guard():
        trained = sense_choice.split_vectors(current, split, on_click=True)
        vectors = sense_choice.model_to_train(current).vectors()
        near = content_neighbours(vectors, vectors[split.word], _NEIGHBOURS, split.word)
        if trained:
            _vectors(trained, split, near)
        else:
            words = literal.words(word for word, _ in near)
            st.markdown(f"Nearest to the one vector of {literal.word(split.word)}: {words}.")
    sense_choice.model_note(current)


def _counts(current: View, split: Split) -> None:
    word, names = split.word, split.names
    rows = work.cached(sense_rows, current.corpus(), current.counting, word, split.labels)
    left, right = st.columns([4, 3])
    with right:
        cosines = rows.cosines(word, names)
        st.markdown("**How alike are the rows?**")
        tables.show(cosines, "cosines-of-rows", rows=6)
        st.caption(
            "Cosine is 0 for rows with nothing in common and 1 for rows in proportion. Content "
            "words are all but English function words such as *the* and *at*, which come with "
            "every sense."
        )
        on = url.get("function") == "on"
        showing = url.showing(
            "url_function", on, lambda new: url.put(function="on" if new else None)
        )
        st.toggle("Function words in the chart", **showing)
    with left:
        figure = figures.stacked_row(rows, rows.leading(_BARS, on), names)
        title = f"Every count in the row of “{word}” is the sum of its senses' counts"
        charts.show(figure, title, "row-of-senses", 320)
    with st.expander("The whole row, cell by cell"):
        tables.show(
            work.cached(rows.table, word, names),
            "row-of-senses",
            dict.fromkeys([word, *names], "localized"),
        )


def _vectors(trained: SenseVectors, split: Split, near: list[tuple[str, float]]) -> None:
    word, names, mixture = split.word, split.names, trained.mixture()
    left, right = st.columns([4, 3])
    with left:
        plane = trained.map(max(2, _ON_THE_MAP // len(names)))
        if mixture.is_between:
            title = f"The one vector of “{word}” lies between the vectors of its senses"
        elif mixture.fit > 0.5:
            title = f"The one vector of “{word}” follows {names[mixture.weights.argmax()]}"
        else:
            title = f"This model does not place “{word}” between its senses"
        charts.show(figures.sense_map(plane, word, names), title, "sense-map", figures.MAP_HEIGHT)
        st.caption(
            f"The picture keeps {plane.kept:.0%} of the variance of these points. The old vector "
            "was rotated into the new space by matching the other words, which then agree with "
            f"their old selves at a median cosine of {trained.agreement:.2f}."
        )
    with right:
        st.markdown("**Nearest content words**")
        found = {word: near} | {n: trained.neighbours(i, _NEIGHBOURS) for i, n in enumerate(names)}
        columns = {name: pd.Series([w for w, _ in own]) for name, own in found.items()}
        tables.show(pd.DataFrame(columns), "neighbours-of-senses")
        st.markdown("**The senses are mixed, not erased**")
        parts = zip(mixture.weights, names, strict=True)
        terms = " + ".join(f"{weight:.2f} × {literal.word(name)}" for weight, name in parts)
        st.markdown(f"{literal.word(word)} ≈ {terms}")
        st.caption(
            f"With every vector at length 1, this mixture has a cosine of {mixture.fit:.2f} with "
            f"the one vector. The nearest sense alone has {mixture.cosines.max():.2f}."
        )
