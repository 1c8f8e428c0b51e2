"""The command line: start the server, on this machine alone or for a class."""

import argparse
import gc
import importlib
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urlencode

from ui.runtime.version import __version__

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
    parser.add_argument(
        "--export-lesson", type=Path, metavar="DIR", help="write a lesson as a website, and exit"
    )
    parser.add_argument("--lesson", type=Path, metavar="FILE", help="default: the built-in lesson")
    parser.add_argument("--version", action="version", version=f"glovelab {__version__}")
    options = parser.parse_args(argv)
    if options.lesson and not options.export_lesson:
        parser.error("--lesson needs --export-lesson DIR")
    if options.export_lesson and (options.paths or options.for_class):
        parser.error("--export-lesson takes its corpora from --lesson FILE, and serves nothing")

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a file's name may be in any script
    # After every product, OpenBLAS's threads would spin for a tenth of a second, on the cores that
    # the kernels and the server need. This works only before NumPy is imported.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "16")

    if options.export_lesson:
        # Like the app, this lies in a higher layer, so it is loaded by its name.
        command = importlib.import_module("..course.publishing.export_command", __package__)
        command.run(options.export_lesson, options.lesson)
        return

    # Imported here, because `run.py --help` has no packages.
    from ui.runtime.single_instance import lock_or_hand_over

    if not lock_or_hand_over(options.paths, options.for_class, not options.no_browser):
        return
    if options.paths:
        source = _import(options.paths)
        if options.for_class:
            print(
                f"To open these files, add /corpus?{urlencode({'corpus': source})} to the address."
            )
        else:
            os.environ["GLOVELAB_OPEN"] = source

    gc.set_threshold(100_000)  # imports make little garbage; `warm_up` lowers it again
    from ui.runtime.streamlit_internals import run_server

    run_server(APP, _flags(options))


def _flags(options: argparse.Namespace) -> list[str]:
    flags = ["--server.port", str(options.port)] if options.port else []
    if options.for_class:  # the app prints the addresses itself
        flags += ["--server.address", "0.0.0.0", "--logger.hideWelcomeMessage", "true"]
    if options.no_browser:
        flags += ["--server.headless", "true"]
    elif os.environ.get("BROWSER"):  # named by the user, as under WSL, where there is no display
        flags += ["--server.headless", "false"]
    return flags


def _import(paths: list[Path]) -> str:
    from engine.errors import InputError
    from ui.runtime.import_jobs import import_paths
    from ui.runtime.server_state import LOCAL_VISITOR

    print(f"Reading {', '.join(path.resolve().name for path in paths[:3])} ...", flush=True)
    try:
        return import_paths(paths, LOCAL_VISITOR)
    except InputError as error:
        sys.exit(str(error))
