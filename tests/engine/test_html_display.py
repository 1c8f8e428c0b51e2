import pytest
from selectolax.lexbor import LexborHTMLParser

import engine
from engine.text.corpus import build_corpus
from engine.text.document import Document

TAG = "<img/src=x>"


def cells(result):
    page = LexborHTMLParser(result._repr_html_())
    assert not page.css("img")
    return [[cell.text() for cell in row.css("td")] for row in page.css("tbody tr")], page.text()


@pytest.fixture(scope="module")
def corpus():
    documents = [Document(f"{TAG}{n}", f"{TAG} tea {TAG}", {TAG: TAG}) for n in range(12)]
    return build_corpus(documents, tokens="whitespace")


def test_a_corpus_and_its_hits_show_their_first_rows_as_text(corpus):
    rows, text = cells(corpus)
    assert rows[0] == [f"{TAG}0", "3", TAG] and "first 10 of 12 rows" in text
    rows, text = cells(engine.search(corpus, "tea"))
    assert [cell.strip() for cell in rows[0]] == [TAG, "tea", TAG, f"{TAG}0"] and "12 hits" in text
    assert cells(engine.WordList(TAG, ["tea"], exclude=["tea cup"]))[0] == [
        ["tea", "counted"],
        ["tea cup", "excluded"],
    ]


def test_counts_runs_and_vectors_show_their_numbers(corpus):
    counts = engine.count(corpus, window=1)
    assert cells(counts)[0] == [[TAG, "0", "24"], ["tea", "24", "0"]]
    run = engine.train(counts, engine.GloVe(dim=2, epochs=30))
    losses = cells(run)[0]
    assert (losses[0][0], losses[-1]) == ("1", ["30", f"{run.losses[-1]:.4g}"])
    assert cells(run.vectors)[0][1] == ["tea", *(f"{x:.4g}" for x in run.vectors["tea"])]


def test_themes_and_senses_show_their_words():
    corpus = engine.sample("bank").corpus()
    vectors = engine.train(corpus, engine.PpmiSvd(dim=8)).vectors
    themes = engine.find_themes(corpus, vectors, 2)
    assert [row[2] for row in cells(themes)[0]] == [", ".join(words) for words in themes.words]
    senses = engine.find_senses(corpus, vectors, "bank", 2)
    assert sum(int(row[1]) for row in cells(senses)[0]) == corpus.frequency("bank")
