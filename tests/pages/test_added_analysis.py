"""An analysis needs one engine file and one page, and no other edit."""

import sys

import pytest
from streamlit.testing.v1 import AppTest

from engine import analysis, measures
from engine.analysis_registry import ANALYSES
from ui.frame.report.section_snapshot import from_record

ENGINE_FILE = """
from engine.analysis_registry import analysis

LONG = 5
computed = []


@analysis(
    lambda call: f"Of {call.first} words, {call.result} have {LONG} letters or more [Zipf 1935].",
    references={"Zipf 1935": "Zipf, G. K. (1935). The Psycho-Biology of Language."},
)
def long_words(corpus, first=10):
    computed.append(first)
    return sum(len(word) >= LONG for word in corpus.words[:first])
"""
PAGE = """
from engine.analysis.word_lengths import long_words
from ui.frame import findings, sections
from ui.runtime import tasks


def show(current):
    findings.say(f"{tasks.cached(long_words, current.corpus())} long words")


findings.begin("Four sentences")  # as the frame does
sections.show("How long are the words?", {"long": sections.Section("Long", show)})
"""


@pytest.fixture
def engine_file(tmp_path, monkeypatch):
    (tmp_path / "word_lengths.py").write_text(ENGINE_FILE)
    monkeypatch.setattr(analysis, "__path__", [*analysis.__path__, str(tmp_path)])
    measures._import_analyses.cache_clear()
    yield
    del ANALYSES[sys.modules.pop("engine.analysis.word_lengths").long_words]


def visit():
    app = AppTest.from_string(PAGE, default_timeout=240)
    app.query_params["corpus"] = "four-sentences"
    assert not app.run().exception
    return from_record(app.session_state.page_record, "Lengths")


@pytest.mark.usefixtures("empty_server", "engine_file")
def test_it_is_a_measure_and_is_cached_described_and_repeated(capsys):
    assert "long_words" in measures.__all__

    finding, again = visit(), visit()
    assert sys.modules["engine.analysis.word_lengths"].computed == [10]
    assert finding == again and finding.blocks == [{"markdown": "5 long words"}]
    assert "Of 10 words, 5 have 5 letters or more [Zipf 1935]." in finding.methods
    assert finding.references == ["Zipf, G. K. (1935). The Psycho-Biology of Language."]

    assert "long_words = measures.long_words(corpus)" in finding.python
    exec(finding.python, {})
    assert capsys.readouterr().out == "5\n"  # hunts, night, through, woods and flies
