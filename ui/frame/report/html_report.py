"""Renders findings as one self-contained HTML file that makes no network requests."""

import json
import re
import secrets
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from plotly.offline import get_plotlyjs

from ui.frame.glossary import glossary_script
from ui.frame.report.section_snapshot import Finding

# Plotly compiles its WebGL code with `eval`, and saves images through data and blob addresses.
_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data: blob:; "
    "script-src 'nonce-{nonce}' 'unsafe-eval'"
)
_HTML_COMMAND = re.compile(r"\\(href|style|class)")
_HOW_TO_RUN = (
    "It needs GloVe Lab. <code>import engine</code> works in the project's folder. With the "
    "installed package, the imports are <code>from glovelab import engine</code> and "
    "<code>from glovelab.engine import measures</code>."
)


def report_html(findings: Sequence[Finding]) -> str:
    nonce, markdown = secrets.token_hex(16), markdown_renderer()
    articles = "".join(_article(n, finding, markdown) for n, finding in enumerate(findings, 1))
    scripts = [
        get_plotlyjs(),
        *(_read_asset(f"../assets/figure_{part}.js") for part in ("style", "image", "dialog")),
        _read_asset("../assets/point_labels.js"),
        _read_asset("html_report.js"),
    ]
    drawn = "".join(f'<script nonce="{nonce}">{script}</script>' for script in scripts)
    glossary = f'<script nonce="{nonce}">{glossary_script.source()}</script>'
    title, contents = findings[0].place if findings else "", ""
    if len(findings) > 1:
        title = f"{len(findings)} findings"
        links = (
            f'<a href="#{n}">{escape(finding.headline)}</a> ({escape(finding.place)})'
            for n, finding in enumerate(findings, 1)
        )
        contents = f"<h1>{title}</h1><nav>{_list('ol', links)}</nav>"
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>{escape(title)} · GloVe Lab</title>
<meta http-equiv="Content-Security-Policy" content="{_POLICY.format(nonce=nonce)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>{_read_asset("html_report.css")}</style></head>
<body>{contents}{articles}{drawn if "data-figure" in articles else ""}{glossary}</body></html>"""


def _article(number: int, finding: Finding, markdown: MarkdownIt) -> str:
    parts = [
        f'<h1>{escape(finding.question)}</h1><p class="place">{escape(finding.place)} · '
        f"{escape(finding.made)}</p>",
        *(_block(block, finding.place, markdown) for block in finding.blocks),
        f"<h2>Methods</h2><p>{escape(finding.methods)}</p>",
    ]
    if finding.references:
        parts.append(f"<h2>References</h2>{_list('ul', map(escape, finding.references))}")
    if finding.python:
        parts.append(f"<h2>The same numbers in Python</h2><p>{_HOW_TO_RUN}</p>")
        parts.append(f"<pre>{escape(finding.python)}</pre>")
    return f'<article id="{number}">{"".join(parts)}</article>'


def _block(block: Any, place: str, markdown: MarkdownIt) -> str:
    match block:
        case {"markdown": str(text)}:
            return markdown.render(text)
        case {"title": str(title), "figure": str(figure)}:
            about = escape(json.dumps({"title": title, "source": place}))
            return (
                f"<figure><figcaption>{escape(title)}</figcaption>"
                f'<div data-about="{about}" data-figure="{escape(figure)}"></div></figure>'
            )
        case {"title": str(title), "columns": [*head], "rows": [*rows], "size": [int(n), int(m)]}:
            cut = f": the first {len(rows):,} of {n:,} rows" if n > len(rows) else ""
            cut += f", and {len(head):,} of {m:,} columns" if m > len(head) else ""
            lines = [_row("th", head), *(_row("td", row) for row in rows if isinstance(row, list))]
            caption = escape(title[:1].upper() + title[1:] + cut)
            table = f"<table><caption>{caption}</caption>{''.join(lines)}</table>"
            return f'<div class="table">{table}</div>'
    return ""


def _row(tag: str, cells: Iterable[object]) -> str:
    return f"""<tr>{"".join(f'<{tag} dir="auto">{escape(str(c))}</{tag}>' for c in cells)}</tr>"""


def _list(tag: str, items: Iterable[str]) -> str:
    return f"<{tag}>{''.join(f'<li>{item}</li>' for item in items)}</{tag}>"


def markdown_renderer() -> MarkdownIt:
    from latex2mathml.converter import convert
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    def formula(latex: str, options: dict[str, Any]) -> str:
        if _HTML_COMMAND.search(latex):
            return escape(latex)
        try:
            safe = latex.replace("<", r"\lt ")  # the converter would pass a tag on
            display = "block" if options["display_mode"] else "inline"
            return "".join(convert(part, display=display) for part in safe.split(r"\allowbreak"))
        except Exception:  # the converter's errors share no base class
            return escape(latex)

    plain = MarkdownIt("commonmark", {"html": False}).enable("table").disable(["link", "image"])
    return plain.use(dollarmath_plugin, allow_labels=False, renderer=formula)


def _read_asset(name: str) -> str:
    return (Path(__file__).parent / name).read_text("utf-8")
