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


@pytest.mark.parametrize(
    "written, meant",
    [
        ("er hat es ge-<lb/>sehen und", "er hat es gesehen und"),
        ("er hat es ge-\n  <pb/><fw>12</fw><lb/>\nsehen", "er hat es gesehen"),
        ("ge¬<lb/>sehen und ge⸗<lb/>hört", "gesehen und gehört"),
        ("it is a well-<lb/>known<lb/>fact", "it is a well-known fact"),
        ("Ein-<lb/>und Ausgang", "Ein- und Ausgang"),
        ("a <app><rdgGrp><rdg>ship</rdg><lem>boat</lem></rdgGrp></app>", "a boat"),
        ("a <app><note>so</note><rdg>boat</rdg><rdg>ship</rdg></app>", "a boat"),
        ("a <lem>boat</lem><rdg>ship</rdg>", "a boat"),
        ('a boat<app from="#a"><lem>boat</lem><rdg>ship</rdg></app>', "a boat"),
        ('<s xml:id="a">a</s> <s xml:id="a">boat</s>', "a boat"),
    ],
)
def test_tei_gives_whole_words_and_one_reading(shown, written, meant):
    assert shown("a.xml", TEI(f"<p>{written}</p>")) == meant


def test_a_part_of_an_edition_is_read_as_tei(shown):
    assert shown("a.xml", "<div>a <app><lem>boat</lem><rdg>ship</rdg></app></div>") == "a boat"


def test_a_dtd_is_not_loaded(shown, file):
    dtd = file("a.dtd", "<broken").as_uri()
    assert shown("a.xml", f'<!DOCTYPE a SYSTEM "{dtd}"><a>we row</a>') == "we row"


@pytest.mark.parametrize(
    "xml, report",
    [
        (
            TEI("<p><app><lem>a</lem><rdg>the old</rdg></app> boat<note>as in print</note></p>"),
            "variant readings (2 words), notes and descriptions (3 words), the header (1 word).",
        ),
        (
            "<all><about>my posts</about>"
            + '<post n="1"><body>we row to the pier and back at dawn</body></post>' * 3
            + "</all>",
            "text outside the records (2 words).",
        ),
    ],
    ids=["tei", "records"],
)
def test_the_report_counts_what_is_left_out(read, xml, report):
    assert read("a.xml", xml).how.endswith(f"Left out: {report}")
