"""The articles in a download from Nexis Uni, or from the LexisNexis that came before it."""

import re

from engine.text.readers.services.news_article import Article, date_in, one_line

_NUMBERED = re.compile(
    r"^[^\S\n]*(?:(?:FOCUS - )?\d+ (?:of|de|van) \d+ DOCUMENT(?:S|OS|EN)?"
    r"|Do[ck]ument \d+ (?:von|de) \d+)[^\S\n]*$",
    re.MULTILINE,
)
_END = re.compile(r"^[^\S\n]*End of Document[^\S\n]*$", re.MULTILINE)
_BODY = re.compile(r"^[^\S\n]*Body[^\S\n]*$", re.MULTILINE)
_BLANK_LINE = re.compile(r"\n\s*\n")
_FIELD = re.compile(r"\s*([^\W\d][\w-]{1,24}):(?:\s+|$)")
_BYLINE = ("BYLINE", "AUTEUR", "AUTOR")
_SECTION = ("SECTION", "RUBRIQUE", "RUBRIK")
_LEAD = ("HIGHLIGHT", "ENCART")  # the paper's own summary, which is part of the text
_HEAD = {*_BYLINE, *_SECTION, *_LEAD, "LENGTH", "LONGUEUR", "LÄNGE", "DATELINE", "ORIGINE-DEPECHE"}
_LOADED = {"LOAD-DATE", "DATE-CHARGEMENT", "UPDATE", "LANGUAGE", "LANGUE", "SPRACHE"}
_INDEX = _LOADED | {
    *("SUBJECT", "GEOGRAPHIC", "PERSON", "COMPANY", "ORGANIZATION", "INDUSTRY", "TICKER", "URL"),
    *("COUNTRY", "STATE", "CITY", "GRAPHIC", "PUBLICATION-TYPE", "DOCUMENT-TYPE", "JOURNAL-CODE"),
    *("SUJET", "SOCIETE", "ORGANISATION", "PERSONNE", "SYMBOLE-BOURSIER", "SECTEUR-ACTIVITE"),
    *("LOCALISATION-GEO", "TYPE-PUBLICATION", "GRAPHIQUE", "GRAFIK", "PUBLIKATIONSTYP"),
}
_HEAD_PARAGRAPHS = 10


def nexis_articles(text: str) -> list[Article]:
    """Return the articles, or an empty list if the text is not a Nexis download."""
    if "End of Document" in text and _BODY.search(text):
        *ended, rest = _END.split(text)
        parts = [*ended, rest] if _BODY.search(rest) else ended
        return [_uni_article(part) for part in parts] if ended else []
    if any(word in text for word in ("DOCUMENT", "Document 1 de", "Dokument ")):
        return [_classic_article(part) for part in _NUMBERED.split(text)[1:]]
    return []


def _uni_article(part: str) -> Article:
    """Parse Nexis Uni's layout: headline, source, date, fields, “Body”, text and index terms."""
    head, *body = _BODY.split(part, maxsplit=1)
    if not body:
        return Article(part.strip())
    lines = [one_line(line) for line in head.split("\n") if line.strip()]
    # The first article comes after the cover page, so its date is the last one.
    dated = [n for n, line in enumerate(lines) if n > 1 and date_in(line) and not _name(line)]
    dated = [n for n in dated if n - 1 not in dated] or [0]  # a correction may add a second
    place = dated[-1]
    headline, source, date = lines[place - 2 : place + 1] if place else ("", "", "")
    fields = _fields(lines[place:])
    text = re.split(r"(?m)^[^\S\n]*(?:Classification[^\S\n]*$|Load-Date:)", body[0], maxsplit=1)[0]
    text = re.sub(r"(?m)^[^\S\n]*(?:Graphic|Notes)[^\S\n]*$", "", text)
    return _article([text], headline, source, date, fields)


def _classic_article(part: str) -> Article:
    """Parse LexisNexis's layout: source, date, headline, fields, body and more fields."""
    paragraphs = [paragraph for paragraph in _BLANK_LINE.split(part) if paragraph.strip()]
    top = paragraphs[:_HEAD_PARAGRAPHS]
    place = next((n for n, paragraph in enumerate(top[:4]) if date_in(paragraph)), -1)
    first = next((n for n, paragraph in enumerate(top) if _name(paragraph) in _HEAD), place + 1)
    start = max(first, place + 1)
    while start < len(paragraphs) and _name(paragraphs[start]) in _HEAD:
        start += 1
    # A transcript's “SMITH:” looks like a field, so only the known ones end the body.
    ends = (n for n in range(start, len(paragraphs)) if _name(paragraphs[n]) in _LOADED)
    end = max(ends, default=len(paragraphs))
    while end > start and _name(paragraphs[end - 1]) in _INDEX:
        end -= 1
    if end == len(paragraphs) > start and paragraphs[-1].lstrip().startswith("Copyright"):
        end -= 1
    source, date = (top[0] if place > 0 else ""), (top[place] if place >= 0 else "")
    headline = " ".join(top[place + 1 : first])
    return _article(paragraphs[start:end], headline, source, date, _fields(paragraphs[first:start]))


def _article(
    body: list[str], headline: str, source: str, date: str, fields: dict[str, str]
) -> Article:
    lead, byline, section = (
        next((fields[name] for name in names if name in fields), "")
        for names in (_LEAD, _BYLINE, _SECTION)
    )
    text = "\n\n".join(paragraph.strip() for paragraph in [lead, *body] if paragraph.strip())
    section = section.partition(";")[0]  # the page follows
    return Article(text, one_line(headline), one_line(source), date_in(date), byline, section)


def _name(paragraph: str) -> str:
    field = _FIELD.match(paragraph)
    return field[1].upper() if field else ""


def _fields(paragraphs: list[str]) -> dict[str, str]:
    return {_name(p): one_line(p.partition(":")[2]) for p in paragraphs if _name(p)}
