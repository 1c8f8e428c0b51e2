"""The banner that repeats an exercise's question on the page that its link opens."""

import streamlit as st

from ui.course.exercises import topics
from ui.course.exercises.topics import FIRST_SEED, TITLES
from ui.frame import url


def is_shown(page: str) -> bool:
    """Whether this is the page and sample that the link of the URL's exercise opens."""
    if (name := url.get("exercise")) not in TITLES:
        return False
    link = topics.exercise(name, url.get("seed", FIRST_SEED)).link
    return (page, url.get("corpus")) == (link.page, link.corpus)


def show(page: str) -> None:
    if not is_shown(page):
        return
    name, seed = url.get("exercise"), url.get("seed", FIRST_SEED)
    exercise = topics.exercise(name, seed)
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
