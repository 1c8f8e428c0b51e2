"""Describes where uploaded or published vectors came from, in Python and in words."""

from ui.runtime.vector_imports import vector_origin


def reading_code(source: str, title: str) -> str:
    published, limit = vector_origin(source)
    arguments = [repr(published.file_name if published else title)]
    if limit:
        arguments.append(f"limit={limit}")
    if published and published.member:
        arguments.append(f"member={published.member!r}")
    return f"engine.read_vectors({', '.join(arguments)})"


def download_comments(source: str) -> list[str]:
    published = vector_origin(source).published
    return [f"The file is at {published.url}"] if published else []


def origin_sentences(source: str) -> list[str]:
    published, limit = vector_origin(source)
    found = [f"They were downloaded from {published.url}.", published.credit] if published else []
    return [*found, f"At most the first {limit:,} words were read."] if limit else found
