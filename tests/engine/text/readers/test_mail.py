from email.message import EmailMessage

import pytest

from engine.errors import InputError


def mail(body, headers=""):
    return f"From ann Mon Jan  6 10:00:00 2020\nFrom: Ann <a@example.org>\n{headers}\n{body}\n\n"


def texts(content):
    return [document.text for document in content.documents]


@pytest.mark.parametrize(
    "header",
    [
        "Content-Disposition: inline; filename*",
        "Content-Type: text/plain; charset=undefined",
        "Content-Type: text/plain; charset=hex",
        "Content-Type: multipart/mixed",
        "Date: Mon, 6 Jan 99999999999999999999 10:00:00",
        "Subject: =?utf-8?b?a?= =?none?q?=FF?=",
    ],
)
def test_a_malformed_header_costs_no_text(read, header):
    box = mail("we row") + mail("at dawn", f"{header}\n") + mail("and back")
    assert texts(read("a.mbox", box)) == ["we row", "at dawn", "and back"]


def test_a_message_that_cannot_be_parsed_is_named(read):
    nested = "".join(
        f"Content-Type: multipart/mixed; boundary=b{n}x\n\n--b{n}x\n" for n in range(999)
    )
    content = read("a.mbox", mail("we row") + mail("lost", nested))
    assert texts(content) == ["we row"]
    assert content.problem == "Message 2: Its headers or parts are malformed, so it was skipped."
    with pytest.raises(InputError, match="malformed"):
        read("a.mbox", mail("lost", nested))


def test_a_line_of_the_body_is_no_envelope(read):
    body = "we row\nFrom the pier\nNote: at dawn"
    assert texts(read("a.mbox", mail(body))) == [body]


def test_text_around_a_picture_is_read(read):
    message = EmailMessage()
    message.set_content("we row")
    message.add_alternative("<p>we row", subtype="html")
    message.add_attachment(b"x", "image", "png", disposition="inline")
    message.add_attachment("at dawn", disposition="inline")
    content = read("a.eml", message.as_bytes())
    assert texts(content) == ["we row\n\nat dawn"]
    assert content.how.endswith("Left out: attachments and pictures (1).")


@pytest.mark.parametrize(
    "headers",
    [
        "From: Bo <b@example.org>\nDate: Monday, 6 January 2020 at 09:00\nTo: Ann\nSubject: oars",
        "-----Ursprüngliche Nachricht-----\nVon: Bo\nGesendet: 06.01.2020 09:00\nBetreff: Ruder",
        "________________________________\nDe\xa0: Bo\nEnvoyé\xa0: lundi 6 janvier 2020 09:00",
        "*From:* Bo\n*Sent:* Monday 09:00\n*To:* Ann; Cy;\nDi\n*Subject:* oars",
        "Date: Mon, 6 Jan 2020\nSubject: oars\nFrom: b@example.org",
        "发件人：Bo\n发送时间：2020年1月6日 9:00",
        "----- Original Message -----",
    ],
)
def test_the_old_message_is_not_the_reply(read, headers):
    above = mail(f"we row\n\n{headers}\n\nwho rows today")
    below = mail(f"{headers}\n\n> who rows today\n\nat dawn")
    assert texts(read("a.mbox", above + below)) == ["we row", "at dawn"]


def test_a_reply_below_an_unmarked_quotation(read):
    reply = mail("-----Original Message-----\nFrom: Bo\nSent: Monday\n\nwho rows\ntoday\n\nat dawn")
    assert texts(read("a.mbox", reply + mail("who rows today"))) == ["at dawn", "who rows today"]
    alone = read("a.mbox", reply)
    assert texts(alone) == ["who rows\ntoday\n\nat dawn"]
    assert "may include quoted text" in alone.how


def test_a_travel_plan_is_no_quotation(read):
    plan = "My trip\n\nFrom: Oslo\nTo: Kiel\nDate: 6 May\n\nBring oars."
    assert texts(read("a.mbox", mail(plan))) == [plan]


def test_replies_between_html_quotations_are_kept(read):
    page = (
        '<div class="gmail_quote">On 6 Jan 2020, Bo wrote:<blockquote>who rows</blockquote>we row'
        '<blockquote>when</blockquote>at dawn</div><div class="gmail_signature">Ann Lee</div>'
    )
    content = read("a.mbox", mail(page, "Content-Type: text/html\n"))
    assert texts(content)[0].split() == ["we", "row", "at", "dawn"]
    assert "signatures (2 words), quoted or forwarded mail (9 words)" in content.how


@pytest.mark.parametrize(
    "declared, used, text",
    [
        ("iso-8859-1", "cp1252", "“œuvre”"),
        ("gb2312", "gbk", "朱镕基"),
        ("ks_c_5601-1987", "cp949", "똠방"),
        ("shift_jis", "cp932", "①髙"),
    ],
)
def test_a_charset_is_read_as_its_superset(read, declared, used, text):
    quoted = "".join(f"={byte:02X}" for byte in text.encode(used))
    data = f"Subject: =?{declared}?q?{quoted}?=\n"
    data += f"Content-Type: text/plain; charset={declared}\n\n{text}"
    (document,) = read("a.eml", data.encode(used)).documents
    assert (document.text, document.metadata["subject"]) == (text, text)
