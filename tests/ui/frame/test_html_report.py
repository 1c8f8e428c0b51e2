import json
from html.parser import HTMLParser

from hypothesis import example, given
from hypothesis import strategies as st

from ui.frame import escaping
from ui.frame.report.html_report import report_html
from ui.frame.report.section_snapshot import Finding, from_json


def tags_of(html):
    tags, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, [*dict(attributes)]))
    parser.feed(html)
    return tags


def finding_about(word):
    blocks = [
        {"markdown": f"About {escaping.md(word)}."},
        {"title": word, "columns": [word], "rows": [[word]], "size": [1, 1]},
    ]
    return Finding(word, word, word, blocks, word, [word], word)


@given(st.text("<>/\"'&;=$*_`[]()!:abx ", min_size=1))
@example("<img src=x onerror=alert(1)>")
@example("![a](http://localhost/a)")
@example("</title></pre>")
def test_a_users_words_make_no_markup(word):
    assert tags_of(report_html([finding_about(word)])) == tags_of(report_html([finding_about("a")]))


def test_a_cut_table_says_so():
    table = {"title": "lines", "columns": ["word"], "rows": [["a"], ["b"]], "size": [1200, 1]}
    finding = Finding("", "", "", [table], "", [], "")
    assert "Lines: the first 2 of 1,200 rows" in report_html([finding])


def test_a_pin_comes_back_whole_and_anything_else_is_no_finding():
    finding = finding_about("bank")
    assert from_json(json.loads(json.dumps(finding.to_json()))) == finding
    assert from_json(finding.to_json() | {"blocks": 3}) is None
