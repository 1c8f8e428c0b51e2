"""Removing HTML tags, escapes and double encoding from the cells of exported tables."""

import re

from engine.text.readers.documents.html_markdown import visible_text

_HTML = re.compile(r"<br ?/?>|</(?:a|b|i|p|em|strong|div|span|li)>", re.IGNORECASE)
_EXCEL_CONTROL = re.compile(r"_x00([01][0-9A-F])_")  # as in _x000D_, a carriage return
_MOST_ESCAPINGS = 3  # &amp;amp; is common in posts


def clean_cell(cell: str) -> str:
    """Decode entities, Excel's escapes and doubly encoded text (cafÃ©)."""
    if cell.isascii() and "&" not in cell and "_x00" not in cell:
        return cell
    import ftfy

    cell = _EXCEL_CONTROL.sub(lambda code: chr(int(code[1], 16)), cell)
    for _ in range(_MOST_ESCAPINGS):
        if "&" in cell:
            cell = ftfy.fixes.unescape_html(cell)
    return ftfy.fix_encoding(cell) if not cell.isascii() and ftfy.badness.is_bad(cell) else cell


def strip_tags(cell: str) -> str:
    """Remove HTML tags, which reviews and posts from the web often contain."""
    return visible_text(cell) if "<" in cell and _HTML.search(cell) else cell
