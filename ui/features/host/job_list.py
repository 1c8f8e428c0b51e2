"""Everyone's jobs, for the host."""

import streamlit as st

from ui.frame import job_progress
from ui.frame.view import View
from ui.runtime.server_state import JOBS

_REFRESH_SECONDS = 2


def show(_current: View) -> None:
    st.caption(
        "Quick jobs go first, and a job that nobody is waiting for ends after a few minutes. If "
        "you stop a training run, those who started it keep the partly trained model."
    )
    _rows()


@st.fragment(run_every=_REFRESH_SECONDS)
def _rows() -> None:
    jobs = JOBS.live()
    if not jobs:
        st.info("No job is running or waiting.")
    for job in jobs:
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            title, *rest = job_progress.lines(job)
            facts = (
                f"ran for {job_progress.duration(job.pace.spent)} · visitors: {len(job.watchers)}"
            )
            st.markdown(f"{title} · {facts}  \n{' · '.join(rest)}", width="stretch")
            st.button(
                "Stop",
                f"host stop {id(job)}",
                icon=":material/stop:",
                disabled=job.stop.is_set(),
                on_click=JOBS.end,
                args=(job, "was stopped by the host"),
            )
