"""A methods paragraph and its references, for just the steps that a page took."""

import tomllib
from pathlib import Path

import engine
from engine.analysis_registry import ANALYSES
from engine.models.method import Method
from ui.frame.report.provenance import describe_background
from ui.frame.report.python_script import Script
from ui.runtime.version import __version__


def paragraph(script: Script) -> tuple[str, list[str]]:
    """Plain text, and the references that it cites, in alphabetical order."""
    works = tomllib.loads(Path(engine.__file__).with_name("references.toml").read_text("utf-8"))
    sentences = [sentence for part in script.parts for sentence in part.describe()]
    for call in (step.call for step in script.steps):
        if declared := ANALYSES.get(call.function):
            sentences.append(declared.describe(call.args, call.options, call.result))
            works.update(declared.references)
        sentences += [describe_background(each) for each in call.args if isinstance(each, Method)]
    text = " ".join(dict.fromkeys(filter(None, sentences)))
    if not text:
        return f"This page of GloVe Lab {__version__} computes nothing.", []
    references = sorted(full for short, full in works.items() if f"[{short}]" in text)
    return f"{text} All was computed with GloVe Lab {__version__}.", references
