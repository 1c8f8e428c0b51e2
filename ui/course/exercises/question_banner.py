"""The banner that repeats an exercise's question on the page that its link opens."""

import streamlit as st

from ui.course.exercises import topics
from ui.course.exercises.topics import FIRST_SEED, TITLES
from ui.frame import url


def show(page: str) -> None:
    name, seed = url.get("exercise"), url.get("seed", FIRST_SEED)
    if name not in TITLES or page == "exercises":
        return
    exercise = topics.exercise(name, seed)
    if (page, url.get("corpus")) != (exercise.link.page, exercise.link.corpus):
        return
    parts = exercise.parts
    numbered = (f"**({number})** {part.ask}" for number, part in enumerate(parts, 1))
    asks = " ".join(numbered) if len(parts) > 1 else parts[0].ask
    with st.container(border=True, key="reminder", horizontal=True, vertical_alignment="center"):
        st.markdown(f"**Exercise {TITLES[name]}.** {exercise.prompt}  \n{asks}", width="stretch")
        st.page_link(
            url.page_file("exercises"),
            label="Back to the exercise",
            icon=":material/arrow_back:",
            query_params={"corpus": exercise.link.corpus, "seed": seed, "exercise": name},
        )
