import json

import numpy as np

from ui.features.models import held_out_scores
from ui.runtime import tasks


def topics():
    random = np.random.default_rng(0)
    words = np.array([f"wort{n}" for n in range(200)]).reshape(10, -1)
    return "\n".join(" ".join(random.choice(words[n % 10], 10)) for n in range(400))


def percentages(app):
    (chart,) = app.get("plotly_chart")
    return json.loads(chart.proto.spec)["data"][0]["x"]


def test_the_held_out_score_leads_where_english_cannot(open_page, upload, monkeypatch):
    monkeypatch.setitem(tasks.PATIENCE, "small", 120)
    app = open_page("models", corpus=upload(topics(), language="de"), show="zeros")
    assert not app.main.info
    assert any("which word came near" in text.value for text in app.main.markdown)
    paper, small_texts = percentages(app)
    assert 0.1 < paper < small_texts


def test_a_large_text_waits_for_the_button(open_page, upload, monkeypatch):
    monkeypatch.setattr(tasks, "QUICK_TOKENS", 5)
    monkeypatch.setitem(tasks.PATIENCE, "long", 120)
    monkeypatch.setattr(held_out_scores, "_MOST_TOKENS_UNASKED", 5)
    app = open_page("models", corpus=upload(topics(), language="de"))
    assert not app.get("plotly_chart")
    next(b for b in app.main.button if "held-out" in b.label).click().run()
    assert len(percentages(app)) == 1


def test_a_toy_is_too_short(open_page):
    app = open_page("models", corpus="four-sentences", show="held-out")
    assert any("too short" in note.value for note in app.main.caption)
