import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.errors import InputError
from engine.text.corpus_loader import Reading, make_corpus
from engine.text.data_quality import regex_matches
from engine.text.data_quality.checks import CUTS, apply_fix, find_oddities
from engine.text.data_quality.spans import cut_out
from engine.text.structure import chapters
from tests.themed_prose import corpus_of, documents_of, posts, sentence

CLEAN = posts()
FOOTER = "This message is confidential and is meant only for the person to whom it was sent."
GERMAN = "Das ist nicht gut, und wir haben es auch schon der Firma gesagt."
BOOK = (
    "The Project Gutenberg EBook of Tides\n*** START OF THIS PROJECT GUTENBERG EBOOK TIDES ***\n"
    "{}\n*** END OF THIS PROJECT GUTENBERG EBOOK TIDES ***\nDonations are gratefully accepted."
)
NOTICE = (
    "The Project Gutenberg EBook of Tides\n\nThis eBook is free, and online at www.gutenberg.org\n"
)
LAST_LINE = "\nEnd of the Project Gutenberg EBook of Tides"
FAULTY = {
    "drop_copies": [*CLEAN, CLEAN[3].upper(), f" {CLEAN[7]}"],
    "drop_near_copies": [*CLEAN, f"RT {CLEAN[3]}", CLEAN[7].replace(".", " indeed!")],
    "drop_boilerplate": [f"{text} {FOOTER}" if n < 5 else text for n, text in enumerate(CLEAN)],
    "drop_other_languages": [f"{CLEAN[0]}\n{GERMAN}", *CLEAN[1:], "No me gusta el pan de la casa."],
    "drop_giants": [*CLEAN, sentence(0, 99, 300)],
    "drop_empty": [*CLEAN, " ", ""],
}
CASES = {"drop_boilerplate": [0, 1, 2, 3, 4], "drop_other_languages": [0, 45], "drop_giants": [45]}


def found(texts):
    return {oddity.option: oddity for oddity in find_oddities(corpus_of(texts))}


def assert_same(corpus, texts):
    wanted = corpus_of(texts)
    assert corpus.digest == wanted.digest
    assert corpus.text.split() == wanted.text.split()
    assert np.array_equal(corpus.document_bounds, wanted.document_bounds)
    assert (corpus.document_names, corpus.metadata) == (wanted.document_names, wanted.metadata)


@pytest.mark.parametrize("texts", [CLEAN, ["word"], ["»Überaus schön«, sagte er. Ça coûte 5 €."]])
def test_clean_text_has_nothing_odd(texts):
    assert found(texts) == {}


@pytest.mark.parametrize("option", FAULTY)
def test_each_fault_is_found_alone_and_its_remedy_gives_the_clean_text(option):
    texts = FAULTY[option]
    documents = {name: oddity.documents.tolist() for name, oddity in found(texts).items()}
    assert documents == {option: CASES.get(option, [45, 46])}
    assert_same(make_corpus(documents_of(texts), Reading(**{option: True})), CLEAN)
    assert_same(apply_fix(corpus_of(texts), [option]), CLEAN)


def test_cases_are_shown_with_their_original_or_language():
    texts = FAULTY["drop_near_copies"]
    table = found(texts)["drop_near_copies"].table(corpus_of(texts))
    assert table.loc[0, ["text", "repeats", "original"]].tolist() == [texts[45], "d3", CLEAN[3]]
    foreign = found(FAULTY["drop_other_languages"])["drop_other_languages"]
    assert foreign.remarks == ["German", "Spanish"]


def test_a_long_footer_makes_no_near_repeats():
    texts = [f"{text} {FOOTER} {FOOTER.replace('message', 'mail')}" for text in posts(30, 2)]
    assert list(found(texts)) == ["drop_boilerplate"]


def test_versions_of_one_post_are_near_repeats_and_no_boilerplate():
    assert list(found([*CLEAN, *(f"@user{n}! {FOOTER}" for n in range(5))])) == ["drop_near_copies"]


def test_one_file_with_a_post_a_line():
    texts = ["\n".join([*CLEAN, CLEAN[2]])]
    assert list(found(texts)) == ["drop_repeated_lines"]
    assert_same(apply_fix(corpus_of(texts), ["drop_repeated_lines"]), ["\n".join(CLEAN)])


@pytest.mark.parametrize(
    "frame", [BOOK, NOTICE + "{}" + LAST_LINE, NOTICE + BOOK.format("{}" + LAST_LINE)]
)
def test_gutenbergs_licence_goes_from_a_stored_corpus_and_chapters_stay(frame):
    books = [
        "\n".join(f"\nChapter {c + 1}\n\n" + "\n".join(part[c::2]) for c in range(2))
        for part in (posts(60)[:30], posts(60)[30:])
    ]
    cut = apply_fix(corpus_of([frame.format(book) for book in books]), ["drop_gutenberg"])
    assert cut.digest == corpus_of(books).digest
    assert np.array_equal(chapters(cut).bounds, chapters(corpus_of(books)).bounds)


def test_a_salutation_is_not_the_licence():
    salutation = "To the people of the harbour towns."
    essays = [f"{salutation}\n" + "\n".join(posts(200)[n::8]) for n in range(8)]
    texts = [BOOK.format("\n".join(essays))]
    quoted = {kind: set(odd.table(corpus_of(texts))["text"]) for kind, odd in found(texts).items()}
    assert quoted.pop("drop_boilerplate") == {salutation}
    assert all("GUTENBERG" in text for text in quoted.pop("drop_gutenberg")) and not quoted


@pytest.mark.parametrize("seed", range(4))
def test_no_near_duplicate_remains_after_the_fix(seed):
    draw, words = random.Random(seed), [f"w{n}" for n in range(40)]
    texts = [" ".join(w if draw.random() > 0.07 else f"x{n}" for w in words) for n in range(80)]
    fixed = apply_fix(corpus_of(texts), ["drop_near_copies"])
    assert "drop_near_copies" not in [oddity.option for oddity in find_oddities(fixed)]


def test_numbering_and_spellings_are_found_and_their_fixes_give_the_clean_text():
    clean = [f"{a} Thé cooperation\n{b}" for a, b in zip(CLEAN[:20], CLEAN[20:40], strict=True)]
    texts = [f"{n + 7}.\t{text}".replace("\n", f"\n{n} 08-51851\n") for n, text in enumerate(clean)]
    texts[:5] = [text.replace("cooperation", "co-operation") for text in texts[:5]]
    kinds = {oddity.kind: oddity for oddity in find_oddities(corpus_of(texts))}
    sizes = {kind: len(oddity) for kind, oddity in kinds.items()}
    assert sizes == {"merge_spellings": 5, "paragraph_numbers": 20, "page_codes": 20}
    reading = Reading(
        boundary="line",
        merge_spellings=kinds["merge_spellings"].value,
        drop_patterns=kinds["paragraph_numbers"].value + kinds["page_codes"].value,
    )
    fixed = make_corpus(documents_of(texts), reading)
    assert fixed.digest == corpus_of(clean).digest
    assert find_oddities(fixed) == []


def test_dates_and_short_answers_are_no_numbering():
    dated = [f"{n * 7 % 28 + 1}. Oktober: {text}" for n, text in enumerate(CLEAN)]
    assert found([*dated, *map(str, range(20))]) == {}


@pytest.mark.parametrize("pattern, cause", [("(", "not a regular"), (r"(\w|\w\w)+!", "too long")])
def test_a_bad_pattern_is_refused(monkeypatch, pattern, cause):
    monkeypatch.setattr(regex_matches, "_SECONDS", 0.05)
    with pytest.raises(InputError, match=cause):
        make_corpus(documents_of(["! " + "a" * 39 * 2 + " b !"]), Reading(drop_patterns=pattern))


def test_garbled_words_are_shown_and_mended():
    texts = ["The cafÃ© is open", "It isnâ€™t na\ufffdve at \ufffd15", "a b \ufffd"]
    oddity = found(texts)["mend_garbled"]
    assert oddity.documents.tolist() == [0, 1, 1, 1, 2]
    assert oddity.remarks[0] == "cafÃ© → café"
    mended = make_corpus(documents_of(texts), Reading(mend_garbled=True))
    assert_same(mended, ["The café is open", "It isn’t at 15", "a b"])


def test_a_remedy_that_would_leave_nothing_says_so():
    with pytest.raises(InputError, match="no text"):
        apply_fix(corpus_of([f"{FOOTER} " * n for n in range(1, 7)]), CUTS)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.text("ab é.\n", max_size=12), max_size=4), st.randoms(use_true_random=False))
def test_what_is_left_after_a_cut_is_still_as_written(texts, draw):
    corpus = corpus_of([*texts, "end"])
    unwanted = np.array([draw.random() < 0.5 for _ in corpus.tokens])
    unwanted[draw.randrange(len(unwanted))] = False
    cut, kept = cut_out(corpus, unwanted), np.flatnonzero(~unwanted)
    assert [cut.written(p, p) for p in range(len(kept))] == [corpus.written(p, p) for p in kept]
    names = [corpus.document_names[n] for n in corpus.document_of(kept)]
    assert [cut.document_names[n] for n in cut.document_of(np.arange(len(kept)))] == names
