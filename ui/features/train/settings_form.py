"""The controls for a model's settings, one for each field of its dataclass."""

from dataclasses import asdict
from typing import Any

import streamlit as st

from engine.models.defaults import Settings
from engine.models.glove.method import DEFAULT_RATES
from engine.models.small_glove.method import DEPARTURES, Departure, SmallTextGloVe

_FIELDS = {
    "dim": ("Dimension", "How many numbers make a word's vector."),
    "epochs": ("Epochs", "One epoch is one pass over all the data."),
    "x_max": ("x_max", "A cell with this count or more has full weight."),
    "alpha": ("alpha", "How fast a cell's weight grows with its count."),
    "optimiser": ("Optimiser", "AdaGrad slows down for words that have moved a lot already."),
    "rate": ("Learning rate", "The size of a step. Too large, and training diverges."),
    "result": ("Result", "Each word has two vectors: as a centre, and as a context."),
    "window": ("Window", "How many words on each side count as context, at most."),
    "min_count": ("Minimum count", "Rarer words get no row."),
    "negatives": ("Negatives", "Random words pushed away for each true neighbour."),
    "subsample": ("Subsampling", "Words with a larger share of the text are thinned. 0 is off."),
    "min_n": ("Shortest n-gram", "In characters, the boundary marks included."),
    "max_n": ("Longest n-gram", "In characters, the boundary marks included."),
    "context_power": ("Context smoothing", "Under 1, rare contexts count for less."),
    "singular_power": ("Singular value power", "How much the strongest directions dominate."),
    "seed": ("Seed", "Fixes the random start. Change it to see what is chance."),
}
_CHOICES = {
    "optimiser": {
        "adagrad": "AdaGrad",
        "sgd": "Plain SGD, constant rate",
        "sgd-decay": "Plain SGD, decaying rate",
    },
    "result": {"sum": "Centre + context", "centre": "Centre alone", "context": "Context alone"},
}
_WHOLE_NUMBERS = {"dim", "epochs", "window", "min_count", "negatives", "min_n", "max_n", "seed"}
_IN_VIEW = ("dim", "epochs")


def main_fields(start: Settings, key: str) -> dict[str, Any]:
    values = {name: value for name, value in asdict(start).items() if name in _IN_VIEW}
    return {name: _field(name, value, key, width=130) for name, value in values.items()}


def other_fields(start: Settings, usual: Settings, key: str) -> dict[str, Any]:
    departures = DEPARTURES if isinstance(start, SmallTextGloVe) else ()
    taken = {*_IN_VIEW, *(departure.field for departure in departures)}
    values: dict[str, Any] = {}
    with st.container(horizontal=True):
        for name, value in asdict(start).items():
            if name == "rate" and "optimiser" in values:
                empty = f"{DEFAULT_RATES[values['optimiser']]} by default"
                values[name] = _field(name, value, key, width=230, placeholder=empty)
            elif name not in taken:
                values[name] = _field(name, value, key, width=230)
    if departures:
        st.markdown("**Where this method departs from the paper**")
    for departure in departures:
        now, default = getattr(start, departure.field), getattr(usual, departure.field)
        values[departure.field] = _departure(departure, now, default, key)
    return values


def _field(name: str, value: Any, key: str, **options: Any) -> Any:
    label, explanation = _FIELDS[name]
    options |= {"key": f"{key} {name}", "help": explanation}
    if labels := _CHOICES.get(name):
        index = list(labels).index(value)
        return st.selectbox(label, list(labels), index, labels.__getitem__, **options)
    if name in _WHOLE_NUMBERS:
        return st.number_input(label, value=value, step=1, **options)
    options.setdefault("placeholder", "automatic")
    number = None if value is None else float(value)
    return st.number_input(label, value=number, format="%g", **options)


def _departure(departure: Departure, now: Any, default: Any, key: str) -> Any:
    key, is_on = f"{key} {departure.field}", now != departure.off
    switch, amount, text = st.columns([3, 2, 7], vertical_alignment="center")
    on = switch.toggle(departure.label, is_on, f"{key} on")
    text.caption(departure.explanation)
    if isinstance(departure.off, bool):
        return on != departure.off
    value = amount.number_input(
        f"{departure.label}: amount",
        value=float(now if is_on else default),
        format="%g",
        key=key,
        disabled=not on,
        label_visibility="collapsed",
    )
    return value if on else departure.off
