import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import FastText, GloVe, InputError
from engine.counts.count_matrix import Counting
from engine.models.recipe import Recipe, read_counting, read_model, read_name
from engine.models.registry import METHODS

COUNTING = Counting(4, "harmonic", 2)


@pytest.mark.parametrize("method", METHODS.values())
@given(st.integers(1, 1000), st.integers(0, 2**32), st.sampled_from(["", "0f3a"]))
def test_a_name_reads_back(method, dim, seed, stopped):
    recipe = Recipe(COUNTING, method(dim=dim, seed=seed), stopped)
    assert read_name(recipe.name, COUNTING) == recipe


def test_a_link_keeps_its_meaning():
    recipe = read_model("glove~dim-3~optimiser-sgd-decay~rate-1e-05", read_counting("4-harmonic-2"))
    assert recipe == Recipe(COUNTING, GloVe(dim=3, optimiser="sgd-decay", rate=0.00001))


def test_the_table_does_not_name_a_model_that_ignores_it():
    assert Recipe(COUNTING, FastText()).name == Recipe(Counting(), FastText()).name


@pytest.mark.parametrize(
    "text",
    ["", "bert", "glove~dim", "glove~dim-x", "glove~dim-0", "glove~name-1", "glove~rate-nan"],
)
def test_a_broken_link_is_an_input_error(text):
    with pytest.raises(InputError, match="cannot be read"):
        read_model(text, COUNTING)


def test_python_callers_get_the_arguments_name_even_from_another_process():
    with pytest.raises(InputError) as raised:
        GloVe(rate=2e-7)
    message = "rate must be between 0.000001 and 100, but is 0.0000002."
    assert str(pickle.loads(pickle.dumps(raised.value))) == message


@pytest.mark.parametrize(("settings", "widest"), [(GloVe(), 100), (FastText(), 24)])
def test_a_change_reaches_whichever_counts_the_pairs(settings, widest):
    recipe = Recipe(COUNTING, settings)
    wider = recipe.changed(window=recipe.widest_window, dim=3)
    assert (wider.values["window"], wider.settings.dim) == (widest, 3)
    assert (wider.counting == COUNTING) != settings.fits_counts
