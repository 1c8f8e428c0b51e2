"""Save a small workspace in the present format: `python -m scripts.make_workspace_fixture`.

Run it when the format version changes, and keep the older files: they must still open.
"""

import tempfile
from pathlib import Path

import engine
from engine.models.borrowed.background import Background
from engine.models.default_settings import default_counting
from engine.models.method import Method
from engine.models.recipe import Recipe
from engine.samples import samples
from engine.storage.library import Library
from engine.storage.workspace import write_workspace
from engine.storage.zip_container import FORMAT_VERSION, replacing
from engine.text.corpus import Corpus

_TARGET = Path(__file__).parents[1] / "tests/fixtures" / f"workspace-v{FORMAT_VERSION}.glovelab"
_OWNER = "fixture"
_DRINKS = "tea 0.5 -1.0\ncoffee 0.25 2.0\nthe 1 0\ncafé 0 1\nopens 1 1\nbaker -1 2\n"
_MODELS: tuple[Method, ...] = (
    engine.GloVe(dim=2, epochs=2),
    engine.SmallTextGloVe(dim=2, epochs=2),
    engine.SkipGram(dim=2, epochs=2, min_count=1),
    engine.FastText(dim=2, epochs=2, min_count=1),
    engine.PpmiSvd(dim=2),
)


def add_run(library: Library, source: str, corpus: Corpus, settings: Method) -> None:
    name = Recipe(default_counting(corpus.n_tokens), settings).name
    library.save_run(source, name, engine.train(corpus, settings), _OWNER)


def make(folder: Path) -> None:
    library, files = Library(folder / "library", 10**7), folder / "files"
    files.mkdir()
    (files / "0").write_bytes("The café opens early.\nThe baker likes the café.\n".encode())
    corpus = engine.read_corpus([files / "0"], encoding="utf-8")
    source = library.add(corpus, "cafe.txt", _OWNER, files=files).id
    (folder / "drinks.txt").write_bytes(_DRINKS.encode())
    drinks = engine.read_vectors(folder / "drinks.txt")
    background = Background(library.add(drinks, "drinks.txt", _OWNER).id, lambda _: drinks)
    for settings in (*_MODELS, engine.BorrowedGloVe(dim=4, epochs=2, background=background)):
        add_run(library, source, corpus, settings)
    add_run(library, "four-sentences", samples()["four-sentences"].corpus(), _MODELS[0])
    library.rename_run(source, library.runs(_OWNER, source)[0].name, "First try", _OWNER)
    library.put_note(_OWNER, source, "link", "home", {"corpus": source})
    library.put_note(_OWNER, None, "student", "name", "Zoë")
    with replacing(_TARGET) as file:
        write_workspace(library, _OWNER, file)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        make(Path(scratch))
