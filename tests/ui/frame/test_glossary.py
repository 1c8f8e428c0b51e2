import re

import pytest

from ui.frame.glossary import glossary_script

EXPLANATIONS = glossary_script.explanations()


@pytest.mark.parametrize("term", ["token", "PPMI", "logDice", "G²", "3CosAdd", "x_max", "p-value"])
def test_an_explanation_names_its_term(term):
    assert term in EXPLANATIONS[term]


def test_every_explanation_is_one_short_sentence():
    assert [s for s in EXPLANATIONS.values() if not re.fullmatch(r"(\.\d|[^.]){20,170}\.", s)] == []


def test_the_script_cannot_end_its_element():
    assert not re.search("</|<!--", glossary_script.source())
