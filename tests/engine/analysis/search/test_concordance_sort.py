from hypothesis import given, settings
from hypothesis import strategies as st

import engine
from engine.analysis.search.concordance_sort import in_order
from engine.text.corpus import build_corpus
from engine.text.document import Document


def hits_of(text, query, **rules):
    return engine.search(build_corpus([Document("d", text)], boundary="line", **rules), query)


def test_accents_and_capitals_do_not_move_a_word_out_of_its_letter():
    hits = hits_of("x Zoo\nx\nx été\nx fin\nx Ecole\nx abri", "x", lowercase=False)
    after = in_order(hits, "right").table()["right"].str.strip().tolist()
    assert after == ["abri", "Ecole", "été", "fin", "Zoo", ""]


@settings(max_examples=100, deadline=None, derandomize=True)
@given(
    st.lists(st.text("abcd", min_size=1, max_size=15), min_size=1, max_size=6),
    st.sampled_from(["left", "match", "right"]),
    st.integers(0, 12),
    st.integers(0, 9),
)
def test_a_page_is_that_of_a_full_sort(lines, by, start, size):
    hits = hits_of("\n".join(map(" ".join, lines)), "a | b c")
    table = hits.table().map(lambda text: text.replace(" ", ""))
    words = {"left": table["left"].str[::-1], "match": table["match"] + table["right"]}
    keys = [text[:3] or "~" for text in words.get(by, table["right"])]
    expected = sorted(range(len(hits)), key=keys.__getitem__)[start : start + size]
    page = in_order(hits, by, start, start + size)
    assert page.positions.tolist() == hits.positions[expected].tolist()
