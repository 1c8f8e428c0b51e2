"""Converts the record of a page to the blocks that the site's script draws."""

import json
from itertools import zip_longest
from typing import Any

import pandas as pd

from ui.course.publishing.recording import chart_text, simple_chart
from ui.frame.findings import Animation, Chart, Heading, PageRecord, Shown, Table
from ui.frame.report.html_report import markdown_renderer
from ui.frame.report.section_snapshot import as_block

Block = dict[str, Any]  # it has "html", "table", "chart", "plotly" or "animation"

_CONCORDANCE = "table lines-"


def blocks_of(record: PageRecord) -> list[Block]:
    parts = [(key, shown) for key, shown in record.shown.items() if _is_on_screen(key, shown)]
    following = [shown for _, shown in parts[1:]]
    blocks = [
        _block(key, shown)
        for (key, shown), after in zip_longest(parts, following)
        if not (isinstance(shown, Heading) and isinstance(after, Heading | None))
    ]
    if [block for block in blocks if block.get("folded")] == blocks[-1:] != []:
        blocks[-1]["folded"] = False  # these lines push nothing down
    return [_animation(record.animation), *blocks] if record.animation else blocks


def text_block(markdown: str) -> Block:
    return {"html": markdown_renderer().render(markdown)}


def _is_on_screen(key: str, shown: Shown) -> bool:
    """A table that is only a download may hold far more of the text than its author saw."""
    is_download = isinstance(shown, Table) and not isinstance(shown.rows, pd.DataFrame)
    return not is_download or key.startswith(_CONCORDANCE)


def _block(key: str, shown: Shown) -> Block:
    match shown:
        case Heading(markdown):
            return text_block(f"## {markdown}")
        case Chart(title, figure):
            about = {"title": title, "description": chart_text.description(figure)}
            if simple_chart.is_simple(figure):
                return about | {
                    "chart": simple_chart.to_json(figure, key.startswith("chart loss-"))
                }
            return about | {"plotly": json.loads(as_block(shown)["figure"])}
        case Table():
            return {"table": as_block(shown), "folded": key.startswith(_CONCORDANCE)}
    return text_block(as_block(shown)["markdown"])


def _animation(animation: Animation) -> Block:
    style = animation.script.with_suffix(".css").read_text("utf-8")
    script = animation.script.read_text("utf-8").replace("export default", "return", 1)
    return {"animation": animation.data, "style": style, "script": script}
