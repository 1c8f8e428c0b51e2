import doctest
import re
from pathlib import Path

import pytest

import engine

ROOT = Path(__file__).parent.parent
API = (ROOT / "docs" / "api.md").read_text("utf-8")


def test_the_api_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(re.findall(r"```python\n(.*?)```", API, re.DOTALL)[0], names)
    assert list(engine.read_vectors("vectors.txt").words) == list(names["corpus"].words)


def test_every_public_name_is_documented():
    assert [name for name in engine.__all__ if f"`{name}" not in API] == []


@pytest.mark.parametrize("name", engine.__all__)
def test_every_public_name_has_an_example_that_holds(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = getattr(engine, name).__doc__ or ""
    test = doctest.DocTestParser().get_doctest(text, {"engine": engine}, name, None, 0)
    assert any(name in example.source for example in test.examples)
    assert any(example.want for example in test.examples)
    assert doctest.DocTestRunner(verbose=False).run(test).failed == 0


@pytest.mark.parametrize(
    "page", sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]), ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]+)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
