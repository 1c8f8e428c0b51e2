"""A checkout's imports, as the wheel needs them: there `engine` and `ui` lie inside `glovelab`."""

import ast
import re

_OURS = ("engine", "ui")


def inside_package(source: str) -> str:
    """Only import statements change, and each stays on its line."""
    lines = source.split("\n")
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom) and not node.level and _is_ours(node.module or ""):
            old, new = rf"from\s+(?={node.module}\b)", "from glovelab."
        elif isinstance(node, ast.Import) and any(_is_ours(name.name) for name in node.names):
            if len(node.names) > 1 or node.names[0].name not in _OURS:
                raise ValueError(f"Write `{ast.unparse(node)}` as `from ... import ...`.")
            old, new = r"\bimport\s+", "from glovelab import "
        else:
            continue
        lines[node.lineno - 1] = re.sub(old, new, lines[node.lineno - 1], count=1)
    return re.sub(r"(?m)>>> import engine$", ">>> from glovelab import engine", "\n".join(lines))


def _is_ours(module: str) -> bool:
    return module.partition(".")[0] in _OURS
