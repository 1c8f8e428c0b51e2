"""The scripts and the HTML page that a published lesson and a single view share."""

import json
from collections.abc import Iterable, Mapping
from html import escape
from pathlib import Path
from typing import Any

from plotly.offline import get_plotlyjs

from ui.frame.glossary import glossary_script

_ASSETS = Path(__file__).with_name("assets")
_VIEW_SCRIPTS = ("page_basics", "svg_marks", "svg_chart", "recorded_view")


def asset(name: str) -> str:
    return (_ASSETS / name).read_text("utf-8")


def bundle(*names: str) -> str:
    """Join the scripts that draw a view, the named ones and the glossary, in their own scope."""
    sources = "\n".join(asset(f"{name}.js") for name in (*_VIEW_SCRIPTS, *names))
    return f'(() => {{\n"use strict";\n{sources}}})();\n{glossary_script.source()}'


def as_json(value: Any) -> str:
    """Write JSON that is also safe inside a script element."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return text.replace("<", "\\u003c").encode(errors="backslashreplace").decode()


def data_script(name: str, value: Mapping[str, Any]) -> str:
    """Wrap data in a plain script, since a page that is opened as a file cannot fetch."""
    blocks = value.get("blocks", ())
    player = next((block["script"] for block in blocks if "script" in block), "")
    if player:
        value = {**value, "blocks": [block | {"script": None} for block in blocks]}
    return f"gloveLab.receive({as_json(name)}, {as_json(value)}, () => {{\n{player}}});\n"


def needs_plotly(values: Iterable[Mapping[str, Any]]) -> bool:
    return any("plotly" in block for value in values for block in value.get("blocks", ()))


def plotly_script() -> str:
    labels = (Path(__file__).parents[2] / "frame/assets/point_labels.js").read_text("utf-8")
    return ";\n".join([get_plotlyjs(), labels, 'gloveLab.receive("plotly", {}, () => {})'])


def page(title: str, language: str, allowed: str, scripts: str) -> str:
    """`allowed` names the scripts that may run. Plotly compiles its WebGL code with `eval`."""
    policy = (
        f"default-src 'none'; script-src {allowed} 'unsafe-eval'; connect-src 'self'; "
        "style-src 'unsafe-inline'; img-src data: blob:; base-uri 'none'; form-action 'none'"
    )
    return f"""<!doctype html>
<html lang="{escape(language)}"><head><meta charset="utf-8"><title>{escape(title)}</title>
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer"><link rel="icon" href="data:,">
<style>{asset("site.css")}</style></head>
<body><noscript>This page needs JavaScript.</noscript>{scripts}</body></html>
"""
