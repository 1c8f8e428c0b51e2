"""XML parsing that strips namespaces from tags and never loads external resources."""

import re
from collections.abc import Callable
from html.entities import html5
from typing import Any

from engine.errors import InputError

Element = Any  # lxml has no type stubs

MAX_DEPTH = 200  # the readers recurse, and Python's stack holds little more

_ENTITY = re.compile(r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(\w+;)", re.DOTALL)


class TooDeep(InputError):
    def __init__(self) -> None:
        super().__init__(
            f"Its XML elements are nested more than {MAX_DEPTH} levels deep, which is the limit. "
            "Check for tags that are not closed, or save it as plain text."
        )


def parse_xml(source: str | bytes) -> Element:
    """Raises a `SyntaxError` if it is not well-formed. Tags lose their namespaces."""
    from lxml import etree

    encoding = None
    if isinstance(source, str):  # it is already decoded, so its declaration must be ignored
        source, encoding = _ENTITY.sub(_numbered, source.lstrip()).encode(), "utf-8"

    class NoOtherFiles(etree.Resolver):  # without `collect_ids`, the parser would load the DTD
        def resolve(self, url: str, public_id: str, context: object) -> object:
            return self.resolve_string("", context)

    parser = etree.XMLParser(
        encoding=encoding,
        remove_comments=True,
        remove_pis=True,
        resolve_entities="internal",
        collect_ids=False,  # or a repeated xml:id would refuse the file
    )
    parser.resolvers.add(NoOtherFiles())
    try:
        root = etree.fromstring(source, parser)
    except etree.XMLSyntaxError as error:
        if "Excessive depth" in error.msg:  # the parser's own limit, which is a little higher
            raise TooDeep from error
        raise
    if root.xpath(f"boolean({'/*' * (MAX_DEPTH + 1)})"):
        raise TooDeep
    for node in root.iter():
        node.tag = node.tag.rpartition("}")[2]
    return root


def attribute(node: Element | None, name: str) -> str | None:
    """Return an attribute's value, ignoring its namespace."""
    items = () if node is None else node.items()
    return next((value for key, value in items if key.rpartition("}")[2] == name), None)


def inside(node: Element, read: Callable[[Element], str], own: Callable[[str], str] = str) -> str:
    """Join the element's text, passed through `own`, with the result of `read` for each child."""
    parts = [own(node.text or "")]
    for child in node:  # a generator would take more of the stack at each level
        parts += [read(child), own(child.tail or "")]
    return "".join(parts)


def all_text(node: Element) -> str:
    """Return all text with a space between elements, for counting words."""
    return " ".join(node.itertext())


def _numbered(match: re.Match[str]) -> str:
    """Replace a named entity such as &nbsp; by a numeric one, since its DTD is not loaded."""
    characters = html5.get(match[1] or "")
    return "".join(f"&#{ord(c)};" for c in characters) if characters else match[0]
