"""WhatsApp's “Export chat”: a text file whose timestamps follow the phone's language."""

import re
from collections import defaultdict
from collections.abc import Iterator

from engine.text.readers.decoding import Decoded, normalise_newlines
from engine.text.readers.messages.speaker_turns import Turn, read_turns
from engine.text.readers.reader_types import Content, File
from engine.text.readers.skipped_content import LeftOut

_DIRECTION_MARKS = dict.fromkeys([0x200E, 0x200F, *range(0x202A, 0x202F), *range(0x2066, 0x206A)])
_DATE = r"\d{1,4}\u200f?[./-] ?\d{1,2}\u200f?[./-] ?\d{1,4}\.?"
_WORDS = r"[^\d\n\]:-]{0,14}?"  # such as “PM”, “klo” or “下午”
# Android writes no seconds, unlike a program's log. An iPhone puts the stamp in brackets.
_STAMP = re.compile(
    rf"^[\u200e\u200f]?(?P<iphone>\[)?(?P<date>{_DATE})(?P<before>{_WORDS})"
    rf"(?P<hour>\d{{1,2}})[:.](?P<minute>\d\d)(?(iphone)(?:[:.]\d\d)?)(?P<after>{_WORDS})"
    r"(?(iphone)\][ \xa0]|[ \xa0][-–][ \xa0])(?:(?P<sender>[^\n]{1,80}?):(?:[ \xa0]|$))?",
    re.MULTILINE,
)
_AFTERNOON = re.compile(r"p\.?\s?m|下午|晚上|午後|오후|\bم|nachm|abends", re.IGNORECASE)
_MORNING = re.compile(r"\ba\.?\s?m|上午|凌晨|午前|오전|\bص|nachts", re.IGNORECASE)
# In “Ann changed the subject to "Plan: B"”, the colon is inside a quotation and ends no name.
_OPEN_QUOTATION = re.compile(r"\s[\"“„«][^\"”“»]*$")
_BRACKETED = re.compile(r"<[^<>\n]+>")
# A word of “<Media omitted>” or “<attached: a.jpg>”. People write in angle brackets too.
_MEDIA = re.compile(
    r"(?i)\bomit|\bomis|omess|ocult|ausgeschlossen|weggelaten|utelat|uteslut|udeladt|pominięt"
    r"|^<(?:multi)?m[eéí]d[iy]|attached:|медиа|медіа|الوسائط|מדיה|मीडिया|媒体|媒體|メディア|미디어"
)
_FILE_TYPES = "jpe?g|png|gif|webp|mp[34]|m4a|opus|ogg|aac|pdf|vcf|docx?|xlsx?|pptx?|txt|csv|zip|apk"
# Notices that the app writes under a person's name. An iPhone starts them with a direction mark.
_NOTICE = re.compile(
    rf"\A(?:\u200e(?!@).*|null|\S+\.(?i:{_FILE_TYPES}) \([^()\n]+\)|(?:image|video|audio) omitted"
    r"|This message was deleted\.?|You deleted this message\.?|Missed (?:voice|video) call"
    r"|Diese Nachricht wurde gelöscht\.?|Ce message a été supprimé\.?|Se eliminó este mensaje\.?"
    r"|Mensagem apagada|Questo messaggio è stato eliminato\.?)$"
    r"|\u200e<[^<>\n]+>$|<This message was edited>$|\u200e\w+ omitted$",
    re.MULTILINE,
)


def is_whatsapp(sample: str) -> bool:
    if not _STAMP.search(sample[:500]):
        return False
    stamps = list(_STAMP.finditer(sample))
    return stamps[0].start() < 5 and 2 * sum(bool(s["sender"]) for s in stamps) >= len(stamps)


def read_whatsapp(file: File, source: Decoded) -> Content:
    how = f"WhatsApp chat in {source.encoding}"
    left_out = LeftOut()
    turns = _messages(normalise_newlines(source.text), left_out)
    content = read_turns(file, turns, how, skipped="notices or attachments")
    return content.noting(left_out.sentence())


def _messages(text: str, left_out: LeftOut) -> Iterator[Turn]:
    stamps = list(_STAMP.finditer(text))
    ends = [stamp.start() for stamp in stamps[1:]] + [len(text)]
    written = [text[stamp.end() : end].strip() for stamp, end in zip(stamps, ends, strict=True)]
    senders = list(map(_sender, stamps, written))
    placeholders = _placeholders(senders, written)
    for stamp, sender, whole in zip(stamps, senders, written, strict=True):
        first, _, caption = whole.partition("\n")
        said = _NOTICE.sub("", caption if first in placeholders else whole) if sender else ""
        if said.strip() and said != whole:
            left_out.items("notices inside messages")
        yield said, {"sender": sender, "time": _time(stamp)}


def _sender(stamp: re.Match[str], said: str) -> str:
    """Return the sender's name, or "" for a system notice."""
    name = stamp["sender"] or ""
    if _OPEN_QUOTATION.search(name) and re.search('["”“»]', said):
        return ""
    return name.translate(_DIRECTION_MARKS).strip("~ \xa0\u202f")


def _placeholders(senders: list[str], messages: list[str]) -> set[str]:
    """Find translations of “<Media omitted>”, by keyword or because several people send them."""
    used_by = defaultdict(set)
    for sender, message in zip(senders, messages, strict=True):
        if _BRACKETED.fullmatch(line := message.partition("\n")[0]):
            used_by[line].add(sender)
    return {
        line
        for line, people in used_by.items()
        if _MEDIA.search(line) or (" " in line and len(people) > 1)
    }


def _time(stamp: re.Match[str]) -> str:
    """Format the timestamp. Day and month keep their order, which the file does not specify."""
    hour, half = int(stamp["hour"]), f"{stamp['before']} {stamp['after']}"
    if _AFTERNOON.search(half):
        hour = hour % 12 + 12
    elif _MORNING.search(half):
        hour %= 12
    date = re.sub(r"\d", lambda digit: str(int(digit[0])), re.sub("[ \u200f]", "", stamp["date"]))
    return f"{date.rstrip('.')} {hour:02}:{int(stamp['minute']):02}"
