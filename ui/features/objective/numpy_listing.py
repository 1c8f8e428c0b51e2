"""A method's loss and step, as the plain NumPy that its kernel is tested against."""

import inspect

import streamlit as st

from engine.models.method import Method


def show(settings: Method) -> None:
    if settings.plain_form is None:
        return
    st.subheader(f"What does {settings.name} look like in Python (NumPy)?")
    st.caption("Training runs a faster version of this code, tested to give the same results.")
    st.code(inspect.getsource(settings.plain_form), "python", height=460, wrap_lines=True)
