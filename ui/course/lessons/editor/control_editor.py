"""Choosing which of a view's widgets still works in the published lesson, and at which values."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from ui.course.lessons import saved_lessons
from ui.course.lessons.editor import text_boxes
from ui.course.lessons.lesson_file import MAX_CONTROL_VALUES, Control, Lesson, Stop
from ui.frame import findings, url
from ui.frame.findings import Widget
from ui.frame.unique_labels import disambiguate
from ui.frame.view import View


def show(lesson: Lesson, stop: Stop, current: View) -> None:
    edit = partial(saved_lessons.change_stop, lesson.id, stop.id)
    widgets, control, key = _widgets(current), stop.control, f"{lesson.id} {stop.id}"
    if control:
        widgets.setdefault(control.parameter, Widget(control.label, ""))

    def choose(name: str) -> None:
        chosen = _control(name, widgets[name]) if name in widgets else None
        edit(lambda now: replace(now, control=chosen))

    def put(**fields: object) -> None:
        edit(lambda now: replace(now, control=now.control and replace(now.control, **fields)))  # type: ignore[arg-type]

    st.caption(
        "In the app, students can change everything. The published lesson has one control, "
        f"with up to {MAX_CONTROL_VALUES} values that you choose."
    )
    labels = {"": "None"} | disambiguate({name: it.label for name, it in widgets.items()})
    showing = url.showing(f"control {key}", control.parameter if control else "", choose)
    st.selectbox("Control", list(labels), format_func=labels.__getitem__, **showing)
    if control:
        key = f"{key} {control.parameter}"
        _values(control, widgets[control.parameter], key, lambda values: put(values=values))
        text_boxes.line("Label", f"label {key}", control.label, lambda text: put(label=text))


def _values(
    control: Control, widget: Widget, key: str, save: Callable[[tuple[str, ...]], None]
) -> None:
    if widget.options:
        labels = {value: value for value in control.values} | dict(widget.options)
        order = [*widget.options, *control.values]

        def changed(chosen: list[str]) -> None:
            save(tuple(sorted(filter(labels.__contains__, chosen), key=order.index)))

        st.multiselect(
            "Values",
            list(dict.fromkeys(order)),
            format_func=lambda value: labels.get(value, value),
            max_selections=MAX_CONTROL_VALUES,
            **url.showing(f"values {key}", list(control.values), changed),
        )
    else:
        text_boxes.area(
            "Values, one on each line",
            f"typed values {key}",
            "\n".join(control.values),
            lambda typed: save(tuple(filter(None, map(str.strip, typed.splitlines())))),
        )


def _control(parameter: str, widget: Widget) -> Control:
    """Start with the value in view, and values spread evenly over the widget's range."""
    options, room = list(widget.options), MAX_CONTROL_VALUES - 1
    if len(options) > MAX_CONTROL_VALUES:
        spread = {options[round(n * (len(options) - 1) / (room - 1))] for n in range(room)}
        options = [option for option in options if option in spread or option == widget.value]
    return Control(parameter, widget.label, tuple(options or filter(None, [widget.value])))


def _widgets(current: View) -> dict[str, Widget]:
    widgets = dict(findings.page_record().widgets)
    if current.has_text:
        models = current.models().values()
        counting = current.recipe.counting
        labels = {it.recipe.model: label for it, label in models if it.recipe.counting == counting}
        widgets["model"] = Widget("Model", current.recipe.model, disambiguate(labels))
    return widgets
