"""Importing uploaded and published vectors. Nothing here calls Streamlit, so a job can run it."""

from typing import NamedTuple

from engine.limits import require_memory
from engine.progress import Progress
from engine.storage.library import TITLE_CHARACTERS
from engine.storage.published_vectors import Published, find_published
from ui.runtime.import_jobs import Upload, write_to
from ui.runtime.isolation.parsers import download_vectors, read_vectors
from ui.runtime.server_state import library


class VectorOrigin(NamedTuple):
    published: Published | None  # None for an upload
    limit: int | None  # on the words that were read


def import_vectors(upload: Upload, owner: str, progress: Progress, limit: int | None = None) -> str:
    name, content = upload
    with library().store.scratch() as folder:
        path = write_to(content, folder / "0")
        vectors = read_vectors(path, name, limit=limit, progress=progress)
    return library().add(vectors, name[:TITLE_CHARACTERS], owner, {"limit": limit}).id


def import_published(published: Published, limit: int, owner: str, progress: Progress) -> str:
    size = published.stored_bytes(limit)
    library().store.require_room(size, owner)
    # The child process and the server each hold the result for a moment.
    advice = "Keep fewer words, or choose smaller vectors."
    require_memory(2 * size, f"Downloading {published.title}", advice)
    vectors = download_vectors(published, limit, progress=progress.part(0, 0.95))
    progress.step("Saving", 0.95)
    title = f"{published.title} ({len(vectors.words):,} words)"
    return library().add(vectors, title, owner, {"published": published.title, "limit": limit}).id


def vector_origin(source_id: str) -> VectorOrigin:
    source = library().source(source_id)
    details = source.details if source and isinstance(source.details, dict) else {}  # any JSON
    limit = details.get("limit")
    published = find_published(str(details.get("published")))
    return VectorOrigin(published, limit if isinstance(limit, int) else None)
