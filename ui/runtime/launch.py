"""The command line: start the server, on this machine alone or for a class."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urlencode

APP = Path(__file__).parents[2] / "app.py"


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser("glovelab", description="See how text becomes word vectors.")
    parser.add_argument("paths", nargs="*", type=Path, help="files or folders to open as a corpus")
    parser.add_argument("--port", type=int, help="default: 8501, or the next free one")
    parser.add_argument(
        "--class",
        dest="for_class",
        action="store_true",
        help="serve the local network, and keep each visitor's uploads apart",
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    options = parser.parse_args(argv)

    flags = ["--server.address", "0.0.0.0"] if options.for_class else []
    flags += ["--server.port", str(options.port)] if options.port else []
    flags += ["--server.headless", "true"] if options.no_browser else []
    if options.paths:
        source = _import(options.paths)
        if options.for_class:
            print(f"To open these files, add /?{urlencode({'corpus': source})} to the address.")
        else:
            os.environ["GLOVELAB_OPEN"] = source

    gc.set_threshold(100_000)  # imports make little garbage; `warm_up` lowers it again
    from streamlit.web.cli import main as streamlit

    streamlit(["run", str(APP), *flags], "streamlit")


def _import(paths: list[Path]) -> str:
    from engine.errors import InputError
    from engine.progress import SILENT
    from ui.runtime.importing import import_files
    from ui.runtime.server import LOCAL_VISITOR

    title = paths[0].resolve().name + (f" and {len(paths) - 1} more" if len(paths) > 1 else "")
    print(f"Reading {title} ...", flush=True)
    try:
        return import_files(paths, title, LOCAL_VISITOR, SILENT)
    except InputError as error:
        sys.exit(str(error))
