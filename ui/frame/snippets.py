"""“Show as Python”: the lines that give the vectors in view."""

import sys
from dataclasses import asdict
from pathlib import PurePosixPath

from engine.text.reading import Reading
from ui.frame.view import View
from ui.runtime.importing import origin_of

_LINE_CHARACTERS = 76
_FILES_NAMED = 8


def python_for(view: View) -> str:
    head = "from glovelab import engine" if "glovelab" in sys.modules else "import engine"
    lines = [*_corpus(view), *_training(view)] if view.has_text else _ready_made(view)
    return "\n".join([head, "", *lines])


def _ready_made(view: View) -> list[str]:
    if view.sample:
        return [f"vectors = engine.sample({view.source!r}).vectors()"]
    return [f"vectors = engine.read_vectors({view.title!r})  # the path of your file"]


def _corpus(view: View) -> list[str]:
    if view.sample:
        return [f"corpus = engine.sample({view.source!r}).corpus()"]
    origin = origin_of(view.source)
    if origin is None:
        return [f"corpus = engine.read_corpus([{view.title!r}])  # the path of your file"]
    usual = asdict(Reading(boundary="line") if origin.sample else Reading())
    options = {name: v for name, v in asdict(origin.reading).items() if v != usual[name]}
    if origin.sample:
        return [_call(f"corpus = engine.sample({origin.sample!r}).corpus", **options)]
    paths = list(dict.fromkeys(str(name).split("/")[0] for name in origin.names))
    if len(paths) > _FILES_NAMED:
        paths, comment = ["my-files"], f"# Put your {len(origin.names):,} files in this folder."
    elif all(PurePosixPath(path).suffix for path in paths):
        comment = "# Run this in the folder that holds your files."
    else:
        comment = "# Run this beside your files. Save a pasted text under the name below."
    return [comment, _call("corpus = engine.read_corpus", repr(paths), **options)]


def _training(view: View) -> list[str]:
    method = type(view.settings).__name__
    lines = [_call(f"settings = engine.{method}", **asdict(view.settings))]
    if view.recipe.stopped:
        lines.append("# The run in view was stopped early. This one goes on to the end.")
    if view.settings.fits_counts:
        lines.insert(0, _call("counts = engine.count", "corpus", **asdict(view.counting)))
        return [*lines, "vectors = engine.train(counts, settings).vectors"]
    return [
        *lines,
        "# This method repeats bit for bit only on one thread. The app may have used more.",
        "vectors = engine.train(corpus, settings, threads=1).vectors",
    ]


def _call(start: str, *first: str, **options: object) -> str:
    arguments = [*first, *(f"{name}={value!r}" for name, value in options.items())]
    line = f"{start}({', '.join(arguments)})"
    if len(line) <= _LINE_CHARACTERS:
        return line
    rows = [""]
    for argument in arguments:
        if rows[-1] and len(rows[-1]) + len(argument) > _LINE_CHARACTERS - 6:
            rows.append("")
        rows[-1] += f" {argument},"
    return "\n".join([f"{start}(", *(f"   {row}" for row in rows), ")"])
