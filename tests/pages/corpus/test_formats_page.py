import io
import json

from engine.progress import SILENT
from ui.runtime import import_jobs
from ui.runtime.server_state import LOCAL_VISITOR, library


def uploaded(name, data):
    return import_jobs.import_uploads([(name, io.BytesIO(data))], name, None, LOCAL_VISITOR, SILENT)


def labelled(widgets, label):
    return next(widget for widget in widgets if widget.label == label)


def test_a_doubtful_header_can_be_settled(open_page):
    source = uploaded("a.csv", b"good film\ndull plot\nfine cast")
    app = open_page("corpus", corpus=source, show="reading")
    assert "good film" in app.main.warning[0].value
    labelled(app.selectbox, "First row of a table").set_value("yes")
    labelled(app.button, "Read again").click().run()
    assert set(library().load(app.query_params["corpus"]).words) == {"dull", "plot", "fine", "cast"}
    assert not app.main.warning


def test_sparse_json_is_saved_and_opens_again():
    posts = [{"text": "we row", "by": "Ann", f"key {n % 1900}": "x"} for n in range(5000)]
    data = json.dumps(posts).encode()
    before = library().used_bytes()
    corpus = library().load(uploaded("a.json", data))
    assert list(corpus.metadata["by"]) == ["Ann"] * 5000
    assert library().used_bytes() - before < 5 * len(data)
