import doctest
import re
from pathlib import Path

import pytest

import engine
from engine import measures
from engine.analysis.senses import transformer_vectors
from engine.analysis_registry import ANALYSES
from engine.samples import Sample

ROOT = Path(__file__).parent.parent
API = (ROOT / "docs" / "api.md").read_text("utf-8")
MEASURES = (ROOT / "docs" / "measures.md").read_text("utf-8")
PUBLIC = {name: getattr(module, name) for module in (engine, measures) for name in module.__all__}


@pytest.fixture(scope="module", autouse=True)
def each_sample_is_read_once():
    """A dozen examples open the addresses, which take a second to read."""
    read, make = {}, Sample.corpus

    def corpus(sample):
        if sample.name not in read:
            read[sample.name] = make(sample)
        return read[sample.name]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Sample, "corpus", corpus)
        yield


def test_the_api_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(re.findall(r"```python\n(.*?)```", API, re.DOTALL)[0], names)
    assert list(engine.read_vectors("vectors.txt").words) == list(names["corpus"].words)


def test_the_measures_example_prints_what_it_says(capsys):
    code = re.findall(r"```python\n(.*?)```", MEASURES, re.DOTALL)[0]
    exec(code, {})
    said = re.findall(r"(?m)^print.*  # (.*)", code)
    assert said and capsys.readouterr().out.splitlines()[: len(said)] == said


def test_every_public_name_is_documented():
    assert [name for name in engine.__all__ if f"`{name}" not in API] == []


@pytest.mark.parametrize("name", PUBLIC)
def test_every_public_name_has_an_example_that_holds(name, tmp_path, monkeypatch):
    if name == "vectors_in_context" and not (
        transformer_vectors.is_installed() and transformer_vectors.downloaded()
    ):
        pytest.skip("The optional Transformer is not on this machine.")
    monkeypatch.chdir(tmp_path)
    text, imported = PUBLIC[name].__doc__ or "", {"engine": engine, "measures": measures}
    if declared := ANALYSES.get(PUBLIC[name]):

        def described(*args, **options):
            """So that a description that no page test reaches is still run."""
            result = declared.function(*args, **options)
            assert re.fullmatch(r"([^{}]+\.)?", declared.describe(args, options, result))
            return result

        monkeypatch.setattr(engine if name in engine.__all__ else measures, name, described)
    test = doctest.DocTestParser().get_doctest(text, imported, name, None, 0)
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
