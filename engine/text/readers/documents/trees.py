"""XML as a tree of elements with plain names. Nothing outside the file is ever loaded."""

import re
from collections.abc import Callable
from html.entities import html5
from typing import Any

Element = Any  # lxml has no type stubs

_ENTITY = re.compile(r"<!\[CDATA\[.*?\]\]>|&(\w+;)", re.DOTALL)


def parse_xml(source: str | bytes) -> Element:
    """Raises a `SyntaxError` if it is not well-formed. Tags lose their namespaces."""
    from lxml import etree

    encoding = None
    if isinstance(source, str):  # its declaration names an encoding that is already undone
        source, encoding = _ENTITY.sub(_numbered, source.lstrip()).encode(), "utf-8"
    parser = etree.XMLParser(
        encoding=encoding, remove_comments=True, remove_pis=True, resolve_entities="internal"
    )
    root = etree.fromstring(source, parser)
    for node in root.iter():
        node.tag = node.tag.rpartition("}")[2]
    return root


def attribute(node: Element | None, name: str) -> str | None:
    """Its value, in whichever namespace."""
    items = () if node is None else node.items()
    return next((value for key, value in items if key.rpartition("}")[2] == name), None)


def inside(node: Element, read: Callable[[Element], str], own: Callable[[str], str] = str) -> str:
    """The element's `own` text, and between it what `read` makes of each child."""
    return own(node.text or "") + "".join(read(child) + own(child.tail or "") for child in node)


def _numbered(match: re.Match[str]) -> str:
    """Names such as &nbsp; are declared in a DTD on the web."""
    characters = html5.get(match[1] or "")
    return "".join(f"&#{ord(c)};" for c in characters) if characters else match[0]
