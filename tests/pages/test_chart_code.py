"""A report's Python draws the page's chart, as a script and as a notebook."""

import io
import json

import numpy as np
import plotly.graph_objects as go
import pytest

from engine.progress import SILENT
from ui.frame.report.jupyter_notebook import notebook
from ui.frame.report.section_snapshot import from_record
from ui.runtime import import_jobs, server_state

# In 1990 one of four tokens is “tea”, in 1991 there is no text, and in 1992 two of four are.
TEXTS = {"1990-03-01": "tea and some cake", "1992-03-01": "tea after tea again"}


def python_of(app):
    return from_record(app.session_state.page_record, "Page").python


@pytest.fixture
def dated(tmp_path, monkeypatch):
    content = "\n".join(["date,text", *map(",".join, TEXTS.items())]).encode()
    (tmp_path / "tea.csv").write_bytes(content)
    monkeypatch.chdir(tmp_path)
    files = [("tea.csv", io.BytesIO(content))]
    return import_jobs.import_uploads(files, "tea.csv", None, server_state.LOCAL_VISITOR, SILENT)


def test_a_trend_is_drawn_from_the_scripts_table(open_page, dated, written_charts):
    python = python_of(open_page("trends", corpus=dated, queries="tea, cake", period="year"))
    exec(python.replace("'cake'", "'again'"), {})
    tea, again = written_charts["glove-lab-trend.html"].data
    assert list(tea.x) == ["1990", "1991", "1992"]
    np.testing.assert_array_equal([tea.y, again.y], [[2500, np.nan, 5000], [0, np.nan, 2500]])


def test_each_group_gets_a_line(open_page, written_charts):
    python = python_of(open_page("trends", corpus="bank", queries="bank", groups="topic"))
    exec(python, {})
    lines = written_charts["glove-lab-trend.html"].data
    assert {line.name for line in lines} == {"money", "river"} and ".loc[" in python


@pytest.mark.parametrize(
    ("page", "params", "variable"),
    [
        ("train", {"model": "glove~dim-3~epochs-4"}, "y=run.losses"),
        ("matrix", {}, "z=heat_map.values"),
        ("map", {"layout": "pca"}, "x=word_map.points[:, 0]"),
        ("map", {"layout": "true"}, "x=neighbourhood.points[:, 0]"),
    ],
)
def test_other_charts_take_what_the_script_computes(
    open_page, written_charts, page, params, variable
):
    python = python_of(open_page(page, corpus="ice-steam", **params))
    exec(python, {})
    assert variable in python and len(written_charts) == 1


def test_the_cells_of_the_notebook_run_in_order(open_page, dated, monkeypatch):
    shown, names = [], {}
    monkeypatch.setattr(go.Figure, "show", lambda figure: shown.append(figure))
    app = open_page("trends", corpus=dated, queries="tea", period="year")
    cells = json.loads(notebook(app.session_state.page_record))["cells"]
    for cell in cells:
        if cell["cell_type"] == "code":
            exec(cell["source"], names)
    assert [figure.data[0].y[0] for figure in shown] == [2500]
    assert "trend" in [cell["source"] for cell in cells] and "Clopper" in cells[-1]["source"]
