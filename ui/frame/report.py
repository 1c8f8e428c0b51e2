"""A page's figures as one HTML file that opens offline and says how they were made."""

from dataclasses import asdict
from datetime import date
from html import escape

import plotly.graph_objects as go
import streamlit as st
from plotly.offline import get_plotlyjs

from engine.text.corpus import Corpus
from ui.frame.snippets import python_for
from ui.frame.view import View
from ui.runtime.cache import MISSING
from ui.runtime.keys import Key
from ui.runtime.server import CACHE, library

_STYLE = """
body { font: 17px/1.5 system-ui, sans-serif; color: #262a31; background: white;
       max-width: 56rem; margin: 2rem auto; padding: 0 1rem; }
h2 { font-size: 1.15rem; margin: 2rem 0 0.5rem; }
section { break-inside: avoid; }
th { text-align: left; vertical-align: top; padding-right: 1.5rem; white-space: nowrap; }
td { overflow-wrap: anywhere; }
pre { background: #f3f5f7; padding: 1rem; overflow-x: auto; font-size: 0.85rem; }
"""


def report_html(view: View, page_title: str, figures: list[tuple[str, go.Figure]]) -> str:
    """Runs when the button is clicked, outside the page's script, so it starts no job."""
    charts = "".join(
        f"<section><h2>{escape(title)}</h2>{_chart(figure)}</section>" for title, figure in figures
    )
    facts = "".join(
        f"<tr><th>{name}</th><td>{escape(value)}</td></tr>" for name, value in _facts(view).items()
    )
    heading = escape(f"{page_title}: {view.title}")
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>{heading}</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>{_STYLE}</style><script>{get_plotlyjs() if figures else ""}</script></head>
<body><h1>{heading}</h1><p>Made with GloVe Lab on {date.today().isoformat()}.</p>
{charts or "<p>This page had no figures.</p>"}
<h2>Corpus and model in view</h2><table>{facts}</table>
<h2>The same vectors in Python</h2><pre>{escape(python_for(view))}</pre>
</body></html>"""


def _chart(figure: go.Figure) -> str:
    # Streamlit's template holds placeholders that only its own front end turns into colours.
    copy = go.Figure(figure).update_layout(template="plotly_white")
    copy.layout.colorway = copy.layout.colorway or st.get_option("theme.chartCategoricalColors")
    return copy.to_html(
        full_html=False, include_plotlyjs=False, auto_play=False, config={"displaylogo": False}
    )


def _facts(view: View) -> dict[str, str]:
    facts = {"Corpus": view.title}
    if sample := view.sample:
        facts["Credit"] = f"{sample.credit.rstrip('.')}. Licence: {sample.licence}"
        if sample.constructed:
            facts["Constructed"] = "This text was written to have a known answer."
    if view.has_text:
        corpus = _corpus(view)
        facts["Size"] = f"{corpus.n_tokens:,} tokens, {len(corpus.words):,} distinct words"
        facts["Digest (SHA-256)"] = corpus.digest
    facts["Model"] = view.model_name + (", stopped early" if view.recipe.stopped else "")
    if view.has_text or sample:
        facts["Settings"] = _listed(asdict(view.settings))
        facts["Counting"] = _listed(asdict(view.counting))
    return facts


def _corpus(view: View) -> Corpus:
    corpus = CACHE.get(Key("corpus", None, view.source))
    if corpus is MISSING:
        corpus = view.sample.corpus() if view.sample else library().load(view.source)
    return corpus


def _listed(settings: dict[str, object]) -> str:
    return ", ".join(f"{name} {'default' if v is None else v}" for name, v in settings.items())
