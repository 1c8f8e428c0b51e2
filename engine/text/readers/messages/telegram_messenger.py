"""The exports of Telegram (JSON or HTML) and of Messenger and Instagram (JSON)."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from engine.text.readers.decoding import Decoded
from engine.text.readers.documents.html_markdown import visible_text
from engine.text.readers.messages.speaker_turns import Turn, read_turns
from engine.text.readers.reader_types import Content, File
from engine.text.readers.tables.json_files import encodable

_SKIPPED = "notices or attachments"
_TELEGRAM_MARKUP = ('class="message default clearfix', 'class="from_name"')
_MESSENGER_NOTICE = re.compile(
    r".{1,60} (?:sent an attachment|unsent a message|missed (?:your|a) call|left the group"
    r"|(?:started|joined) (?:a|the) (?:video )?(?:call|chat))\."
    r"|(?:.{1,60} r|R)eacted .{1,12} to your message ?|Liked a message"
)
# The bytes of UTF-8, each read as a character of Latin-1.
_ENCODED_TWICE = re.compile(
    r"(?:[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3})+"
)
_NOT_ASCII = re.compile(r"[^\0-\x7f\xa0]")


def read_chat(file: File, export: Any) -> Content | None:
    """Read a Telegram or Messenger export. Return None if the JSON is neither."""
    if not isinstance(export, dict):
        return None
    account = [export[key] for key in ("chats", "left_chats") if isinstance(export.get(key), dict)]
    chats = [chat for listed in account for chat in listed.get("list", [])] or [export]
    messages = [
        (chat, message)
        for chat in chats
        if isinstance(chat, dict) and isinstance(chat.get("messages"), list)
        for message in chat["messages"]
        if isinstance(message, dict)
    ]
    keys = {key for _, message in messages[:1000] for key in message}
    if {"sender_name", "timestamp_ms"} <= keys or {"senderName", "timestamp"} <= keys:
        turns = list(_messenger(sorted((message for _, message in messages), key=_seconds)))
        return read_turns(file, turns, "Messenger chat, with times in UTC", skipped=_SKIPPED)
    if {"type", "date", "from", "text"} <= keys:
        turns = [_telegram(message, chat if len(chats) > 1 else {}) for chat, message in messages]
        return read_turns(file, turns, "Telegram chat", skipped=_SKIPPED)
    return None


def read_telegram_page(file: File, source: Decoded) -> Content | None:
    """Read Telegram's HTML export. Return None for any other page."""
    if not all(mark in source.text for mark in _TELEGRAM_MARKUP):
        return None
    return read_turns(file, _telegram_page(source.text), "Telegram chat", skipped=_SKIPPED)


def _telegram(message: dict[str, Any], chat: dict[str, Any]) -> Turn:
    written = message.get("text") or ""  # a list, where some of it is bold or a link
    text = "".join(part["text"] if isinstance(part, dict) else part for part in written)
    return encodable(text) if message.get("type") == "message" else "", {
        "sender": encodable(message.get("from") or ""),
        "time": message.get("date", "").replace("T", " "),
        "chat": encodable(chat.get("name") or ""),
    }


def _telegram_page(html: str) -> Iterator[Turn]:
    from selectolax.lexbor import LexborHTMLParser

    sender = ""  # it is named only on the first of several messages
    for message in LexborHTMLParser(html).css(
        ".message.default, .message.service:not([id^=message-])"
    ):
        name = message.css_first(".message > .body > .from_name")
        sender = name.text(deep=False).strip() if name else sender
        stamp, text = message.css_first(".date[title]"), message.css_first(".text")
        time = (stamp.attributes["title"] or "") if stamp else ""
        time = re.sub(r"(\d\d)\.(\d\d)\.(\d{4}) (\S+).*", r"\3-\2-\1 \4", time)
        yield visible_text(text.html or "") if text else "", {"sender": sender, "time": time}


def _seconds(message: dict[str, Any]) -> float:
    """A message without a readable time comes first."""
    try:
        time = float(message.get("timestamp_ms") or message.get("timestamp") or "")
    except (ValueError, TypeError):
        return float("-inf")
    return time if 1e9 <= time < 1e10 else time / 1000  # ten digits are seconds, since 2001


def _messenger(messages: list[dict[str, Any]]) -> Iterator[Turn]:
    texts = _decoded(message.get("content") or message.get("text") for message in messages)
    senders = _decoded(m.get("sender_name") or m.get("senderName") for m in messages)
    for message, text, sender in zip(messages, texts, senders, strict=True):
        is_notice = "call_duration" in message or _MESSENGER_NOTICE.fullmatch(text)
        time = ""
        with suppress(ValueError, OverflowError, OSError):
            time = f"{datetime.fromtimestamp(_seconds(message), UTC):%Y-%m-%d %H:%M:%S}"
        yield "" if is_notice else text, {"sender": sender, "time": time}


def _decoded(texts: Iterable[str | None]) -> list[str]:
    """Undo Meta's double encoding. The whole chat is tested, as one word may not show it."""
    whole = "\0".join((text or "").replace("\0", " ") for text in texts)
    whole = unicodedata.normalize("NFC", encodable(whole))
    rest = _ENCODED_TWICE.sub("", whole)
    if len(whole) - len(rest) > len(_NOT_ASCII.findall(rest)):
        whole = _ENCODED_TWICE.sub(
            lambda run: run[0].encode("latin-1").decode(errors="replace"), whole
        )
    return whole.split("\0")
