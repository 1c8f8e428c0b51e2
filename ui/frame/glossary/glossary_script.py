"""The glossary, as the script that explains its terms on pages, in reports and in lessons."""

import json
import tomllib
from functools import cache
from pathlib import Path

_HERE = Path(__file__).parent


def explanations() -> dict[str, str]:
    """The sentence for each spelling of each term."""
    terms = tomllib.loads((_HERE / "terms.toml").read_text("utf-8"))
    return {form: sentence for forms, sentence in terms.items() for form in forms.split("|")}


@cache
def source() -> str:
    """JavaScript that needs nothing else, and is safe inside a script element."""
    given = [explanations(), (_HERE / "tooltips.css").read_text("utf-8")]
    arguments = json.dumps(given, ensure_ascii=False).replace("<", "\\u003c")
    script = (_HERE / "tooltips.js").read_text("utf-8")
    return f"((EXPLANATIONS, STYLE) => {{\n{script}}})(...{arguments});\n"
