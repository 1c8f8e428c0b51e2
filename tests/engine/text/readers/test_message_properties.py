"""Whatever shape a set of messages is saved in, each one's text is read exactly once."""

import html
import json
from email.message import EmailMessage

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

NAMES = ["Ann", 'Bo "B" Lee', "Lee, Cy (she/her)", "Zoë :)", "李明", "+44 7700 900"]
WORDS = ["ferry", "été", "лодка", "海", "<hello>", "1984", "From", "R&D", "note:", "10:15", "it's"]
TEXTS = st.lists(st.sampled_from(WORDS), min_size=1, max_size=6).map(" ".join)
MESSAGES = st.lists(st.tuples(st.sampled_from(NAMES), TEXTS), min_size=1, max_size=5)


def mailbox(write, **options):
    def saved(messages):
        box, previous = "", "who rows"
        for name, text in messages:
            message = EmailMessage()
            message["Subject"] = name
            message.set_content(write(text, previous), **options)
            box += f"From ann Mon Jan  6 10:00:00 2020\n{message.as_string()}\n"
            previous = text
        return box

    return saved


def lines(template, start="", escape=str):
    return lambda messages: (
        start
        + "".join(
            template.format(n=n, name=name, text=escape(text))
            for n, (name, text) in enumerate(messages, 1)
        )
    )


def messenger(messages):
    rows = [
        {"sender_name": name, "timestamp_ms": n, "content": text.encode().decode("latin-1")}
        for n, (name, text) in enumerate(messages, 1)
    ]
    return json.dumps({"messages": rows[::-1]})


def telegram(messages):
    rows = [{"type": "message", "date": "", "from": name, "text": text} for name, text in messages]
    chats = {"chats": rows[:1], "left_chats": rows[1:]}
    return json.dumps({key: {"list": [{"messages": part}]} for key, part in chats.items()})


OUTLOOK = "Von: Bo <b@example.org>\nGesendet: Montag 09:00"
CUE = "00:0{n}:00.000 --> 00:0{n}:01.000\n"
SHAPES = {
    "above.mbox": mailbox(lambda new, old: f"{new}\n\n{OUTLOOK}\n\n{old}", cte="base64"),
    "below.mbox": mailbox(lambda new, old: f"Bo wrote:\n> {old}\n\n{new}", cte="quoted-printable"),
    "html.mbox": mailbox(
        lambda new, old: f"<blockquote type=cite>{old}</blockquote>{html.escape(new)}",
        subtype="html",
    ),
    "android.txt": lines("1/13/21, 10:0{n} - {name}: {text}\n"),
    "iphone.txt": lines("[13.01.21, 10:0{n}:00] {name}: {text}\n"),
    "zoom.txt": lines("10:0{n}:00 From {name} to Everyone:\n\t{text}\n"),
    "old zoom.txt": lines("10:0{n}:00\t De  {name}  a  Ann(En privado) : {text}\n"),
    "cloud zoom.txt": lines("00:0{n}:00\t{name}:\t{text}\n"),
    "zoom.vtt": lines("{n}\n" + CUE + "{name}: {text}\n\n", "WEBVTT\n\n"),
    "teams.vtt": lines(CUE + "<v {name}>\n{text}\n\n", "WEBVTT\n\n", html.escape),
    "film.srt": lines("{n}\n" + CUE + "ANN: {text}\n\n"),
    "messenger.json": messenger,
    "telegram.json": telegram,
    "feed.xml": lambda messages: (
        lines("<entry><content type='text'>{text}</content></entry>", "<feed>", html.escape)(
            messages
        )
        + "</feed>"
    ),
    "play.xml": lambda messages: (
        lines("<sp who='a'><p>{text}</p></sp>", "<TEI><text>", html.escape)(messages)
        + "</text></TEI>"
    ),
}


@pytest.mark.parametrize("shape", SHAPES)
@settings(max_examples=25, deadline=None, derandomize=True)
@given(messages=MESSAGES, line_end=st.sampled_from(["\n", "\r\n"]))
def test_each_message_is_read_once(read, shape, messages, line_end):
    content = read(shape, SHAPES[shape](messages).replace("\n", line_end), encoding="utf-8")
    assert [document.text for document in content.documents] == [text for _, text in messages]
    if shape.endswith((".txt", ".vtt")):
        senders = [next(iter(document.metadata.values())) for document in content.documents]
        assert senders == [name for name, _ in messages]
