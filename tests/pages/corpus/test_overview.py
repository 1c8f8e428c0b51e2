import io
import json
from itertools import chain

import pytest

from engine.errors import Stopped
from engine.progress import SILENT
from tests.themed_prose import SUBJECTS, corpus_of, posts, sentence
from ui.frame import findings
from ui.frame.view import View
from ui.runtime import import_jobs
from ui.runtime.server_state import LOCAL_VISITOR, library

DAYS = "to-day", "today"


def table_of(texts):
    rows = [f"0{n % 9 + 1}/03/2020,{'ab'[n % 3 > 0]},{text}" for n, text in enumerate(texts)]
    content = io.BytesIO("\n".join(["date,shop,text", *rows]).encode())
    return import_jobs.import_uploads(
        [("posts.csv", content)], "posts", None, LOCAL_VISITOR, SILENT
    )


def stored(texts):
    return library().add(corpus_of(texts), "stored", LOCAL_VISITOR).id


def shown(app, kind):
    return [item for item in app.session_state.page_record.shown.values() if isinstance(item, kind)]


def said(app):
    return "\n".join(sentence.markdown for sentence in shown(app, findings.Sentence))


def table(app, name):
    return next(item.rows for item in shown(app, findings.Table) if item.name == name)


def in_view(app):
    value = app.query_params["corpus"]
    return value if isinstance(value, str) else value[0]


@pytest.fixture(scope="module")
def shop():
    return table_of(posts())


def test_the_page_opens_on_key_words_themes_and_columns(open_page, shop):
    app = open_page("corpus", corpus=shop)
    assert "**Key words** `" in said(app)
    assert "No problems were found" in said(app)
    themes = table(app, "themes")
    assert sorted(sorted(words.split()) for words in themes["words"]) == sorted(
        map(sorted, SUBJECTS)
    )
    columns = table(app, "columns").set_index("column")
    assert columns["kind"].to_dict() == {"date": "date", "shop": "category"}
    assert columns.loc["shop", "spread"] == "b 67%, a 33%"


def test_key_words_do_not_wait_for_vectors(open_page, shop, monkeypatch):
    def never(_view):
        raise Stopped

    monkeypatch.setattr(View, "vectors", never)
    assert "**Key words** `" in said(open_page("corpus", corpus=shop))


@pytest.mark.parametrize(("dots", "traces"), [("theme", 3), ("shop", 2), ("date", 5), ("gone", 3)])
def test_the_map_is_coloured_by_a_column(open_page, shop, dots, traces):
    [chart] = shown(open_page("corpus", corpus=shop, dots=dots), findings.Chart)
    assert len(chart.figure.data) == traces
    assert sorted(chain(*(trace.customdata for trace in chart.figure.data))) == list(range(45))


def test_a_dot_is_read_and_stale_links_show_the_list(open_page, shop):
    assert posts()[7][:-1] in said(open_page("corpus", corpus=shop, dot=7))
    stale = open_page("corpus", corpus=shop, dot=999, about="x", themes=99, odd="drop_empty")
    assert len(table(stale, "themes")) == 3


def test_a_name_stays_with_its_theme_through_another_number_and_a_remedy(open_page):
    source = table_of([*posts(), *posts(45)[1:40:3]])
    words = table(open_page("corpus", corpus=source), "themes")["words"]
    sea = next(n for n in words.index if "boat" in words[n])
    open_page("corpus", corpus=source, about=sea + 1).main.text_input[0].set_value("Sea").run()
    app = open_page("corpus", corpus=source, themes=4)
    for themes in (
        table(app, "themes"),
        table(app.button("fix drop_copies row").click().run(), "themes"),
    ):
        [named] = themes["words"][themes["theme"] == "Sea"]
        assert named.split()[0] in SUBJECTS[0]
    assert import_jobs.origin_of(in_view(app)).reading.drop_copies


def test_without_the_files_a_remedy_works_or_says_why_not(open_page):
    app = open_page("corpus", corpus=stored([*posts(), posts()[0], "the cafÃ© is shut"]))
    mend = app.button("fix mend_garbled row")
    assert mend.disabled
    assert "original files" in mend.help
    app.button("fix drop_copies row").click().run()
    assert library().source(in_view(app)).title == "stored (no duplicates)"
    assert len(library().load(in_view(app)).document_names) == 46


def test_all_remedies_make_one_new_corpus(open_page):
    source = table_of([*posts(), posts()[0], "the caf\ufffd is shut"])
    app = open_page("corpus", corpus=source)
    assert "1 garbled word: caf\ufffd → ∅" in said(app)
    next(button for button in app.button if button.label == "Fix all").click().run()
    assert library().source(in_view(app)).title == "posts (no duplicates, characters fixed)"
    assert "No problems were found" in said(app)


def test_a_fix_says_what_changed_and_can_be_taken_back(open_page):
    source = table_of([*posts(), posts()[0], *(f"{w} {n}" for n in "ab" for w in DAYS)])
    app = open_page("corpus", corpus=source)
    assert r"2 spelling variants: to\-day → today" in said(app)
    next(button for button in app.button if button.label == "Fix all").click().run()
    # One post of 16 tokens goes, and so do two of 2 that the merged spelling makes duplicates.
    assert "After the fix: documents 50 → 47; tokens 746 → 724." in said(app)
    app = open_page("corpus", corpus=in_view(app), show="reading")
    next(box for box in app.multiselect if box.label == "Merge spellings").set_value([])
    next(button for button in app.button if button.label == "Read again").click().run()
    assert library().load(in_view(app)).frequency("day") == 2


def test_a_book_stored_with_its_licence_keeps_it_until_it_is_fixed(open_page, tmp_path):
    book = "*** START OF THE PROJECT GUTENBERG EBOOK TIDES ***\n" + "\n".join(posts())
    (tmp_path / "0").write_text(book)
    details = {"title": "tides", "reading": {}, "report": {}, "names": ["a.txt"], "sample": ""}
    source = library().add(corpus_of([book]), "tides", LOCAL_VISITOR, details, tmp_path).id
    assert not import_jobs.origin_of(source).reading.drop_gutenberg
    app = open_page("corpus", corpus=source).button("fix drop_gutenberg row").click().run()
    assert "After the fix: documents still 1; tokens 727 → 720." in said(app)
    assert library().load(source).frequency("gutenberg") == 1


def test_names_do_not_crowd_out_the_subject(open_page, upload):
    names = [f"Zor{letter}an" for letter in "bcdfghjklmnp"]
    text = "".join(f"It was {name} and {name} at the {name} house.\n" for name in names) * 5
    shown = said(open_page("corpus", corpus=upload(text + "It is in the lighthouse.\n" * 4)))
    assert "**Key words** `house`, `lighthouse`" in shown
    assert "**Names** `Zorban`" in shown


def test_a_long_text_is_summarised_without_training(open_page, upload, monkeypatch):
    monkeypatch.delattr(View, "vectors")
    lines = [sentence(subject, n) for subject in (0, 1, 1) for n in range(subject, 600, 10)]
    app = open_page("corpus", corpus=upload("\n".join(lines)))
    largest = table(app, "themes").iloc[0]
    assert largest["words"].split()[0] in SUBJECTS[1]
    summary = (
        f"**2 themes**. The largest is “{largest['theme']}”, with {largest['share']:.0%} of the"
    )
    assert summary in said(app).replace("\\", "")


def test_a_stored_name_that_fits_no_theme_is_still_shown(open_page):
    source = table_of(posts(48))
    library().put_note(LOCAL_VISITOR, source, "theme", "old", {"name": "Talk", "words": ["yes"]})
    assert r"fit none of these: Talk \(yes\)" in said(open_page("corpus", corpus=source))


def test_vectors_without_text_say_what_is_missing(open_page):
    assert "needs the text itself" in open_page("corpus", corpus="wikipedia").info[0].value


def test_one_short_document_says_what_cannot_apply(open_page, upload):
    app = open_page("corpus", corpus=upload("The lighthouse stands on the coast."))
    assert "`lighthouse`" in said(app)
    assert "No phrase" in said(app)
    assert "No metadata" in said(app)
    assert "too short" in said(app)
    assert not app.warning


def test_an_unknown_language_says_so(open_page, upload):
    assert "no general text" in said(open_page("corpus", corpus=upload("zzyx qwrt zzyx vvkk " * 9)))


def test_the_frequency_table_has_n_grams_and_dispersion(open_page):
    source = stored(["to be or not to be", "to go"])
    rows = table(open_page("corpus", corpus=source, show="words", grams=2), "words")
    assert rows[["word", "count", "DP"]].to_numpy().tolist() == [["to be", 2, 0.25]]


def test_files_from_the_command_line_open_on_their_overview(open_page, upload, monkeypatch):
    monkeypatch.setenv("GLOVELAB_OPEN", upload("The lighthouse stands on the coast."))
    assert "**Key words** `lighthouse`" in said(open_page("start"))
    assert open_page("start", corpus="royals").title[0].value == "GloVe Lab"


def test_a_selection_of_themes_that_another_method_found_is_refused(open_page, upload):
    source = upload("\n".join(sentence(s, n) for s in (0, 1, 1) for n in range(s, 600, 10)))
    condition = {"column": "theme", "values": ["sea"], "themes": ["money", "sea"]}
    assert "**1,056** tokens" in said(
        open_page("corpus", corpus=source, where=json.dumps([condition]))
    )
    old = open_page("corpus", corpus=source, where=json.dumps([condition | {"model": "glove"}]))
    assert "themes have changed" in old.warning[0].value
