"""Mail (.eml and mbox): what each sender wrote, without what they quote."""

import email
import re
from contextlib import suppress
from email.message import Message
from email.utils import parseaddr, parsedate_to_datetime
from typing import Any, cast

from engine.errors import InputError
from engine.text.readers.decoding import decode, normalise_newlines
from engine.text.readers.documents.html_markdown import visible_text
from engine.text.readers.documents.marked_text import PARAGRAPH
from engine.text.readers.messages.mail_headers import (
    RawHeaders,
    codec_for,
    decoded_words,
    raw_header,
)
from engine.text.readers.messages.mail_replies import Body, own_texts, split_body
from engine.text.readers.messages.speaker_turns import read_turns
from engine.text.readers.reader_types import Content, File
from engine.text.readers.skipped_content import LeftOut

# A body line may start with “From” too, so an envelope needs a time or a common header below it.
_ENVELOPE = re.compile(
    rb"^(?:\xef\xbb\xbf)?From \S(?:(?=.*\d\d:\d\d).*\n(?=[!-9;-~]+:)"
    rb"|.*\n(?=(?i:From|Date|Subject|Received|Return-Path|Delivered-To|Message-ID|X-[\w-]+):))",
    re.MULTILINE,
)
# Mail servers may pad lines, which the parser takes for a part of the encoding or of the text.
_PADDING = re.compile(rb"(?i)(=|quoted-printable|base64)[ \t]+(?=\r?\n)")
_MAILBOX_START = re.compile(rb"From \S.* \d\d:\d\d.*\r?\n[!-9;-~]+:")
_TEXT_TYPES = ("text/plain", "text/html")
# In flowed text (RFC 3676), a space at the end of a line continues it.
_FLOWED_LINE = re.compile(r"(?m)^(?!>|-- $)(.*) \n(?![>\n]|-- $)")
_HTML_QUOTATION = "blockquote:is([type=cite], .gmail_quote, .gmail_quote *)"


def is_mailbox(data: bytes) -> bool:
    """Thunderbird and Apple Mail give an mbox file no suffix."""
    return _MAILBOX_START.match(data[:1000]) is not None


def read_mail(file: File) -> Content:
    box = (file.data if b"\n" in file.data else file.data.replace(b"\r", b"\n")).lstrip()
    messages = _ENVELOPE.split(box)[1:] if _ENVELOPE.match(box) else [box]
    left_out, bodies, columns, problems = LeftOut(), [], [], []
    for number, data in enumerate(messages):
        file.step(number / len(messages))
        reader = _MessageReader(file.encoding, left_out)
        body, cells = reader.read(data)
        bodies.append(body)
        columns.append(cells)
        if reader.problem:
            problems.append(f"Message {number + 1:,}: {reader.problem}")
    texts, uncertain = own_texts(bodies, left_out)
    if problems and not any(texts):
        raise InputError(problems[0])
    content = read_turns(file, zip(texts, columns, strict=True), "Mail").noting(left_out.sentence())
    if uncertain:
        content = content.noting(
            "Messages that may include quoted text, because it is not marked and nothing is "
            f"written above it: {uncertain:,}."
        )
    more = f" More messages with such faults: {len(problems) - 1:,}." if len(problems) > 1 else ""
    return content.noting(problem="".join(problems[:1]) + more)


class _MessageReader:
    """Reads one message. An error is kept in `problem`, so that the other messages are read."""

    def __init__(self, encoding: str | None, left_out: LeftOut) -> None:
        self._encoding, self._left_out = encoding, left_out
        self.problem = ""

    def read(self, data: bytes) -> tuple[Body, dict[str, str]]:
        data = _PADDING.sub(rb"\1", data.removeprefix(b"\xef\xbb\xbf").lstrip())
        try:
            message = email.message_from_bytes(data, policy=RawHeaders())
            if message.keys():
                return split_body(self._text(message), self._left_out), _columns(message)
            self.problem = "It has no mail headers. If it is plain text, rename it to .txt."
        except MemoryError:
            raise
        except Exception:  # the parser raises many kinds on malformed headers
            self.problem = "Its headers or parts are malformed, so it was skipped."
        return Body("", ""), {}

    def _text(self, part: Message) -> str:
        if not _has_text(part):
            self._left_out.items("attachments and pictures")
            return ""
        if not part.is_multipart():
            return self._decoded(part)
        children = list(cast(list[Message], part.get_payload()))
        if part.get_content_subtype() == "alternative":  # each holds the same text
            children.sort(key=lambda child: child.get_content_type() != "text/plain")
            return next(filter(str.strip, map(self._text, children)), "")
        return "\n\n".join(text.strip("\n") for text in map(self._text, children) if text)

    def _decoded(self, part: Message) -> str:
        data = cast(bytes, part.get_payload(decode=True))
        try:
            body = decode(data, self._encoding or codec_for(part.get_content_charset()))
        except InputError as error:
            self.problem = str(error)
            return ""
        text, self.problem = normalise_newlines(body.text), self.problem or body.problem
        if part.get_content_subtype() == "html":
            return _html_as_plain(text, self._left_out)
        if str(part.get_param("format")).lower() == "flowed":
            separator = "" if str(part.get_param("delsp")).lower() == "yes" else " "
            return _FLOWED_LINE.sub(rf"\1{separator}", text)
        return text


def _has_text(part: Message) -> bool:
    """Whether a mail program would show the part, or parts of it, as the message's text."""
    if part.get_content_disposition() == "attachment":
        return False
    return part.get_content_maintype() == "multipart" or part.get_content_type() in _TEXT_TYPES


def _html_as_plain(html: str, left_out: LeftOut) -> str:
    """Quotations get the “>” of plain mail, so that replies between them are kept."""
    from selectolax.lexbor import LexborHTMLParser

    page = LexborHTMLParser(html)
    marked = {node.mem_id for node in page.css(_HTML_QUOTATION)}
    for node in reversed(page.css("blockquote")):
        if node.mem_id in marked or _follows_address(node):
            quoted = " ".join(node.text(separator=" ").split())
            node.replace_with(f"{PARAGRAPH}> {quoted}{PARAGRAPH}")
    for node in reversed(page.css(".gmail_signature")):
        left_out.text("signatures", node.text(separator=" "))
        node.decompose()
    return visible_text(page.html or "", left_out)


def _follows_address(node: Any) -> bool:
    """Whether a line like “Ann <ann@example.org>:” precedes. Other blockquotes may be original."""
    above = ""
    for _ in range(4):  # white space and line breaks may come between
        node = node.prev
        if node is None or (above := (node.text() or "").strip()):
            break
    return above.endswith(":") and "@" in above


def _columns(message: Message) -> dict[str, str]:
    sender = time = ""
    with suppress(RecursionError):  # from deeply nested comments
        name, address = parseaddr(raw_header(message, "From"))
        sender = decoded_words(name or address)
    with suppress(ValueError, OverflowError):
        time = f"{parsedate_to_datetime(raw_header(message, 'Date')):%Y-%m-%d %H:%M:%S}"
    subject = decoded_words(raw_header(message, "Subject"))
    return {"sender": sender, "time": time, "subject": subject}
