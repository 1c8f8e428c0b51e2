"""A method that only the registry knows reaches the pages, the links and the library."""

from dataclasses import dataclass, replace

import pytest

from engine.models.method import Method, Trainer, choice, dimension, epoch_count, number
from engine.models.registry import METHODS
from engine.models.vectors import Vectors
from ui.frame import view
from ui.runtime import server_state


@dataclass(frozen=True)
class Columns(Method):
    key = "columns"
    name = "First columns"
    objective = "share of the epochs left"

    dim: int = dimension(4)
    epochs: int = epoch_count(2)
    root_power: float = number(0.5, 0, 1)
    shifted: bool = choice(True)

    def trainer(self, data, team, progress):
        return ColumnsTrainer(data, self)


class ColumnsTrainer(Trainer):
    def __init__(self, counts, settings):
        rows = counts.matrix[:, : settings.dim].toarray() ** settings.root_power + settings.shifted
        self.vectors = Vectors(counts.words, rows, counts.frequencies)

    def epoch(self, number, tick):
        return 1 / (1 + number)

    def result(self):
        return self.vectors, None


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(METHODS, Columns.key, Columns)


def labelled(widgets, label):
    return next(widget for widget in widgets if widget.label == label)


def test_it_can_be_set_up_and_trained(open_page, upload):
    source = upload("the cat sat on the mat and the dog sat on the rug\n" * 5)
    app = open_page("train", corpus=source)
    labelled(app.selectbox, "Method").set_value("columns").run()
    labelled(app.number_input, "Root power").set_value(0.25)
    labelled(app.button, "Train").click().run()
    model = "columns~dim-4~epochs-2~root_power-0.25~shifted-on"
    assert model in str(app.query_params["model"]) and not app.error
    assert any(text.value.startswith("**First columns") for text in app.markdown)
    stored = server_state.library().load_run(source, f"4-flat-1/{model}")
    assert (stored.settings, stored.losses) == (Columns(root_power=0.25), [1, 0.5])


def test_it_is_compared_with_the_others(open_page, upload):
    app = open_page("models", corpus=upload("the ox ate hay and the cow ate grass\n" * 5))
    assert "First columns" in app.dataframe[-1].value.iloc[:, 0].tolist()


def test_its_runs_are_named_by_what_is_unusual_in_them():
    royals = view.of_source("royals")
    assert royals.using(Columns()).describe() == "First columns, 4 dimensions"
    odd = royals.using(Columns(shifted=False), replace(royals.counting, window=9))
    assert odd.describe() == "First columns, 4 dimensions, shifted off, window 9"
