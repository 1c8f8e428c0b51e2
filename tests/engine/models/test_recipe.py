import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import FastText, GloVe, InputError
from engine.counts.table import Counting
from engine.models.recipe import METHODS, Recipe, read_counting, read_model, read_name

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


def test_a_description_names_only_what_differs():
    usual = Recipe(COUNTING, GloVe())
    other = Recipe(Counting(9, "harmonic", 2), GloVe(x_max=100), "0f3a")
    assert other.describe(usual) == "GloVe, dim 50, x max 100, window 9, stopped"
