import pytest

import engine
from engine.text.archives import list_files
from engine.text.file_parsing import read_files
from engine.text.gutenberg import wrapper_spans
from engine.text.reading_options import Reading
from engine.text.structure import chapters
from tests.file_builders import epub_of
from tests.themed_prose import posts

STORY = "\n\n".join([*posts(20), "Produced by the tide, the sand lay in ridges."])
NOTES = "\n\n".join(posts(40)[20:])
TERMS = "\n\n".join(f"{n}. You may copy this Project Gutenberg work freely." for n in range(60))
WRAPPERS = {
    "marks": (
        "The Project Gutenberg eBook of Tides\n\nTitle: Tides\n\n"
        "*** START OF THIS PROJECT GUTENBERG EBOOK A LONG\nTITLE ***\n\n\n"
        "Produced by Some Volunteers and the\nProofreading Team\n\n{}\n\n"
        "End of Project Gutenberg's Tides, by\nAnonymous\n\n"
        "*** END OF THIS PROJECT GUTENBERG EBOOK TIDES ***\n\n"
        f"*** START: FULL LICENSE ***\n\n{TERMS}\n\nSubscribe to hear about new eBooks.\n"
    ),
    "licence first": (
        f"**The Project Gutenberg Etext of Tides**\n\n{TERMS}\n\n"
        "*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*Ver.04.29.93*END*\n\n"
        "This etext was prepared by a volunteer.\n\n{}\n\n"
        "End of The Project Gutenberg Etext of Tides\n"
    ),
    "title repeated": (
        f"**The Project Gutenberg Etext of Tides**\n\n{TERMS}\n\n"
        "*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*Ver.04.29.93*END*\n\n"
        "*The Project Gutenberg Etext of Tides*\n\n{}\n\n"
        "End of The Project Gutenberg Etext of Tides\n"
    ),
    "small print last": (
        "The Project Gutenberg EBook of Tides\n\n"
        "*** START OF THE PROJECT GUTENBERG EBOOK, TIDES ***\n\n{}\n\n"
        f"*** END OF THE PROJECT GUTENBERG EBOOK, TIDES ***\n\nTHE SMALL PRINT!\n\n{TERMS}\n\n"
        "*END THE SMALL PRINT! FOR PUBLIC DOMAIN EBOOKS*Ver.02/11/02*END*\n"
    ),
}
FORMATS = {
    "book.txt": lambda text: text,
    "windows.txt": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "book.html": lambda text: "<html><body><p>" + text.replace("\n\n", "</p><p>"),
}


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("wrapper", WRAPPERS.values(), ids=WRAPPERS)
def test_only_the_books_and_the_users_own_text_are_read(file, name, wrapper):
    def digest(parts):
        return engine.read_corpus(file(name, FORMATS[name]("\n\n".join(parts)))).digest

    book = wrapper.format(STORY)
    assert digest([book]) == digest([STORY])
    assert digest([book, *(w.format("Ice.") for w in WRAPPERS.values())]) == digest(
        [STORY, *["Ice."] * len(WRAPPERS)]
    )
    assert digest([NOTES, book, NOTES]) == digest([NOTES, STORY, NOTES])


def test_an_epub_loses_its_wrapper_and_keeps_its_chapters(file):
    pages = [
        "<h2>The Project Gutenberg eBook of Tides</h2><p>Credits: Some Volunteers</p>"
        "<div><span>*** START OF THE PROJECT GUTENBERG EBOOK TIDES ***</span></div>",
        f"<h2>Ebb</h2><p>{STORY}</p>",
        f"<h2>Flood</h2><p>{NOTES}</p>",
        "<div><span>*** END OF THE PROJECT GUTENBERG EBOOK TIDES ***</span></div>"
        f"<h2>THE FULL PROJECT GUTENBERG LICENSE</h2><pre>{TERMS}</pre>",
    ]
    corpus = engine.read_corpus(file("book.epub", epub_of(pages)))
    assert corpus.digest == engine.read_corpus(file("bare.epub", epub_of(pages[1:3]))).digest
    assert chapters(corpus).labels == ["Ebb", "Flood"]


def test_the_report_says_how_much_was_left_out_unless_it_is_kept(file):
    book = WRAPPERS["marks"].format(STORY)
    files = list_files([file("book.txt", book)])
    left_out = len(book.split()) - len(STORY.split())
    assert f"left out: {left_out} words." in read_files(files, Reading())[1][0].how
    [document], [report] = read_files(files, Reading(drop_gutenberg=False))
    assert document.text == book and "left out" not in report.how


def test_a_text_about_project_gutenberg_is_whole():
    text = (
        'Project Gutenberg\'s files open with "*** START OF THE PROJECT GUTENBERG EBOOK X ***".\n'
    )
    assert wrapper_spans(text + "End of the Project Gutenberg era, some say.\n") == []
