"""`glovelab --export-lesson DIR [--lesson FILE]`."""

import os
import sys
import tempfile
import zipfile
from functools import cache
from pathlib import Path

from engine.errors import InputError
from engine.limits import size_in_words
from engine.progress import Progress
from ui.course.lessons.lesson_file import built_in, load_lesson_file
from ui.course.publishing.lesson_site import export_site
from ui.runtime import home_folder


def run(folder: Path, lesson_file: Path | None) -> None:
    """The user's home folder is only read, so this also works while the app is running."""
    home = home_folder.path()
    print_once = cache(lambda stage: print(stage, flush=True))
    progress = Progress(lambda stage, _share: print_once(stage))
    with tempfile.TemporaryDirectory(prefix="glovelab-lesson-") as scratch:
        os.environ["GLOVELAB_HOME"] = scratch  # the corpora of a bundle are unpacked here
        try:
            lesson = load_lesson_file(lesson_file) if lesson_file else built_in()
            is_bundle = lesson_file and zipfile.is_zipfile(lesson_file)
            site = export_site(lesson, folder, progress, home=Path(scratch) if is_bundle else home)
        except InputError as error:
            sys.exit(str(error))
    for notice in site.notices:
        print(notice)
    for disclosure in site.disclosures:
        print(f"\n{disclosure.summary}")
        print(*(f"  {line}" for line in disclosure.document_names + disclosure.passages), sep="\n")
    print(f"The lesson is in {folder / 'index.html'} ({size_in_words(site.size)}).")
