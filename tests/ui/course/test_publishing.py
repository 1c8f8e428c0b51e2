import json
from base64 import b64decode

import numpy as np
import plotly.graph_objects as go
import pytest

import engine
from engine.errors import InputError
from engine.models.vectors import Vectors
from engine.vocabulary import Vocabulary
from ui.course.publishing.lesson_site import MANIFEST, write_folder
from ui.course.publishing.recording import chart_text, simple_chart, word_data
from ui.frame import escaping
from ui.frame.report.html_report import markdown_renderer
from ui.runtime.launch import main

OLD, NEW = "data/0123456789ab.js", "data/ba9876543210.js"


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_a_second_export_replaces_its_own_files_and_no_others(tmp_path):
    (tmp_path / "notes.txt").write_bytes(b"mine")
    write_folder({"index.html": b"1", OLD: b"1"}, tmp_path)
    listed = json.loads((tmp_path / MANIFEST).read_text())
    write_folder({"index.html": b"2", NEW: b"2"}, tmp_path)
    assert contents(tmp_path) == {"notes.txt": b"mine", "index.html": b"2", NEW: b"2"}
    assert set(listed) == {"index.html", OLD}


@pytest.mark.parametrize("was_exported", [False, True])
@pytest.mark.parametrize("name", ["index.html", MANIFEST])
def test_a_file_of_the_users_is_never_overwritten(tmp_path, was_exported, name):
    if was_exported:
        write_folder({"index.html": b"1", OLD: b"1"}, tmp_path)
    (tmp_path / name).write_bytes(b"mine")
    before = contents(tmp_path)
    with pytest.raises(InputError, match=f"{name} was not written by GloVe Lab"):
        write_folder({NEW: b"2", "index.html": b"2"}, tmp_path)
    assert contents(tmp_path) == before and (tmp_path / name).read_bytes() == b"mine"


def test_the_command_names_what_is_wrong(tmp_path, monkeypatch):
    monkeypatch.setenv("GLOVELAB_HOME", str(tmp_path / "home"))
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(SystemExit, match="was not written by GloVe Lab"):
        main(["--export-lesson", str(tmp_path)])
    with pytest.raises(SystemExit, match="is a file"):
        main(["--export-lesson", str(tmp_path / "index.html")])
    with pytest.raises(SystemExit, match="not valid TOML"):
        main(["--export-lesson", str(tmp_path / "site"), "--lesson", str(tmp_path / "index.html")])


def test_points_lie_where_their_values_say():
    trace = go.Scatter(x=[1, 10, 100, None], y=[0, 1, 4, 2], mode="markers")
    layout = {"xaxis": {"type": "log", "range": [0, 4]}, "yaxis": {"range": [4, 0]}}
    chart = simple_chart.to_json(go.Figure(trace, layout))
    [dots], (across, _) = chart["marks"], chart["axes"]
    assert (dots["x"], dots["y"]) == ([0, 0.25, 0.5, None], [1, 0.75, 0, 0.5])
    assert dict(zip(across["labels"], across["ticks"], strict=True))["1000"] == 0.75


@pytest.mark.parametrize(
    ("mode", "x", "y"),
    [
        ("stack", [0.05, 0.45, 0.55, 0.95], [0.1, 0.4, 0.2, 0.6]),
        ("group", [0.25, 0.45, 0.75, 0.95], [0, 0.3, 0, 0.4]),
    ],
)
def test_bars_are_stacked_or_side_by_side(mode, x, y):
    bars = [go.Bar(x=["a", "b"], y=[1, 2]), go.Bar(x=["a", "b"], y=[3, 4])]
    layout = {"barmode": mode, "xaxis": {"range": [-0.5, 1.5]}, "yaxis": {"range": [0, 10]}}
    second = simple_chart.to_json(go.Figure(bars, layout))["marks"][1]
    assert (second["x"], second["y"]) == (x, y)


def test_an_area_is_closed_at_zero_and_other_fills_are_left_to_plotly():
    layout = {"xaxis": {"range": [0, 4]}, "yaxis": {"range": [-1, 3]}}
    figure = go.Figure(go.Scatter(x=[1, 2], y=[1, 3], fill="tozeroy"), layout)
    area = simple_chart.to_json(figure)["marks"][0]
    assert (area["x"], area["y"]) == ([0.25, 0.25, 0.5, 0.5], [0.25, 0.5, 1, 0.25])
    assert simple_chart.is_simple(figure)
    assert not simple_chart.is_simple(figure.update_traces(fill="tonexty"))


def test_a_figure_in_words_gives_back_the_users_text():
    word = "<b>50%</b> &amp;"
    template = "%{text}: %{y:.1%}<extra></extra>"
    trace = go.Scatter(x=[1], y=[0.25], text=[escaping.plot(word)], hovertemplate=template)
    figure = go.Figure(trace, {"xaxis": {"title": "Year"}})
    assert chart_text.description(figure) == ["Across: Year", f"{word}: 25.0%"]


def test_large_tables_keep_their_frequent_and_named_words(monkeypatch):
    monkeypatch.setattr(word_data, "MOST_WORDS", 5)
    monkeypatch.setattr(word_data, "MOST_CELLS", 12)
    sample = engine.sample("bank")
    counts = engine.count(sample.corpus(), weighting="harmonic")
    found = word_data.counts_json(counts, ["otter", "absent"], lambda block: block)
    *frequent, named = words = found["words"]
    assert frequent == list(counts.words[: len(frequent)]) and named == "otter"
    assert 0 < counts.matrix[: len(frequent), : len(frequent)].nnz <= 12
    [(_, block)] = found["parts"]
    row = np.frombuffer(b64decode(block["rows"][len(frequent)]), "u1,<u2")
    cells = dict(zip(row["f0"].cumsum(), np.take(found["values"], row["f1"]), strict=True))
    wanted = [counts.cell("otter", word) for word in words]
    assert [cells.get(n, 0) for n in range(len(words))] == pytest.approx(wanted, rel=5e-3)

    matrix = np.array([[0.5, -1], [0, 0]], np.float32)
    vectors = Vectors(Vocabulary(["a", "b"]), matrix)
    stored = np.frombuffer(b64decode(word_data.vectors_json(vectors)["int8"]), np.int8)
    assert stored.tolist() == [64, -127, 0, 0]


@pytest.mark.parametrize(
    "formula", [r"\href{https://example.org}{x}", r"\style{color:red}{x}", r"\left(", r"x_", "<i>x"]
)
def test_a_formula_is_never_html_and_never_fails(formula):
    html = markdown_renderer().render(f"${formula}$")
    assert not any(part in html for part in ("href=", "style=", "<i>"))
    assert 'class="math inline"' in html
