"""Word segmentation: finding where the words of a text start and end.

Unicode's word rules (ICU) do most of it. They know nothing of addresses, tags, emphasis marks,
elision, or a space that was left out after a full stop.
"""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from string import ascii_letters, digits

from icu4py.breakers import WordBreaker

from engine.text.language import function_words
from engine.vocabulary import INVISIBLE

Piece = tuple[int, str]  # where it starts, in characters, and its letters

_NOTHING = "\u2060"  # replaces a mark so that offsets are kept; ICU's word rules ignore it
_EDGES = INVISIBLE.replace("\ufe0f", "") + "\u200c\u200d"  # U+FE0F makes an emoji of ‼ or ▶
_LOOK_ALIKES = str.maketrans(
    dict.fromkeys("’‘ʼ＇", "'")
    | {chr(ord(sign) + 0xFEE0): sign for sign in ascii_letters + digits + "#@_./:"}  # full-width
    | {"\u202f": " "}
)
_ACCENT_AS_APOSTROPHE = re.compile(r"(?<=[^\W\d])[´`](?=[^\W\d])")

_ENDINGS = "com|org|net|edu|gov|int|info|biz"
_FILE_TYPES = "txt|pdf|csv|html?|php|xml|json|docx?|xlsx?|jpe?g|png|gif|zip|exe"
_SHORT_ENDINGS = (
    "ai|ar|at|au|be|br|ca|ch|cn|co|cz|de|dk|es|eu|fi|fm|fr|gr|hu|ie|in|io|it|jp|js|kr|ly|md|mx|nl"
    "|nz|pl|pt|py|ro|ru|se|tr|tv|ua|uk|za"
)
_LATIN = "A-Za-z0-9À-ÖØ-öø-ɏ"
_HOST = rf"(?:[{_LATIN}-]{{1,63}}\.){{1,6}}"
_PATH = r"[^\s<>\"“”«»—\u0e00-\u0e7f\u3000-\ud7af\uff00-\uffef\u2600-\u27bf\U0001f000-\U0001faff]*"
_TAG_LETTER = r"[\w\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0981-\u0e4e\u200c]"
_ADDRESS_OR_TAG = re.compile(
    rf"""(?i:(?:https?|s?ftps?|file):(?=[/…])|mailto:|(?<![a-z])www\.(?=\w)){_PATH}
    | (?i:doi:)? (?<![\d.]) 10\.\d{{4,9}}/{_PATH}
    | (?<![{_LATIN}-]) {_HOST} (?:[a-z]{{2,3}}|{_ENDINGS}) (?::\d+)? /{_PATH}
    | (?<![{_LATIN}@]) @? [{_LATIN}][{_LATIN}_.'+-]{{0,63}} @ {_HOST}
        (?:[a-z]{{2,24}}|[A-Z]{{2,6}}|(?i:{_ENDINGS})) (?![A-Za-z])
    | (?P<site> (?<![{_LATIN}.-]) (?=[{_LATIN}.]{{1,63}}-[{_LATIN}]) {_HOST}
        (?P<ending>[a-z]{{2,4}}) (?![{_LATIN}]) )
    | (?P<tag> (?<!&) [#@] (?=[\d_]{{0,30}}[^\W\d_]) {_TAG_LETTER}+ (?:'s\b)? )""",
    re.VERBOSE,
)
_MAY_BE_ADDRESS_OR_TAG = re.compile(r"[/@#]|-\w{1,63}\.[a-z]|(?i:www\.|mailto:|https?:)")

_UNDERSCORED = re.compile(r"(?<!\w)\w*_\w*")
_STARS_BEFORE_ENDING = re.compile(r"(?<=\w)\*+(?='\w)|(?<=\w')\*+(?=\w)")
_NAME_ENDING = re.compile(rf"(?i:{_ENDINGS}|{_FILE_TYPES})")
_SHORT_ENDING = re.compile(_SHORT_ENDINGS)
_DEGREES = ("ph.d", "b.sc", "m.sc", "ll.b", "ll.m", "d.phil", "m.phil")

_ELIDING = ("fr", "it", "ca", "")
_ELIDED = (
    "[cçdjlmnstv]|qu|(?:jus|lors|puis|quoi)qu"
    "|(?:a|co|da|de|ne|su|que)ll|gl|ch|un|quest|anch|com|cos|dov|senz|tutt|mezz|nessun|quand"
)
_BEFORE_VOWEL = rf"'(?={_NOTHING}*(?i:[aeiouyhàâäéèêëíìîïóòôöúùûüœæ\d]))"
_ELISION = re.compile(rf"(?i:{_ELIDED}){_BEFORE_VOWEL}")
_ITALIAN_ELISION = re.compile(rf"[^\W\d_]+{_BEFORE_VOWEL}")  # any word elides: vent'anni
_EUPHONIC_T = re.compile(r"-t[-'](?=(?:ils?|elles?|on)\b)", re.IGNORECASE)  # a-t-il
_ELISION_ALONE = re.compile(rf"(?i:{_ELIDED})")


def pieces(text: str, language: str) -> Iterator[Piece]:
    """Words, tags and single signs, in order. Web and mail addresses are left out."""
    if not text.isascii():
        text = text.translate(_LOOK_ALIKES)
    if "`" in text or "´" in text:
        text = _ACCENT_AS_APOSTROPHE.sub("'", text)
    start = 0
    if _MAY_BE_ADDRESS_OR_TAG.search(text):
        for found in _ADDRESS_OR_TAG.finditer(text):
            if found["site"] and not _ends_a_name(found["ending"], language):
                continue
            yield from _prose(text[start : found.start()], start, language)
            if word := found["tag"] or found["site"]:  # word rules would cut `my-site.org`
                yield found.start(), word
            start = found.end()
    yield from _prose(text[start:], start, language)


def is_emoji(piece: str) -> bool:
    first = piece[0]
    pictured = first >= "\U0001f000" or "\u2600" <= first <= "\u27bf" or first in "⭐⭕⌚⌛⏰⏳"
    if pictured and unicodedata.category(first) in ("So", "Cn"):  # Cn: newer than this Python
        return True
    return "\u20e3" in piece or (piece[1:] == "\ufe0f" and not first.isalnum())


def _prose(text: str, start: int, language: str) -> Iterator[Piece]:
    if "_" in text:
        text = _UNDERSCORED.sub(_without_emphasis, text)
    if language == "fr":
        text = _EUPHONIC_T.sub("---", text)
    if "*" in text:
        text = _STARS_BEFORE_ENDING.sub(lambda stars: _NOTHING * len(stars[0]), text)
    end = 0
    for word in WordBreaker(text, "en"):
        place, end = end, end + len(word)
        if len(word) == 1 and word.isascii() and not word.isalnum():
            continue
        parts = _split_word(word, language) if "." in word or ":" in word else [(0, word)]
        for offset, part in parts:
            here = start + place + offset
            while "'" in part and (article := _elided_article(part, language)):
                yield here, article
                rest = part[len(article) :].lstrip(_EDGES)
                here, part = here + len(part) - len(rest), rest
            if text.startswith("'", end) and _is_lone_elision(part, text, place, language):
                part += "'"
            if part := part.rstrip(_EDGES):
                yield here, part


def _without_emphasis(found: re.Match[str]) -> str:
    """`_very_` and `_her_self` lose their underscores; `new_york` keeps its own."""
    word = found[0]
    inner = word.strip("_")
    before = len(word) - len(word.lstrip("_"))
    after = len(word) - len(inner) - before
    if bool(before) != bool(after) and inner.count("_") == 1:
        inner = inner.replace("_", _NOTHING)
    return _NOTHING * before + inner + _NOTHING * after


def _split_word(word: str, language: str) -> list[Piece]:
    """`ended.Then` and `note:the` are two words; `e.g`, `3.5` and `example.org` are one."""
    parts = re.split(r"[.:]", word)
    if word.lower() in _DEGREES or (":" not in word and _ends_a_name(parts[-1], language)):
        return [(0, word)]
    found, start, place = [], 0, 0
    for before, after in pairwise(parts):
        place += len(before) + 1
        if word[place - 1] == ":":
            inflected = language in ("fi", "sv") and after.islower() and not before[1:].islower()
            joined = inflected or after == "innen"  # Swedish `EU:s`, German `Lehrer:innen`
        else:
            joined = after[:1].isdigit() or len(before) == len(after) == 1
        if not joined:
            found.append((start, word[start : place - 1]))
            start = place
    return [*found, (start, word[start:])]


def _ends_a_name(ending: str, language: str) -> bool:
    """Whether it is a top-level domain or a file extension. `.it` may also be an ordinary word."""
    if _SHORT_ENDING.fullmatch(ending):
        return ending == language or ending not in function_words(language or "en")
    return not ending.istitle() and bool(_NAME_ENDING.fullmatch(ending))


def _elided_article(word: str, language: str) -> str:
    """Return a leading elision such as `l'`. In English, `L'Oréal` and `coup d'état` have none."""
    found = (_ITALIAN_ELISION if language == "it" else _ELISION).match(word)
    if not found:
        return ""
    is_quoted = word[found.end() :].islower() and found[0].lower() != "d'"
    return found[0] if language in _ELIDING or is_quoted else ""


def _is_lone_elision(word: str, text: str, place: int, language: str) -> bool:
    """Whether this is `l'` before a quotation mark, digit or space, not the quoted letter `'l'`."""
    quoted = text[place - 1 : place] == "'"
    return language in _ELIDING[:3] and not quoted and bool(_ELISION_ALONE.fullmatch(word))
