"""HTML and Markdown: the text that a browser would show, a paragraph for each block."""

import re
from collections.abc import Iterator
from typing import Any

from engine.text.readers.decoding import Decoded
from engine.text.readers.documents.prose import LINE, PARAGRAPH, assembled, heading, is_note_mark
from engine.text.readers.documents.trees import Element, TooDeep, parse_xml
from engine.text.readers.file import Content, File

_UNSEEN = (
    "script, style, template, noscript, svg, nav, iframe, rt, rp, rtc, [hidden], .pagenum, "
    r".mw-editsection, [role=doc-pagebreak], [epub\:type~=pagebreak]"
)
_NOTE_LINKS = (
    r"[role=doc-noteref], [role=doc-backlink], [epub\:type~=noteref], [epub\:type~=backlink]"
)
_BLOCKS = (
    "address, article, aside, blockquote, button, caption, center, dd, details, div, dl, dt, "
    "fieldset, figcaption, figure, footer, form, h1, h2, h3, h4, h5, h6, header, hr, legend, li, "
    "main, ol, option, p, pre, section, summary, table, td, textarea, th, ul"
)
_HIDING = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|mso-hide\s*:\s*all", re.I)
_RAISING = re.compile(r"vertical-align\s*:\s*super|(?<![\w-])top\s*:\s*-0?\.\d+em", re.I)
# A comment or an @ block matches without groups: what holds only in print hides nothing.
_CSS_RULE = re.compile(
    r"/\*.*?(?:\*/|\Z)|\s+|@[^{};]*(?:;|\{(?:[^{}]|\{[^{}]*\})*\})|([^{}]+)(?:\{([^{}]*)\})?",
    re.DOTALL,
)
_PLAIN_SELECTOR = re.compile(r"(?:[a-z][a-z\d]*)?(?:\.[A-Za-z_][\w-]*|\[[a-z]+=[a-z]+\])", re.ASCII)
# In XHTML <title/> is empty. To an HTML parser it is open, and swallows the rest of the page.
_SELF_CLOSED = re.compile(r"<(?!br\b)([a-zA-Z][\w:]*)(\s[^<>]*?)?(?<![^\s\"'\w])/>")
_FRONT_MATTER = re.compile(r"\A\s*--- *\n\w[\w-]*:.*?\n--- *\n", re.DOTALL)
_MARKDOWN_NOTE = re.compile(r"\[\^[\w-]+\]:?")


def read_html(file: File, source: Decoded) -> Content:
    how = f"HTML in {source.encoding}, without tags, scripts and menus."
    return Content([assembled(file.name, marked_html(source.text))], how)


def read_xhtml(file: File, source: Decoded) -> Content:
    how = f"XHTML in {source.encoding}, without tags, scripts and menus."
    return Content([assembled(file.name, marked_xhtml(source.text))], how)


def read_markdown(file: File, source: Decoded) -> Content:
    from markdown_it import MarkdownIt

    text = _MARKDOWN_NOTE.sub("", _FRONT_MATTER.sub("", source.with_plain_line_ends()))
    html = MarkdownIt("commonmark").enable("table").render(text)
    how = f"Markdown in {source.encoding}, without marks, link addresses and front matter."
    return Content([assembled(file.name, marked_html(html))], how)


def visible_text(html: str, unseen: str = "") -> str:
    """`unseen` selects further elements to leave out."""
    return assembled("", marked_html(html, f"{unseen} {{display: none}}" if unseen else "")).text


def marked_xhtml(text: str, css: str = "") -> str:
    try:
        return marked_tree(parse_xml(text), css)
    except (SyntaxError, TooDeep):  # reading devices forgive this, so such books are sold
        return marked_html(text, css)


def marked_tree(root: Element, css: str = "") -> str:
    from lxml import etree

    return marked_html(
        etree.tostring(root, method="html", encoding="unicode", with_tail=False), css
    )


def marked_html(html: str, css: str = "") -> str:
    """`css` holds the style sheets that the page links to."""
    from selectolax.lexbor import LexborHTMLParser

    page = LexborHTMLParser(_SELF_CLOSED.sub(r"<\1\2></\1>", html))
    body = page.body
    if body is None:
        return ""
    css += "".join(node.text() for node in page.css("style"))
    marks = [*body.css(_NOTE_LINKS), *_note_marks(body, css)]
    for node in marks:
        node.insert_after(" ")
    for node in [*body.css(_UNSEEN), *_styled(body, css, _HIDING), *marks]:
        if node.tag != "body":  # a page may hide itself until its scripts have run
            node.attrs["hidden"] = ""
    for node in reversed(body.css(":not(body)[hidden]")):
        node.decompose(recursive=False)
    for node in reversed(body.css("img[alt], [class*=drop i][class*=cap i]")):
        letter = (node.attributes.get("alt") or node.text()).strip()
        if re.fullmatch(r"\W?[^\W\d]", letter) and letter.isupper():  # a drop cap
            node.replace_with(letter)
    for node in body.css("br"):
        node.insert_after(LINE)
    for node in body.css(_BLOCKS):
        node.insert_before(PARAGRAPH)
        node.insert_after(PARAGRAPH)
    for node in reversed(body.css("pre, h1, h2, h3, h4, h5, h6")):
        text, tag = node.text(), str(node.tag)
        if tag == "pre":
            node.replace_with(text.replace("\n", LINE))
        elif PARAGRAPH not in text.strip():  # else it was never closed
            node.replace_with(heading(text, int(tag[1])))
    return body.text()


def _styled(body: Any, css: str, style: re.Pattern[str]) -> Iterator[Any]:
    """The elements that have the style, of their own or by their class."""
    yield from (node for node in body.css("[style]") if style.search(node.attrs["style"] or ""))
    for selectors, declarations in _CSS_RULE.findall(css):
        if style.search(declarations):
            for selector in filter(_PLAIN_SELECTOR.fullmatch, map(str.strip, selectors.split(","))):
                yield from body.css(selector)


def _note_marks(body: Any, css: str) -> Iterator[Any]:
    for node in [*body.css("sup"), *_styled(body, css, _RAISING)]:
        linked = node.parent.tag == "a" or node.css_first("a") is not None
        if is_note_mark(node.text()) or (linked and len(node.text()) == 1):
            yield node
    for node in body.css("a[href*='#']"):
        before = node.prev.text()[-1:].strip() if node.prev else ""
        touches = before or (node.next and node.next.text()[:1].isalpha())
        if is_note_mark(node.text()) and (touches or node.text().startswith("[")):
            yield node
