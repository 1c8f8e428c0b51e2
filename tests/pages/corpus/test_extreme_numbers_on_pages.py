from engine.text.corpus import build_corpus
from engine.text.document import Document
from ui.runtime import server_state


def test_every_page_that_uses_a_number_column_takes_extreme_values(open_page):
    scores = ["1e308", "-1e308", "1e300", "-1e300", "inf", "nan", "9" * 400, *range(93)]
    documents = [
        Document(f"r{n}", f"tea is w{n % 7} and w{n}", {"score": str(score)})
        for n, score in enumerate(scores)
    ]
    source = (
        server_state.library().add(build_corpus(documents), "scores", server_state.LOCAL_VISITOR).id
    )
    overview = " ".join(part.proto.body for part in open_page("corpus", corpus=source).get("html"))
    assert "-1e+300" in overview and "5% missing" in overview
    for page, parameters in {
        "search": {"q": "tea", "column": "score"},
        "trends": {"q": "tea", "over": "score"},
        "texts": {"split": "column:score"},
    }.items():
        app = open_page(page, corpus=source, **parameters)
        assert {"score", "column:score"} & {box.value for box in app.selectbox}
