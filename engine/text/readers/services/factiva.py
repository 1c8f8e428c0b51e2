"""The articles in a download from Factiva, with or without its field codes (HD, PD, TD, ...)."""

import re

from engine.text.readers.services.news_article import Article, date_in, one_line

# An article ends with its accession number: the source's code, a date and a serial number.
_END = re.compile(
    r"(?:Do[ck]umento?|Документ|文件|文書)[^\S\n]\w{8}(?:19|20)\d{6}[A-Za-z\d]{9}[^\S\n]*$",
    re.MULTILINE,
)
_CODES = (
    "SE|CLM|HD|BY|CR|WC|PD|ET|SN|SC|NGC|GC|ED|PG|VOL|LA|CY|CX|LP|TD"
    "|CT|RF|ART|CO|IN|NS|RE|IPC|IPD|PUB|AN"
)
_CODE_ALONE = re.compile(rf"^[^\S\n]*({_CODES})(?:[^\S\n]*$|\t|  )", re.MULTILINE)
_CODE_AND_SPACE = re.compile(rf"^({_CODES})(?: |$)", re.MULTILINE)  # copied from the browser
_WORD_COUNT = re.compile(r"\d[\d,. ]{0,8} ?[^\W\d]{1,10}")
_TIME = re.compile(r"\d\d?:\d\d\b.{0,12}")
_COPYRIGHT = re.compile(r"©|\(c\)|copyright|rights reserved|droits réservés", re.IGNORECASE)
_BYLINE = re.compile(r"(?:By|BY|Von|Par|Por|Door) ")
_PAGE_FOOTER = re.compile(r"(?m)^[^\n©]{0,30}© \d{4} Factiva, Inc\..{0,40}$")
_SOURCE_LINES = 9  # at most: its name and code, the edition, the pages, the language, the copyright


def factiva_articles(text: str) -> list[Article]:
    """Return the articles, or an empty list if the text is not a Factiva download."""
    if not _END.search(text):
        return []
    *ended, rest = _END.split(_PAGE_FOOTER.sub("", text))
    articles = [_coded(part) or _plain(part) or Article(part.strip()) for part in ended]
    last = _coded(rest) or _plain(rest)  # usually the summary of the search
    return [*articles, last] if last else articles


def _coded(part: str) -> Article | None:
    for code in (_CODE_ALONE, _CODE_AND_SPACE):
        _, *pieces = code.split(part)
        codes = pieces[::2]
        if "PD" not in codes or "SN" not in codes:
            continue
        fields: dict[str, str] = {}
        body = []
        for name, value in zip(codes, pieces[1::2], strict=True):
            if name in ("LP", "TD"):
                body.append(value.strip())
            elif body and name in fields:  # a line of the body that begins like a code
                body.append(f"{name} {value.strip()}")
            else:
                fields[name] = one_line(value)
        about = (fields.get(name, "") for name in ("HD", "SN", "PD", "BY", "SE"))
        return Article("\n\n".join(body), *about)
    return None


def _plain(part: str) -> Article | None:
    """Parse an article without codes: section, headline, byline, word count, date, source, body."""
    found = [line for line in re.finditer(".+", part) if line[0].strip()]
    lines = [one_line(line[0]) for line in found]
    counts = (n for n in range(len(lines) - 2) if _WORD_COUNT.fullmatch(lines[n]))
    count = next((n for n in counts if date_in(lines[n + 1])), None)
    if count is None:
        return None
    above = lines[max(0, count - 3) : count]
    byline = above.pop() if len(above) > 1 and _BYLINE.match(above[-1]) else ""
    headline = max(above, key=len, default="")
    place = above.index(headline) if above else 0
    byline = byline or " ".join(above[place + 1 :])
    source = min(count + 2 + bool(_TIME.fullmatch(lines[count + 2])), len(lines) - 1)
    about = range(source, min(source + _SOURCE_LINES, len(lines)))
    last = next((n for n in about if _COPYRIGHT.search(lines[n])), source)
    body = part[found[last].end() :].strip()
    section = above[place - 1] if place else ""
    return Article(body, headline, lines[source], date_in(lines[count + 1]), byline, section)
