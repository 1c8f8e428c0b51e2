import json
import unicodedata
from email.message import EmailMessage

import pytest

from engine.errors import InputError

LINE_ENDS = pytest.mark.parametrize("end", ["\n", "\r\n", "\r"], ids=["lf", "crlf", "cr"])


@LINE_ENDS
def test_srt_joins_a_sentence_over_cues(turns, end):
    cues = (
        "1\n00:00:01,000 --> 00:00:02,000\nANN: <i>We row</i>\n\n"
        "2\n00:00:02,100 --> 00:00:03,000\n{\\an8}at dawn. [gulls]\n\n"
        "3\n00:01:05,000 --> 00:01:06,000\nBO: In 1984?\n"
    )
    assert turns("a.srt", cues.replace("\n", end)) == [
        ("We row at dawn.", "ANN", "00:00:01", "0"),
        ("In 1984?", "BO", "00:01:05", "1"),
    ]


def test_vtt_gives_voices_and_no_notes(turns):
    cues = (
        "WEBVTT\n\nNOTE by a tool\n\nintro\n00:01.000 --> 00:02.000 align:start\n"
        "<v Ann Lee>Salt &amp; rope.</v>\n\nnext\n00:03.000 --> 00:04.000\n<v Bo>Aye.\n"
    )
    assert [turn[:2] for turn in turns("a.vtt", cues)] == [
        ("Salt & rope.", "Ann Lee"),
        ("Aye.", "Bo"),
    ]


def test_rolling_captions_count_once(shown):
    cues = (
        "WEBVTT\n\n00:01.000 --> 00:02.000\nwe<00:01.500><c> row</c>\n\n"
        "00:02.000 --> 00:03.000\nwe row\nat<00:02.500><c> dawn</c>\n"
    )
    assert shown("a.vtt", cues) == "we row at dawn"


@LINE_ENDS
@pytest.mark.parametrize(
    "stamp, time",
    [
        ("25/12/2023, 21:05 - ", "25/12/2023 21:05"),
        ("12/25/23, 9:05\u202fPM - ", "12/25/23 21:05"),
        ("[25.12.23, 21:05:33] ", "25.12.23 21:05"),
        ("2023/12/25 下午9:05 - ", "2023/12/25 21:05"),
        ("25/12/2023,\xa021:05\xa0-\xa0", "25/12/2023 21:05"),
    ],
)
def test_whatsapp(turns, stamp, time, end):
    said = ["Ann added Bo", "Ann: note: oars\nand rope", "Bo: <Media omitted>", "+44 7700 900: aye"]
    chat = "".join(f"{stamp}{line}\n" for line in said).replace("\n", end)
    assert turns("_chat.txt", chat) == [
        ("note: oars\nand rope", "Ann", time),
        ("aye", "+44 7700 900", time),
    ]


def test_telegram_as_json_and_as_a_page(turns):
    said = {"type": "message", "date": "2023-12-25T21:05:00", "from": "Ann"}
    messages = [
        {"type": "service", "date": "2023-12-25T21:00:00", "text": ""},
        said | {"text": ["we ", {"type": "bold", "text": "row"}]},
        said | {"text": "at dawn"},
    ]
    message = (
        '<div class="message default clearfix"><div class="body"><div class="date" '
        'title="25.12.2023 21:05:00 UTC+01:00">21:05</div>{}<div class="text">{}</div></div></div>'
    ).format
    page = message('<div class="from_name">Ann</div>', "we <b>row</b>") + message("", "at dawn")
    expected = [(text, "Ann", "2023-12-25 21:05:00") for text in ("we row", "at dawn")]
    assert turns("result.json", json.dumps({"messages": messages})) == expected
    assert turns("messages.html", page) == expected


def test_messenger_is_decoded_and_put_in_order(turns):
    def message(time, text):
        sender, content = (x.encode().decode("latin-1") for x in ("Zoë", text))
        return {"sender_name": sender, "timestamp_ms": time, "content": content}

    messages = [message(2000, "на заре"), message(1500, "Zoë sent an attachment.")]
    messages += [message(1000, "à l’aube"), message("unknown", "aye")]
    assert turns("message_1.json", json.dumps({"messages": messages})) == [
        ("aye", "Zoë", ""),
        ("à l’aube", "Zoë", "1970-01-01 00:00:01"),
        ("на заре", "Zoë", "1970-01-01 00:00:02"),
    ]


def letter(text, **options):
    message = EmailMessage()
    message["From"], message["Subject"] = "Zoë <zoe@example.org>", "Été"
    message["Date"] = "Mon, 25 Dec 2023 21:05:00 +0100"
    message.set_content(text, **options)
    return message


@LINE_ENDS
@pytest.mark.parametrize("padding", ["", "  "])
@pytest.mark.parametrize("cte", ["quoted-printable", "base64"])
def test_mail_gives_what_the_sender_wrote(turns, cte, padding, end):
    own = "Déjeuner " * 12 + "demain"
    message = letter(f"{own}\n\nOn 24 Dec 2023, Bo wrote:\n> quoted\n\n-- \nsignature", cte=cte)
    data = message.as_string().replace("\n", padding + end).replace(end + padding + end, 2 * end)
    assert turns("a.eml", data)[0][:3] == (own, "Zoë", "2023-12-25 21:05:00")


@pytest.mark.parametrize("name", ["all.mbox", "Inbox"])
def test_a_mailbox_without_its_attachments(turns, name):
    first, second = letter("we row\nFrom here on"), letter("<p>at <b>dawn</b>", subtype="html")
    first.add_attachment("attached", filename="a.txt")
    box = "".join(f"From zoe Mon Dec 25 21:05:00 2023\n{m.as_string()}\n" for m in (first, second))
    assert [(t[0], t[-1]) for t in turns(name, box)] == [
        ("we row\nFrom here on", "Été"),
        ("at dawn", "Été"),
    ]


@pytest.mark.parametrize("name", ["a.srt", "a.eml", "a.rtf"])
def test_prose_under_another_name_is_refused(read, name):
    with pytest.raises(InputError, match=r"rename it to \.txt"):
        read(name, "we row at dawn")


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize("encoding", ["latin-1", "utf-8"])
def test_a_short_message_is_decoded_like_the_rest_of_its_chat(shown, encoding, form):
    said = [text.encode().decode(encoding) for text in ("của", "tôi đã đến rồi 😀")]
    said = [unicodedata.normalize(form, text) for text in said]
    messages = [{"sender_name": "An", "timestamp_ms": 1, "content": text} for text in said]
    assert shown("a.json", json.dumps({"messages": messages})) == "của tôi đã đến rồi 😀"


def test_a_raw_no_break_space_among_doubly_encoded_words(shown):
    text = "\xa0".join(word.encode().decode("latin-1") for word in ("voilà", "été", "да"))
    messages = [{"sender_name": "An", "timestamp_ms": 1, "content": text}]
    assert shown("a.json", json.dumps({"messages": messages})) == "voilà été да"


def test_whatsapp_tells_notices_from_what_people_write(read):
    said = ["Ann: <hello>", "Bo: example.org (my site)", "Ann: <Medien ausgeschlossen>"]
    said += ['Ann changed the subject from "Oars" to "Plan: B"', "Bo: IMG-1.jpg (file attached)"]
    said += ["Ann: <Tanpa lampiran>", "Bo: <Tanpa lampiran>"]
    content = read("a.txt", "".join(f"1/13/21, 10:00 - {line}\n" for line in said))
    assert [d.text for d in content.documents] == ["<hello>", "example.org (my site)"]
    assert "notices or attachments: 5 of 7" in content.how


@pytest.mark.parametrize("name, start", [("a.vtt", "WEBVTT\n\n"), ("a.srt", "")])
@pytest.mark.parametrize("numbers", [("1\n", "2\n"), ("", "")])
def test_numbers_and_times_in_a_cue_are_text(shown, name, start, numbers):
    cues = "{}00:00:01.000 --> 00:00:02.000\nFrom 0:01:00.0 to 0:02:00.0 in\n1984\n\n"
    cues += "{}00:00:03.000 --> 00:00:04.000\nor\n42\n"
    assert shown(name, start + cues.format(*numbers)) == "From 0:01:00.0 to 0:02:00.0 in 1984 or 42"


def test_a_sentence_with_a_colon_names_no_speaker(turns):
    said = ["Lee, Ann | Crew: Hello.", "Bo's iPhone (2): Hi.", "So the plan is this: we row."]
    cues = "".join(f"00:0{n}.000 --> 00:0{n}.500\n{line}\n\n" for n, line in enumerate(said))
    assert [turn[:2] for turn in turns("a.vtt", f"WEBVTT\n\n{cues}")] == [
        ("Hello.", "Lee, Ann | Crew"),
        ("Hi.", "Bo's iPhone (2)"),
        (said[2], ""),
    ]


def test_zoom_chat_without_reactions_and_quotations(read):
    said = ["who rows to the pier today", 'Reacted to "who rows to the pier..." with 👍']
    said += [
        'Replying to "who rows to the pier..."\n\t\n\twe do',
        'Antwort auf "who rows to th..."\n\tich',
    ]
    content = read(
        "a.txt", "".join(f"2024-05-01 10:00:00 From Ann To Everyone:\n\t{x}\n" for x in said)
    )
    assert [d.text for d in content.documents] == [said[0], "we do", "ich"]
    assert content.documents[0].metadata == {"sender": "Ann", "time": "2024-05-01 10:00:00"}
    assert "reactions: 1 of 4. Left out: quotations of earlier messages (13 words)." in content.how


@pytest.mark.parametrize("time", [1_700_000_000, 1_700_000_000_000])
def test_messenger_times_in_seconds_or_milliseconds(turns, time):
    messages = [{"senderName": "An", "timestamp": time, "text": "aye"}]
    assert turns("a.json", json.dumps({"messages": messages})) == [
        ("aye", "An", "2023-11-14 22:13:20")
    ]
