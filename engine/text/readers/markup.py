"""HTML and Markdown: the text that a browser would show, a paragraph for each block."""

import re

from engine.text.document import Document
from engine.text.readers.file import Content, File

_UNSEEN = "script, style, template, noscript, svg, nav, iframe, rt, rp, [hidden]"
_BLOCKS = (
    "address, article, aside, blockquote, button, caption, center, dd, div, dt, figcaption, "
    "footer, h1, h2, h3, h4, h5, h6, header, hr, li, main, option, p, pre, section, summary, td, th"
)
_LINE, _PARAGRAPH = "\u2028", "\u2029"  # these outlast the folding of white space
# In XHTML <title/> is empty. To an HTML parser it is open, and swallows the rest of the page.
_SELF_CLOSED = re.compile(r"<(title|script|style|iframe|textarea)\b[^<>]*/>")
_FRONT_MATTER = re.compile(r"\A---\r?\n\w[\w-]*:.*?\n---\r?\n", re.DOTALL)


def visible_text(html: str) -> str:
    from selectolax.lexbor import LexborHTMLParser

    body = LexborHTMLParser(_SELF_CLOSED.sub("", html)).body
    if body is None:
        return ""
    for node in reversed(body.css(_UNSEEN)):
        node.decompose(recursive=False)
    for node in body.css("br"):
        node.insert_after(_LINE)
    for node in body.css(_BLOCKS):
        node.insert_before(_PARAGRAPH)
        node.insert_after(_PARAGRAPH)
    for node in reversed(body.css("pre")):
        node.replace_with(node.text().replace("\n", _LINE))
    blocks = re.sub(r"[ \t\r\n\f]+", " ", body.text()).split(_PARAGRAPH)
    return "\n\n".join(filter(None, map(str.strip, blocks))).replace(_LINE, "\n")


def read_html(file: File) -> Content:
    html, encoding = file.decoded()
    how = f"HTML in {encoding}, without tags, scripts and menus."
    return Content([Document(file.name, visible_text(html))], how)


def read_markdown(file: File) -> Content:
    from markdown_it import MarkdownIt

    source, encoding = file.decoded()
    html = MarkdownIt("commonmark").enable("table").render(_FRONT_MATTER.sub("", source))
    how = f"Markdown in {encoding}, without marks, link addresses and front matter."
    return Content([Document(file.name, visible_text(html))], how)
