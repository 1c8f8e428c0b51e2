"""The controls for a model's settings, one for each field of its dataclass."""

from dataclasses import asdict
from typing import Any, get_type_hints

import streamlit as st

from engine.models.glove.method import DEFAULT_RATES
from engine.models.method import Method
from engine.models.small_glove.objective import AS_IN_THE_PAPER
from ui.frame.setting_labels import DEPARTURES, label_and_help
from ui.frame.unique_labels import disambiguate
from ui.runtime import background_vectors

_CHOICES = {
    "optimiser": {
        "adagrad": "AdaGrad",
        "sgd": "Plain SGD, constant rate",
        "sgd-decay": "Plain SGD, falling rate",
    },
    "result": {"sum": "Centre + context", "centre": "Centre alone", "context": "Context alone"},
}
_IN_VIEW = {"dim": 130, "epochs": 130, "background": 230}  # widths


def main_fields(start: Method, key: str) -> dict[str, Any]:
    return {
        name: _field(start, name, key, width=_IN_VIEW[name])
        for name in asdict(start)
        if name in _IN_VIEW
    }


def other_fields(start: Method, usual: Method, key: str) -> dict[str, Any]:
    departures = [name for name in DEPARTURES if hasattr(start, name)]
    taken = {*_IN_VIEW, *departures}
    values: dict[str, Any] = {}
    with st.container(horizontal=True):
        for name in asdict(start):
            if name == "rate" and "optimiser" in values:
                empty = f"{DEFAULT_RATES[values['optimiser']]} by default"
                values[name] = _field(start, name, key, width=230, placeholder=empty)
            elif name not in taken:
                values[name] = _field(start, name, key, width=230)
    if departures:
        st.markdown("**How this method differs from the GloVe paper**")
    for name in departures:
        values[name] = _departure(name, getattr(start, name), getattr(usual, name), key)
    return values


def _field(start: Method, name: str, key: str, **options: Any) -> Any:
    value, kind = getattr(start, name), get_type_hints(type(start))[name]
    label, explanation = label_and_help(name)
    options |= {"key": f"{key} {name}", "help": explanation}
    labels = _CHOICES.get(name)
    if name == "background":
        value = str(value)
        labels = disambiguate(background_vectors.choices(value))
    if labels:
        index = list(labels).index(value)
        return st.selectbox(label, list(labels), index, labels.__getitem__, **options)
    if kind is bool:
        return st.toggle(label, value, options["key"], explanation)
    if kind is str:
        return st.text_input(label, value, **options)
    if kind is int:
        return st.number_input(label, value=value, step=1, **options)
    options.setdefault("placeholder", "automatic")
    number = None if value is None else float(value)
    return st.number_input(label, value=number, format="%g", **options)


def _departure(name: str, now: Any, default: Any, key: str) -> Any:
    (label, explanation), off = DEPARTURES[name], AS_IN_THE_PAPER[name]
    key, is_on = f"{key} {name}", now != off
    switch, amount, text = st.columns([3, 2, 7], vertical_alignment="center")
    on = switch.toggle(label, is_on, f"{key} on")
    text.caption(explanation)
    if isinstance(off, bool):
        return on != off
    value = amount.number_input(
        f"{label}: amount",
        value=float(now if is_on else default),
        format="%g",
        key=key,
        disabled=not on,
        label_visibility="collapsed",
    )
    return value if on else off
