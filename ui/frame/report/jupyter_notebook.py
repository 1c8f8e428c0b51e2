"""A page's Python as a Jupyter notebook, in version 4.4 of the format."""

import json
from typing import Any

from ui.frame import escaping
from ui.frame.findings import PageRecord
from ui.frame.report.chart_code import drawings
from ui.frame.report.methods_paragraph import paragraph
from ui.frame.report.python_script import Script

_HOW_TO_RUN = "Run this notebook with a Python that has GloVe Lab; in a checkout, from its folder."
_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def notebook(record: PageRecord) -> str:
    """The computation, then a cell for each chart and each result, then the methods."""
    script = Script(record.calls, record.grounds)
    charts = [f"{code}\nfigure.show()" for code in drawings(record, script).values()]
    methods, references = paragraph(script)
    cells = [
        _markdown(f"# {escaping.md(record.question)}", escaping.md(record.source), _HOW_TO_RUN),
        *map(_code, [script.text([], also_imports_for=charts), *charts, *script.results()]),
        _markdown("## Methods", *map(escaping.md, [methods, *references])),
    ]
    content = {"cells": cells, "metadata": {"kernelspec": _KERNEL}}
    return json.dumps(content | {"nbformat": 4, "nbformat_minor": 4}, indent=1)


def _markdown(*paragraphs: str) -> dict[str, Any]:
    return {"cell_type": "markdown", "metadata": {}, "source": "\n\n".join(paragraphs)}


def _code(source: str) -> dict[str, Any]:
    cell = {"cell_type": "code", "metadata": {}, "source": source}
    return cell | {"execution_count": None, "outputs": []}
