"""Separating what a mail's sender wrote from quotations and signatures."""

import re
from typing import NamedTuple

from engine.text.readers.skipped_content import LeftOut

_QUOTED = "quoted or forwarded mail"
# Outlook and webmail put the old message's headers above it, in the language of their menus.
_FROM = (
    "from|von|de|da|van|från|fra|od|от|від|lähettäjä|kimden|feladó|发件人|寄件者|差出人|보낸 사람"
)
_SENT = (
    "sent|date|gesendet|datum|envoyé|enviad[oa](?: el| em)?|fecha|data|inviato|verzonden|skickat"
    "|sendt|dato|wysłano|odesláno|отправлено|дата|надіслано|lähetetty|gönderildi|tarih|elküldve"
    "|发送时间|日期|寄件日期|送信日時|日付|보낸 날짜|날짜"
)
_OTHER = (
    "to|cc|bcc|subject|reply-to|importance|an|betreff|kopie|à|objet|para|asunto|assunto|a|oggetto"
    "|aan|onderwerp|till|ämne|til|emne|do|temat|komu|předmět|кому|копия|тема|vastaanottaja|aihe"
    "|kime|konu|címzett|tárgy|收件人|抄送|主题|收件者|主旨|宛先|件名|받는 사람|참조|제목"
)
_HEADER = re.compile(
    rf"\s*\*?(?:(?P<sender>{_FROM})|(?P<sent>{_SENT})|{_OTHER})\s?[:：]", re.IGNORECASE
)
_ORIGINAL = re.compile(r"\s*-{3,} ?Original Message ?-{3,}", re.IGNORECASE)
_RULE = re.compile(r"\s*(?:_{10}|-{3}|Begin forwarded message:)")
_MARKED = re.compile(r">(?!From )")  # mbox writes “>From” for a line that starts with “From”
_SIGNATURE = re.compile(r"--[ \xa0]+$")
_ATTRIBUTION = re.compile(r"\d{4}|@|wrote")  # “On 1 May 2020, Ann wrote:” in any language
_MAX_HEADER_LINES = 30


class Body(NamedTuple):
    own: str
    unmarked: str  # what follows an old message's headers, if its lines have no “>”


def split_body(text: str, left_out: LeftOut) -> Body:
    lines = text.split("\n")
    own: list[str] = []
    unmarked: list[str] = []
    signature: list[str] = []
    target, place = own, 0
    while place < len(lines):
        line, end = lines[place], _end_of_headers(lines, place)
        if end > place:
            left_out.text(_QUOTED, " ".join([*_pop_rule(target), *lines[place:end]]))
            if end < len(lines) and not _MARKED.match(lines[end]):
                target = unmarked
        elif _MARKED.match(line):
            follows_quotation = place > 0 and _MARKED.match(lines[place - 1])
            above = [] if follows_quotation else _pop_attribution(target)
            left_out.text(_QUOTED, " ".join([*above, line]))
            if not follows_quotation:
                target.append("")
        elif target is own and _SIGNATURE.match(line):
            target = signature
        else:
            target.append(line.removeprefix(">"))
        place = max(end, place + 1)
    left_out.text("signatures", " ".join(signature))
    return Body("\n".join(own).strip(), "\n".join(unmarked).strip())


def own_texts(bodies: list[Body], left_out: LeftOut) -> tuple[list[str], int]:
    """The text of each message, and the number of messages that may include a quotation.

    Unmarked text is a quotation if the sender wrote above it. Otherwise the reply is somewhere
    inside it, so only the lines that another message also has are removed.
    """
    needs_comparison = any(body.unmarked and not body.own for body in bodies)
    known = {unit for body in bodies if needs_comparison for unit in _units(body.own)}
    texts, uncertain = [], 0
    for body in bodies:
        if body.own:
            left_out.text(_QUOTED, body.unmarked)
            texts.append(body.own)
            continue
        kept = []
        for paragraph in body.unmarked.split("\n\n"):
            is_known = _spaced(paragraph) in known  # it may have been wrapped anew
            for line in [*paragraph.split("\n"), ""]:
                if line and (is_known or _spaced(line) in known):
                    left_out.text(_QUOTED, line)
                else:
                    kept.append(line)
        texts.append("\n".join(kept).strip())
        known.update(_units(texts[-1]))
        uncertain += bool(texts[-1])
    return texts, uncertain


def _units(text: str) -> list[str]:
    return [_spaced(unit) for unit in [*text.split("\n\n"), *text.split("\n")]]


def _spaced(text: str) -> str:
    return " ".join(text.split())


def _end_of_headers(lines: list[str], start: int) -> int:
    """The first line of text below an old message's headers, or `start` if none begin there."""
    announced = _ORIGINAL.match(lines[start])
    if not announced and not _HEADER.match(lines[start]):
        return start
    headers, end = [], start + 1
    for place in range(start, min(start + _MAX_HEADER_LINES, len(lines))):
        if header := _HEADER.match(lines[place]):
            headers.append(header)
            end = place + 1
        elif lines[place].strip() and not lines[place - 1].strip() and place > start:
            break  # other lines within the paragraph continue a long header
    has_sender = any(header["sender"] for header in headers)
    has_date = any(header["sent"] for header in headers)
    # A travel plan may have “From:” and “Date:” too, but no address, time of day or subject.
    is_mail = len(headers) > 3 or re.search(
        r"@|\d\u200e?[:.]\u200e?\d\d|(?i:sent:)", " ".join(lines[start:end])
    )
    if not announced and not (has_sender and has_date and is_mail):
        return start
    while end < len(lines) and not lines[end].strip():
        end += 1
    return end


def _pop_blank(lines: list[str]) -> None:
    while lines and not lines[-1].strip():
        lines.pop()


def _pop_rule(lines: list[str]) -> list[str]:
    """Remove a line such as “-----Ursprüngliche Nachricht-----” from the end."""
    _pop_blank(lines)
    rule = [lines.pop()] if lines and _RULE.match(lines[-1]) else []
    lines.append("")
    return rule


def _pop_attribution(lines: list[str]) -> list[str]:
    """Remove “On 1 May, Ann wrote:” from the end. It may be wrapped over two lines."""
    _pop_blank(lines)
    if not lines or not lines[-1].rstrip().endswith((":", "：")):
        return []
    if not _ATTRIBUTION.search(lines[-1]):
        return []
    last = lines.pop()
    opens = lines and (lines[-1].rstrip().endswith("<") or re.match(r"On .*\d", lines[-1]))
    return [lines.pop(), last] if opens and not last.startswith("On ") else [last]
