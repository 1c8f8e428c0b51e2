import threading

import numpy as np
import pytest

import engine
from engine import measures
from engine.errors import InputError, Stopped
from engine.models.borrowed.background import EXTENDED, Background
from engine.models.borrowed.multilingual import filled_in, is_one_piece, word_vectors
from engine.models.borrowed.multilingual_download import REVISION, download, is_downloaded
from engine.models.vectors import Vectors
from engine.progress import Progress
from engine.text.corpus import build_corpus
from engine.text.document import Document
from engine.vocabulary import Vocabulary
from tests.multilingual_model import GERMAN, PIECES, TABLE, copy_to, files, serving


@pytest.fixture
def hub(tmp_path, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda _: None)  # between the client's own retries
    with serving(tmp_path, monkeypatch) as server:
        yield server


def unit(vector):
    return vector / np.linalg.norm(vector)


def test_vectors_worked_by_hand(hub):
    copy_to(hub.folder)
    row = dict(zip(PIECES, TABLE, strict=True))
    expected = [
        unit(row["▁König"]),  # one piece with its capital, six without
        unit(5 * row["▁König"] + 2 * row["in"]),
        unit(unit(row["▁die"]) + unit(row["▁Die"])),
    ]
    vectors = word_vectors(Vocabulary(["könig", "königin", "die", "königж"]))
    assert vectors.matrix[:3] == pytest.approx(expected - np.sum(expected, 0) / 4, abs=1e-6)
    assert vectors.matrix.dtype == np.float32 and not vectors.matrix[3].any()
    assert is_one_piece(vectors.words).tolist() == [True, False, True, False]
    assert hub.requests == []


def test_training_downloads_once_and_places_a_word_seen_once(hub, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_made_up_for_this_test")
    corpus = build_corpus([Document("text", GERMAN)])
    run = engine.train(corpus, background="multilingual")
    assert run.vectors.nearest("fürst", 1)[0][0] in ("könig", "königin")
    assert run.settings.background == "multilingual"
    asked = [(path, token) for _, path, token in hub.requests if "/resolve/" in path]
    assert asked and all(f"/{REVISION}/" in path and token is None for path, token in asked)
    hub.requests.clear()
    assert (engine.train(corpus, run.settings).vectors.matrix == run.vectors.matrix).all()
    assert hub.requests == []


def test_words_that_wikipedia_lacks_are_placed_by_their_pieces(hub):
    copy_to(hub.folder)
    words = Vocabulary(["king", "könig", "fürst", "ж"])
    shipped, found = engine.sample("wikipedia").vectors(), Background(EXTENDED).load(words)
    assert found["king"] == pytest.approx(unit(shipped["king"]), abs=1e-6)
    assert "fürst" not in shipped and found.nearest("fürst", 1)[0][0] == "könig"
    assert not found["ж"].any()


def test_vectors_that_are_a_rotation_of_the_table_are_predicted(hub):
    copy_to(hub.folder)
    random = np.random.default_rng(0)
    words = Vocabulary({"".join(random.choice(list("abcdefgh"), 6)): 0 for _ in range(2000)})
    truth = word_vectors(words).matrix @ np.linalg.qr(random.standard_normal((48, 48)))[0]
    known = Vectors(Vocabulary(words[:-1]), truth[:-1].astype(np.float32))
    found = filled_in(words, known, np.r_[np.arange(len(words) - 1), -1])
    assert unit(found.matrix[-1]) @ unit(truth[-1]) > 0.99


def test_a_word_in_pieces_is_not_called_unlike_the_background(hub):
    copy_to(hub.folder)
    settings = engine.BorrowedGloVe(background="multilingual")
    with pytest.raises(InputError, match="This text has 1"):  # könig
        measures.unlike_background(build_corpus([Document("text", GERMAN)]), settings)


def test_a_script_that_the_model_lacks_is_refused(hub):
    copy_to(hub.folder)
    with pytest.raises(InputError, match="knows only 0%"):
        engine.train(build_corpus([Document("text", "да нет " * 9)]), background="multilingual")


@pytest.mark.parametrize("fault", ["gone", "cut off", "altered"])
def test_a_failed_download_keeps_nothing_broken_and_the_next_one_works(hub, fault):
    hub.fault = fault
    with pytest.raises(InputError, match=r"[Tt]ry again"):
        download()
    assert not is_downloaded() and not list(hub.folder.rglob("*.safetensors"))
    hub.fault, shares = None, []
    hub.requests.clear()
    download(progress=Progress(lambda _stage, share: shares.append(share)))
    assert {name: (hub.folder / name).read_bytes() for name in files()} == files()
    assert shares[-1] == pytest.approx(1) and "tokenizer" not in str(hub.requests)


def test_stop_ends_the_download(hub):
    stop = threading.Event()
    with pytest.raises(Stopped):
        download(progress=Progress(lambda *_: stop.set(), stop))
    assert not is_downloaded() and not list(hub.folder.rglob("*.incomplete"))


def test_a_half_copied_file_is_replaced(hub):
    copy_to(hub.folder)
    (hub.folder / "model.safetensors").write_bytes(files()["model.safetensors"][:500])
    assert not is_downloaded()
    download()
    assert is_downloaded()


@pytest.mark.parametrize("name", ["tokenizer.json", "model.safetensors"])
def test_a_file_damaged_on_the_disk_says_what_to_do(hub, name):
    copy_to(hub.folder)
    (hub.folder / name).write_bytes(files()[name][::-1])
    with pytest.raises(InputError, match="download it again"):
        word_vectors(Vocabulary(["könig"]))


def test_a_rare_word_gets_no_vector_but_is_still_a_context(hub):
    copy_to(hub.folder)
    corpus = build_corpus([Document("text", GERMAN)])
    every, frequent = (
        engine.train(corpus, engine.BorrowedGloVe(background="multilingual", min_count=least))
        for least in (1, 2)
    )
    size = np.count_nonzero(corpus.frequencies >= 2)
    assert list(frequent.vectors.words) == list(corpus.words[:size]) and "fürst" in every.vectors
    assert np.array_equal(frequent.vectors.matrix, every.vectors.matrix[:size])
    assert frequent.replay.frames.shape[1] == size and size < len(corpus.words)
    with pytest.raises(InputError, match="No word reaches the minimum count of 999"):
        engine.train(corpus, engine.BorrowedGloVe(background="multilingual", min_count=999))


def test_only_the_multilingual_background_leaves_out_a_novels_rare_words():
    cases = ("multilingual", 60_000), ("multilingual", 5_000), ("wikipedia", 60_000)
    assert [engine.BorrowedGloVe.for_background(*case).min_count for case in cases] == [5, 1, 1]


@pytest.mark.parametrize("dim", [1, 2, 3, 7, 300])
def test_any_dimension_gives_sound_vectors(hub, dim):
    copy_to(hub.folder)
    corpus = build_corpus([Document("text", GERMAN)])
    run = engine.train(corpus, engine.BorrowedGloVe(dim=dim), background="multilingual")
    assert run.vectors.matrix.shape == (len(corpus.words), dim)
    assert np.isfinite(run.replay.frames).all()
