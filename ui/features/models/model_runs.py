"""Several models of one corpus, trained in turn."""

from collections.abc import Collection, Mapping

import streamlit as st

from engine.errors import InputError
from engine.models.glove.method import GloVe
from engine.models.method import Method
from ui.frame import escaping, setting_labels
from ui.frame.error_boundary import watch
from ui.frame.view import View
from ui.runtime import tasks, training_jobs
from ui.runtime.cache.cache_keys import Key
from ui.runtime.server_state import JOBS

Models = Mapping[str, View]  # by the name to show


def of_methods(current: View, *methods: type[Method]) -> dict[str, View]:
    """Return a model for each method: the current one for its own, and otherwise the default."""
    models = {}
    for method in methods:
        name = "GloVe as in the paper" if method.key == GloVe.key else method.name
        model = current.using(current.usual(method))
        if method.key == current.settings.key:
            if current.recipe != model.recipe:
                name += " (stopped)" if current.recipe.stopped else " (your settings)"
            model = current
        models[name] = model
    return models


def trained(models: Models, wanted: Collection[str]) -> dict[str, View]:
    """The models that are ready. Those `wanted` start by themselves, and the others by a button."""
    _stop_together(st.session_state.pop("training_together", []))
    ready, jobs, idle = {}, [], []
    for name, model in models.items():
        if training_jobs.key(model) in tasks.halted() or not (
            name in wanted or training_jobs.is_started(model)
        ):
            idle.append(model)
            continue
        model.counts()  # if this fails it fails for all, so it is said once
        try:
            model.run()
            ready[name] = model
        except tasks.Waiting as waiting:
            jobs.append(waiting.job)
        except InputError as error:
            st.warning(escaping.md(f"{name}: {setting_labels.error_text(error)}"))
    if jobs:
        st.session_state.training_together = [job.key for job in jobs]
        watch(min(jobs, key=JOBS.place))
    elif idle:
        _offer(idle, len(models))
    return ready


def _offer(idle: list[View], total: int) -> None:
    idle[0].counts()  # a run can be queued only once its table is there
    row = st.container(horizontal=True, vertical_alignment="center")
    if row.button(f"Train all {total} models", type="primary", icon=":material/play_arrow:"):
        for model in idle:
            training_jobs.start(model)
        st.rerun()
    untrained = f"{len(idle)} of them {'is' if len(idle) == 1 else 'are'} not trained yet"
    row.caption(f"{untrained}. Once started, training goes on if you leave this page.")


def _stop_together(keys: list[Key]) -> None:
    """If one of these jobs was stopped, stop the others, since one click started them all."""
    if tasks.halted().keys().isdisjoint(keys):
        return
    for key in keys:
        if (job := JOBS.find(key)) and not job.done.is_set():
            training_jobs.stop(job)
