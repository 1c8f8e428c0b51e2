"""What exports do to the text of a cell, undone."""

import re

from engine.text.readers.documents.html_markdown import visible_text

_HTML = re.compile(r"<br ?/?>|</(?:a|b|i|p|em|strong|div|span|li)>", re.IGNORECASE)
_EXCEL_CONTROL = re.compile(r"_x00([01][0-9A-F])_")  # as in _x000D_, a carriage return
_MOST_ESCAPINGS = 3  # &amp;amp; is common in posts


def clean_cell(cell: str) -> str:
    """With entities, Excel's escapes and doubly encoded text (cafÃ©) decoded."""
    if cell.isascii() and "&" not in cell and "_x00" not in cell:
        return cell
    import ftfy

    cell = _EXCEL_CONTROL.sub(lambda code: chr(int(code[1], 16)), cell)
    for _ in range(_MOST_ESCAPINGS):
        if "&" in cell:
            cell = ftfy.fixes.unescape_html(cell)
    return ftfy.fix_encoding(cell) if not cell.isascii() and ftfy.badness.is_bad(cell) else cell


def strip_tags(cell: str) -> str:
    """Reviews and posts that were taken from the web keep its tags."""
    return visible_text(cell) if "<" in cell and _HTML.search(cell) else cell
