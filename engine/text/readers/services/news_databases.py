"""Splitting a download from a news database, in any file format, into a document per article."""

from engine.text.readers.decoding import normalise_newlines
from engine.text.readers.messages.speaker_turns import read_turns
from engine.text.readers.reader_types import Content, File
from engine.text.readers.services.factiva import factiva_articles
from engine.text.readers.services.nexis import nexis_articles

_SAMPLE_CHARACTERS = 2_000_000  # the first article ends within these, even after a long cover page
_OTHER_CHARACTERS = 8000  # the most characters of fields and cover page for each article


def split_news(file: File, content: Content) -> Content:
    """Split a Nexis or Factiva download into articles. Other content is returned unchanged."""
    if [document.name for document in content.documents] != [file.name]:
        return content
    text = content.documents[0].text
    for service, find in (("Nexis", nexis_articles), ("Factiva", factiva_articles)):
        if not find(normalise_newlines(text[:_SAMPLE_CHARACTERS])):
            continue
        articles = find(normalise_newlines(text))
        if 2 * sum(bool(article.date) for article in articles) < len(articles):
            continue
        texts = [f"{article.headline}\n\n{article.body}" for article in articles]
        left_out = _size(text) - sum(map(_size, texts))
        if left_out > _OTHER_CHARACTERS * len(articles):
            continue  # a text that only quotes an article
        columns = ({k: v for k, v in a._asdict().items() if k != "body"} for a in articles)
        how = f"{content.how} A download from {service}"
        read = read_turns(file, zip(texts, columns, strict=True), how, "article")
        return read.noting(
            "The text is the headline and the body. The cover page, bylines, index terms "
            f"and other fields are not part of it: {left_out:,} characters.",
            content.problem,
        )
    return content


def _size(text: str) -> int:
    return len("".join(text.split()))
