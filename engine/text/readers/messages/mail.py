"""Mail (.eml and mbox): what each sender wrote, without what they quote."""

import email
import re
from contextlib import suppress
from email.message import Message
from email.utils import parseaddr, parsedate_to_datetime

from engine.errors import InputError
from engine.text.readers.decoding import Decoded, decode
from engine.text.readers.documents.web import visible_text
from engine.text.readers.file import Content, File
from engine.text.readers.messages.mail_headers import (
    RawHeaders,
    codec_for,
    decoded_words,
    raw_header,
)
from engine.text.readers.messages.turns import Turn, read_turns

_ENVELOPE = re.compile(rb"^(?:\xef\xbb\xbf)?From \S.*\r?\n(?=[!-9;-~]+:)", re.MULTILINE)
# Mail servers may pad lines, which the parser takes for a part of the encoding or of the text.
_PADDING = re.compile(rb"(?i)(=|quoted-printable|base64)[ \t]+(?=\r?\n)")
_MAILBOX_START = re.compile(rb"From \S.* \d\d:\d\d.*\r?\n[!-9;-~]+:")
# “On Monday, Ann wrote:” in any language: a line with a year or an address, above a quotation.
_QUOTATION = re.compile(
    r"^(?:(?:On .*\n)?(?=.*(?:\d{4}|@|wrote)).*: *\n+)?(?:>(?!From ).*\n?)+", re.MULTILINE
)
_END = re.compile(
    r"^(?:-- +$|-{3,} ?Original Message ?-{3,}|(?:_{10,}\n+)?From: .*\n+Sent: )", re.MULTILINE
)
_HTML_QUOTATION = "blockquote[type=cite], .gmail_quote, .gmail_signature, .moz-cite-prefix"


def is_mailbox(data: bytes) -> bool:
    """Thunderbird and Apple Mail give an mbox file no suffix."""
    return _MAILBOX_START.match(data[:1000]) is not None


def read_mail(file: File) -> Content:
    box = file.data if b"\n" in file.data else file.data.replace(b"\r", b"\n")
    messages = _ENVELOPE.split(box)[1:] if _ENVELOPE.match(box) else [box]
    turns, problems = [], []
    for number, data in enumerate(messages):
        file.step(number / len(messages))
        data = _PADDING.sub(rb"\1", data.removeprefix(b"\xef\xbb\xbf").lstrip())
        message = email.message_from_bytes(data, policy=RawHeaders())
        if not message.keys():
            raise InputError("It has no mail headers. If it is plain text, rename it to .txt.")
        try:
            body = _body(message, file.encoding)
        except InputError as error:
            body = Decoded("", "", problem=str(error))
        turns.append(_turn(message, body.text))
        if body.problem:
            problems.append(f"Message {number + 1:,}: {body.problem}")
    how = "Mail, without quoted replies, signatures and attachments"
    more = f" More messages with such faults: {len(problems) - 1:,}." if len(problems) > 1 else ""
    return read_turns(file, turns, how).noting(problem="".join(problems[:1]) + more)


def _body(message: Message, chosen: str | None) -> Decoded:
    inline = [part for part in message.walk() if part.get_content_disposition() != "attachment"]
    kinds = ("text/plain", "text/html")
    part = next((p for kind in kinds for p in inline if p.get_content_type() == kind), None)
    data = part.get_payload(decode=True) if part is not None else None
    if part is None or not isinstance(data, bytes):
        return Decoded("", "")
    body = decode(data, chosen or codec_for(part.get_content_charset()))
    text = body.with_plain_line_ends()
    if part.get_content_subtype() == "html":
        text = visible_text(text, unseen=_HTML_QUOTATION)
    text = _QUOTATION.sub("\n", _END.split(text, maxsplit=1)[0]).replace("\n>From ", "\nFrom ")
    if str(part.get_param("format")).lower() == "flowed":  # a space at its end continues a line
        text = text.replace(" \n", "" if str(part.get_param("delsp")).lower() == "yes" else " ")
    return body._replace(text=text)


def _turn(message: Message, text: str) -> Turn:
    sender = time = ""
    with suppress(RecursionError):  # from deeply nested comments
        name, address = parseaddr(raw_header(message, "From"))
        sender = decoded_words(name or address)
    with suppress(ValueError, OverflowError):
        time = f"{parsedate_to_datetime(raw_header(message, 'Date')):%Y-%m-%d %H:%M:%S}"
    subject = decoded_words(raw_header(message, "Subject"))
    return text, {"sender": sender, "time": time, "subject": subject}
