import pytest

from engine.errors import InputError

TEI = (
    '<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><publicationStmt><p>free</p>'
    "</publicationStmt></fileDesc></teiHeader><text><body>{}</body></text></TEI>"
).format


def test_tei_gives_the_corrected_text_and_its_chapters(read):
    (document,) = read(
        "a.xml",
        TEI(
            "<div><head>One</head><p>the <choice><sic>baot</sic><corr>boat</corr></choice>"
            '<note>so</note> <del>sank</del> re<lb break="no"/>turns</p></div>'
            "<div><head>Two</head><lg><l>a line</l><l>an<hi>other</hi></l></lg></div>"
        ),
    ).documents
    assert document.text.split() == ["One", "the", "boat", "returns", "Two", "a", "line", "another"]
    assert document.headings == ("One", "Two")


def test_a_play_has_speakers(turns):
    play = '<sp who="#ann"><speaker>A.</speaker><p>Row!</p></sp>'
    play += "<sp><speaker>Bo.</speaker><l>Aye</l></sp>"
    assert turns("a.tei", TEI(play)) == [("Row!", "ann"), ("Aye", "Bo")]


@pytest.mark.parametrize(
    "feed",
    [
        "<rss><channel><title>News</title><item><title>Thaw</title><author>Ann</author>"
        "<pubDate>Mon, 25 Dec 2023 21:05:00 GMT</pubDate>"
        "<description><![CDATA[<p>ice &amp; rain</p>]]></description></item></channel></rss>",
        '<feed xmlns="http://www.w3.org/2005/Atom"><entry><title>Thaw</title>'
        "<author><name>Ann</name></author><updated>2023-12-25 21:05:00</updated>"
        '<content type="html">&lt;p&gt;ice &amp;amp; rain</content></entry></feed>',
    ],
    ids=["rss", "atom"],
)
def test_feeds(turns, feed):
    assert turns("a.xml", feed) == [("Thaw\n\nice & rain", "Thaw", "Ann", "2023-12-25 21:05:00")]


def test_like_elements_are_records(turns):
    posts = '<all><post by="Ann"><body>we row</body></post>'
    posts += '<post by="Bo"><body>at dawn</body></post></all>'
    assert turns("a.xml", posts) == [("we row", "Ann"), ("at dawn", "Bo")]


def test_other_xml_is_running_text(shown):
    assert shown("a.xml", "<doc><h>Thaw</h><p>ri<b>ver</b>&nbsp;ice</p></doc>") == "Thaw river ice"


def test_xml_loads_no_other_file(read, file):
    other = file("other.txt", "elsewhere").as_uri()
    with pytest.raises(InputError, match="not well-formed"):
        read("a.xml", f'<!DOCTYPE a [<!ENTITY x SYSTEM "{other}">]><a>see &x;</a>')


def test_a_treebank_gives_the_written_forms(read):
    rows = ["1 bord _", "2-3 du _", "2 de _", "3 le _", "3.1 est _", "4 lac SpaceAfter=No", "5 . _"]
    rows = "\n".join("\t".join([n, form, *"_" * 7, misc]) for n, form, misc in map(str.split, rows))
    content = read(
        "a.conllu", f"# newdoc id = x\n{rows}\n\n# newdoc id = y\n# text = Oui\n{rows}\n"
    )
    assert [(d.name, d.text) for d in content.documents] == [
        ("a.conllu, x", "bord du lac."),
        ("a.conllu, y", "Oui"),
    ]


def test_records_may_be_all_attributes(turns):
    rows = '<row Id="1" Body="&lt;p&gt;boats go out&lt;/p&gt;"/><row Id="2" Body="they come home"/>'
    expected = [("boats go out", "1"), ("they come home", "2")]
    assert turns("a.xml", f"<dump><about/><posts>{rows}</posts></dump>") == expected
