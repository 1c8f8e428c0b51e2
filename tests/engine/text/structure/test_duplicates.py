from hypothesis import given
from hypothesis import strategies as st

from engine.text.corpus import build_corpus
from engine.text.data_quality.checks import find_oddities
from engine.text.document import Document
from engine.text.structure import column_named
from engine.text.structure.duplicates import count_copies, without_repeats

ROWS = st.tuples(st.sampled_from(["red", "blue", ""]), st.sampled_from(["a b", "b a", "a", "?"]))


@given(st.lists(ROWS, max_size=12))
def test_a_label_keeps_each_of_its_texts_once(rows):
    rows = [("red", "a"), *rows]
    corpus = build_corpus([Document("", text, {"side": side}) for side, text in rows])
    column = column_named(corpus, "side")
    labelled = [(side, text) for side, text in rows if side and text != "?"]
    assert count_copies(corpus, column) == len(labelled) - len(set(labelled))
    assert list(without_repeats(corpus, column).tokens) == [
        sum(len(text.split()) for side, text in set(labelled) if side == label)
        for label in column.labels
    ]


def test_the_overview_and_trends_count_the_same_duplicates():
    texts = ["Good soup", "good soup!", "GOOD  SOUP http://t.co/a", "soup good", "goodsoup", "", ""]
    corpus = build_corpus([Document("", text, {"shop": "a"}) for text in texts], lowercase=False)
    found = {oddity.option: oddity.documents.tolist() for oddity in find_oddities(corpus)}
    assert found["drop_copies"] == [1, 2]
    assert count_copies(corpus, column_named(corpus, "shop")) == 2
