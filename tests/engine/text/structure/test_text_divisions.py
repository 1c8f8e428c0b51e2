from dataclasses import replace

import numpy as np
import pytest

from engine.errors import InputError
from engine.text.chapters.headings import find_headings
from engine.text.corpus import build_corpus
from engine.text.corpus_loader import Reading, make_corpus
from engine.text.document import Document
from engine.text.readers.documents import marked_text
from engine.text.segmentation import BOUNDARIES
from engine.text.structure import chapters, passages, slices
from engine.text.structure.text_divisions import chapter_patterns

BODY = "They sat by the fire and talked of the harvest. The café was shut.\n\n" * 12
PREFACE = "A few words on how this book came to be written, and for whom.\n\n" * 12


def book(titles, front=""):
    return front + "".join(f"{t}\n\n{'Storm. ' * n}{BODY}" for n, t in enumerate(titles))


def storms(text, headings=(), stored=False, **options):
    """Each chapter's title, after a check that chapter n holds its n storms."""
    corpus = build_corpus([Document("book", text, headings=tuple(headings))], **options)
    column = chapters(replace(corpus, headings=None) if stored else corpus)
    if column is None:
        return None
    hits = np.bincount(column.at(corpus.positions("storm")), minlength=len(column.labels))
    assert list(hits) == list(range(len(column.labels)))
    return list(column.labels)


@pytest.mark.parametrize(
    "titles",
    [
        ["CHAPTER I", "CHAPTER II", "CHAPTER III"],
        ["Chapter 1: Rain", "Chapter 2: The Mill", "Chapter 3: Home"],
        ["Chapter One", "Chapter Two", "Chapter Twenty-One"],
        ["Erstes Kapitel", "Zweites Kapitel", "Drittes Kapitel"],
        ["1. Kapitel", "2. Kapitel", "3. Kapitel"],
        ["CHAPITRE PREMIER", "CHAPITRE II", "CHAPITRE III"],
        ["Capítulo primero. Que trata de la vida", "Capítulo II. De la salida", "Capítulo III"],
        ["Глава 1", "Глава 2", "Глава 3"],
        ["第一章 雨", "第二章 山", "第三章 家"],
        ["STAVE I", "STAVE II", "STAVE III"],
        ["I", "II", "III"],
        ["OBSERVER No. 1", "OBSERVER. No. 2", "OBSERVER No. 3: Rain"],
        ["Sonnet XI", "Sonnet XII", "Sonnet XIII"],
    ],
)
@pytest.mark.parametrize("gap", [None, "\n", "\n\n"])
def test_chapters_with_and_without_a_table_of_contents(titles, gap):
    front = "" if gap is None else f"Contents\n\n{gap.join(titles)}\n\n{PREFACE}"
    assert storms(book(titles, front)) == titles


@pytest.mark.parametrize("boundary", BOUNDARIES)
@pytest.mark.parametrize("stored", [False, True])
def test_the_boundary_changes_no_chapter_and_chapters_change_no_count(boundary, stored):
    titles = ["Chapter 1", "Chapter 2", "Chapter 3"]
    text = book(titles, "Chapter 1\nChapter 2\nChapter 3\n\n" + PREFACE).replace("\n", "\r\n")
    assert storms(text, stored=stored, boundary=boundary) == titles
    cut, whole = (
        build_corpus([Document("a", text.replace("Chapter", word))], boundary=boundary)
        for word in ("Chapter", "chaptor")
    )
    assert cut.headings and not whole.headings
    assert list(cut.segment_bounds) == list(whole.segment_bounds)


def test_headings_are_found_where_the_reading_joins_all_lines():
    titles = ["Chapter 1", "Chapter 2", "Chapter 3"]
    assert storms(book(titles).replace("\n\n", "\n"), boundary="paragraph") == titles


def test_marked_headings_with_their_table_of_contents():
    titles = ["Rain", "The mill", "Home"]
    assert storms(book(titles, "\n\n".join(titles) + "\n\n" + PREFACE), titles) == titles


def test_contents_that_describe_each_chapter_or_stand_last():
    titles = ["CHAPTER I", "CHAPTER II", "CHAPTER III"]
    contents = "".join(f"{title}\n\nIn which they talk\n\n" for title in titles)
    assert storms(book(titles, contents + PREFACE)) == titles
    assert storms(book(titles) + contents) == titles


def test_a_sentence_about_a_chapter_is_no_heading():
    text = f"{BODY}Chapter 2 explains the storm.\n\n{BODY}Chapter 3, on rain, is short.\n\n{BODY}"
    assert storms(text) is None
    assert storms(f"Storm\n\n{BODY}" + f"Next chapter\n\n{BODY}" * 3) is None


@pytest.mark.parametrize("marked", [False, True])
def test_a_few_unnumbered_lines_give_way_to_chapters_numbered_throughout(marked):
    titles = [
        f"{ten}{n}"
        for ten in ("", "X")
        for n in ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X"]
    ]
    lines = ["Spring", "Autumn"] if marked else ["To the chapter", "Now the chapter"]
    text = book(titles)
    for title, line in zip(["II", "XII"], lines, strict=True):
        text = text.replace(f"\n{title}\n\n", f"\n{title}\n\n{BODY}{line}\n\n")
    assert storms(text, lines if marked else ()) == titles


def test_sections_numbered_within_each_chapter_are_not_the_chapters():
    sections = "".join(f"{n}\n\n{BODY}" for n in ["I", "II", "III", "IV", "V", "VI", "VII", "VIII"])
    text = f"Chapter One\n\n{sections}Chapter Two\n\nStorm.\n\n{sections}"
    assert storms(text) == ["Chapter One", "Chapter Two"]


def test_a_title_page_of_several_top_headings_does_not_hide_the_chapters():
    titles = ["Rain", "The mill", "Home"]
    heading = marked_text.heading
    front = heading("Tides", 1) + "A novel" + heading("By", 1) + heading("A Sailor", 1) + "1899"
    text = front + "".join(heading(title, 2) + BODY for title in titles)
    assert list(marked_text.assembled("book", text).headings) == titles


@pytest.mark.parametrize(("front", "is_chapter"), [("Tides", False), ("Day 1", True)])
def test_a_short_unnumbered_section_at_the_front_is_a_title_page(front, is_chapter):
    titles = ["Rain", "The mill", "Home", "Snow", "The road"]
    text = f"{front}\n\nStorm.\n\n" + "".join(f"{title}\n\nStorm. {BODY * 5}" for title in titles)
    found = [title for _, title in find_headings(text, [front, *titles])]
    assert found == ([front, *titles] if is_chapter else titles)


def test_volumes_may_count_again_and_the_licence_is_in_no_chapter():
    end = "*** END OF THE PROJECT GUTENBERG EBOOK ***\n\nLicence"
    text = book(["Chapter 1", "Chapter 2"] * 2) + end
    assert storms(text) == ["Chapter 1", "Chapter 2", "Chapter 1 (2)", "Chapter 2 (2)"]
    assert chapters(build_corpus([Document("a", text)])).codes[-1] == -1


def test_chapters_stay_in_place_when_words_are_left_out():
    corpus = build_corpus([Document("a", book(["Chapter 1", "Chapter 2"]))])
    fewer = corpus.filtered(corpus.tokens != corpus.words.row("the"))
    assert list(chapters(fewer).tokens) == list(chapters(corpus).tokens - 36)


def essays(heading):
    notes = ["1. See above.\n\n2. The same.\n\n3. Ibid.\n\n", "1. Ibid.\n\n", "1. Ibid.\n\n"]
    return "".join(f"{heading.format(n)}\n\n{BODY * 6}{notes[n % 3]}" for n in range(1, 9))


@pytest.mark.parametrize(
    "heading, count", [("Essay No. {}", 8), ("On rain", 0), ("Figure {}", 0), ("Room {}0", 0)]
)
def test_only_numbers_in_sequence_head_chapters_and_footnotes_never(heading, count):
    column = chapters(build_corpus([Document("a", essays(heading))]))
    assert (len(column.labels) if column else 0) == count


def test_another_pattern_or_none_can_be_chosen():
    documents = [Document("a", "Chapter 1\n\n" + essays("Figure {}") + "Chapter 2\n\n" + BODY)]

    def read(pattern):
        return make_corpus(documents, Reading(chapters=pattern))

    assert chapters(read(None)).labels == ["Chapter 1", "Chapter 2"]
    assert {"chapter", "figure"} == set(chapter_patterns(read(None)))
    assert chapters(read("FIGURE")).labels == [f"Figure {n}" for n in range(1, 9)]
    assert chapters(read("")) is None
    assert read("figure").digest == read("").digest == read(None).digest
    with pytest.raises(InputError, match=r"“verse”.*“figure”"):
        read("verse")


def test_slices_are_equal_and_never_empty():
    corpus = build_corpus([Document("a", "w " * 25)])
    assert list(slices(corpus, 4).tokens) == [6, 6, 6, 7]
    assert list(slices(corpus, 100).tokens) == [1] * 25


def test_passages_end_with_segments_and_documents():
    corpus = build_corpus([Document("a", "few words"), Document("b", ""), Document("c", BODY * 9)])
    bounds = passages(corpus)
    assert list(bounds[:2]) == [0, 2] and bounds[-1] == corpus.n_tokens
    assert set(bounds) <= set(corpus.segment_bounds)
    assert all(100 <= size <= 200 for size in np.diff(bounds)[1:])
