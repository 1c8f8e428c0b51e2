"""A reader for XML. TEI, feeds and XHTML are known by their root; the rest is records or prose."""

from collections import Counter
from contextlib import suppress
from email.utils import parsedate_to_datetime

from engine.errors import InputError
from engine.text.readers.decoding import Decoded
from engine.text.readers.documents.html_markdown import marked_tree, read_html, visible_text
from engine.text.readers.documents.marked_text import PARAGRAPH, assembled, folded
from engine.text.readers.documents.tei import is_tei, read_tei
from engine.text.readers.documents.xml_tree import Element, all_text, inside, parse_xml
from engine.text.readers.messages.speaker_turns import Turn, read_turns
from engine.text.readers.reader_types import Content, File
from engine.text.readers.skipped_content import LeftOut
from engine.text.readers.tables.text_column import Record, read_records

_TOKENS = frozenset({"w", "word", "tok", "token", "pc"})  # of annotated corpora
_INLINE = frozenset({"a", "b", "i", "u", "em", "strong", "span", "hi", "emphasis", "italic"})
_FEED_TEXT = ("encoded", "content", "description", "summary")  # the fullest first
_SENTENCE_WORDS = 5


def read_xml(file: File, source: Decoded) -> Content:
    try:
        root = parse_xml(source.text)
    except SyntaxError as error:
        raise InputError(f"It is not well-formed XML: {error.msg}.") from error
    if is_tei(root):
        return read_tei(file, root, source.encoding)
    if root.tag == "html":
        return read_html(file, source, xhtml=True)
    left_out = LeftOut()
    if root.tag in ("rss", "feed", "RDF") and (entries := list(root.iter("item", "entry"))):
        turns = [_entry(entry, left_out) for entry in entries]
        left_out.text("the feed's own description", _text_outside(root, entries))
        content = read_turns(file, turns, f"Feed in {source.encoding}", "entry")
        return content.noting(left_out.sentence())
    rows = _rows(root)
    if records := _records(rows):
        left_out.text("text outside the records", _text_outside(root, rows))
        content = read_records(records, file, f"XML records in {source.encoding}.")
        return content.noting(left_out.sentence())
    how = f"XML in {source.encoding}: the text of all elements."
    return Content([assembled(file.name, _prose(root))], how)


def _text_outside(root: Element, parts: list[Element]) -> str:
    """Return the text outside the parts. This clears them, so they must be read first."""
    for part in parts:
        part.clear(keep_tail=True)
    return all_text(root)


def _entry(entry: Element, left_out: LeftOut) -> Turn:
    def first(*paths: str) -> str:
        return next(filter(None, (entry.findtext(path, "").strip() for path in paths)), "")

    title = _feed_text(entry.find("title"), left_out)
    texts = [text for tag in _FEED_TEXT if (text := _feed_text(entry.find(tag), left_out))]
    body = "".join(texts[:1])
    left_out.text("summaries of entries that have a full text", " ".join(texts[1:]))
    time = first("pubDate", "published", "date", "updated")
    with suppress(ValueError):  # only RSS writes dates as mail does
        time = f"{parsedate_to_datetime(time):%Y-%m-%d %H:%M:%S}"
    category = entry.find("category")
    return f"{title}\n\n{body}".strip(), {
        "title": title,
        "author": first("author/name", "creator", "author"),
        "time": time,
        "category": "" if category is None else category.get("term") or first("category"),
    }


def _feed_text(node: Element | None, left_out: LeftOut) -> str:
    if node is None:
        return ""
    if len(node):
        return assembled("", marked_tree(node, left_out)).text
    text = node.text or ""
    return text.strip() if node.get("type") == "text" else visible_text(text, left_out)


def _rows(root: Element) -> list[Element]:
    """Return sibling elements with the same tag, if they hold nearly all of the text."""
    parent = root
    while len(parent):
        tag, count = Counter(child.tag for child in parent).most_common(1)[0]
        if count > 1:
            break
        parent = max(parent, key=lambda child: _size(child) + len(child))
    else:
        return []
    rows = parent.findall(tag)
    if tag in _TOKENS or _has_own_text(parent) or sum(map(_size, rows)) < 0.9 * _size(root):
        return []
    return rows


def _records(rows: list[Element]) -> list[Record]:
    """Convert the rows to records, or return an empty list if they hold no fields."""
    records = []
    for number, row in enumerate(rows, 1):
        fields: dict[str, list[str]] = {}
        if not _add_fields(row, "", fields):
            return []
        records.append((number, {key: "\n".join(lines) for key, lines in fields.items()}))
    return records if len({key for _, fields in records for key in fields}) > 1 else []


def _add_fields(node: Element, path: str, fields: dict[str, list[str]]) -> bool:
    """Add the element's fields. Return False if it holds paragraphs or tokens instead."""
    prefix = f"{path}." if path else ""
    fields |= {prefix + key.rpartition("}")[2]: [value] for key, value in node.items()}
    if len(node) and not _has_own_text(node):
        return all(c.tag not in _TOKENS and _add_fields(c, prefix + c.tag, fields) for c in node)
    key, text = path or "text", assembled("", _prose(node)).text if len(node) else node.text or ""
    if key in fields and len(text.split()) >= _SENTENCE_WORDS:
        return False
    if text.strip():
        fields.setdefault(key, []).append(text.strip())
    return True


def _prose(node: Element, inline: bool = False) -> str:
    """Return marked text in which each element is a paragraph, unless it is in mixed content."""
    mixed = _has_own_text(node)
    text = inside(node, lambda child: _prose(child, inline or mixed), folded)
    if node.tag in _TOKENS or not text:
        return f"{text} "
    if node.tag in _INLINE or (inline and node.tag not in ("p", "para", "title", "note")):
        return text
    return PARAGRAPH + text + PARAGRAPH


def _has_own_text(node: Element) -> bool:
    return any(text and not text.isspace() for text in [node.text, *(c.tail for c in node)])


def _size(node: Element) -> int:
    return sum(len(text.strip()) for text in node.itertext())
