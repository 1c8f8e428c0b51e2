import gzip
import struct
import tracemalloc
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import engine
from engine import InputError
from engine.analysis.subwords.ngram_decomposition import ngram_pieces
from engine.models.vectors import cosine
from engine.storage.interchange import fasttext_binary
from engine.storage.library import Library
from tests.published_files import fasttext_model

WORDS = ["the", "café", "a", "harbour", "море", "港", "🌊s"]
UNSEEN = ["harbours", "cafés", "моря", "ab", "港🌊"]
MODEL = fasttext_model([b"ice", b"steam"])


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("fasttext") / "model.bin"

    def read(data, **options):
        path.write_bytes(data)
        return engine.read_vectors(path, **options)

    return read


@pytest.mark.parametrize(("shortest", "longest"), [(3, 6), (1, 2), (4, 4)])
@pytest.mark.parametrize("limit", [None, 3])
def test_seen_and_unseen_words_match_gensim(tmp_path, monkeypatch, shortest, longest, limit):
    models = pytest.importorskip("gensim.models")
    monkeypatch.setattr(fasttext_binary, "_BLOCK_BYTES", 37)  # so that entries straddle blocks
    options = {"min_n": shortest, "max_n": longest, "bucket": 101, "workers": 1, "sample": 0}
    peer = models.FastText([WORDS] * 20, vector_size=8, min_count=1, **options)
    models.fasttext.save_facebook_model(peer, str(tmp_path / "model.bin"))
    ours = engine.read_vectors(tmp_path / "model.bin", limit=limit)
    assert list(ours.words) == peer.wv.index_to_key[:limit]
    for word in [*ours.words, *UNSEEN]:
        np.testing.assert_allclose(ours[word], peer.wv[word], atol=1e-6)
        assert cosine(ngram_pieces(ours, word).vector(), peer.wv[word]) > 0.99999


@pytest.mark.parametrize("name", ["lee_fasttext_new.bin", "crime-and-punishment.bin"])
def test_models_that_fasttext_wrote_match_gensim(name):
    path = pytest.importorskip("gensim.test.utils").datapath(name)
    peer = pytest.importorskip("gensim.models.fasttext").load_facebook_vectors(path)
    ours = engine.read_vectors(path)
    for word in {*peer.index_to_key, *UNSEEN} - {"</s>"}:  # gensim alone gives that one n-grams
        np.testing.assert_allclose(ours[word], peer[word], atol=1e-5)


def test_the_end_of_line_token_and_a_model_without_ngrams_keep_their_own_rows(read):
    assert read(fasttext_model([b"</s>", b"a"]))["</s>"].tolist() == [0, 1]
    plain = read(gzip.compress(fasttext_model([b"a", b"b"], longest=0, labels=[b"__label__x"])))
    assert plain.words == ("a", "b") and plain.matrix.tolist() == [[0, 1], [2, 3]]
    assert plain.subwords is None


def test_words_that_become_the_same_keep_the_first_row(read):
    vectors = read(fasttext_model([b"\xff", b"\xfe", b"b"], buckets=1))
    assert vectors.words == ("\ufffd", "b") and len(vectors.notices) == 2
    assert vectors.matrix.tolist() == [[3, 4], [5, 6]]  # the means with the bucket, (6, 7)


def test_the_buckets_are_held_once(tmp_path):
    (tmp_path / "model.bin").write_bytes(fasttext_model([b"ice"], dim=50, buckets=100_000))
    engine.read_vectors(tmp_path / "model.bin")  # imports what it needs
    tracemalloc.start()
    vectors = engine.read_vectors(tmp_path / "model.bin")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.2 * vectors.subwords.table.nbytes


def test_the_buckets_survive_a_restart_and_count_towards_the_quota(read, tmp_path):
    vectors = read(fasttext_model([b"ice", b"steam"], buckets=5000))
    kept = Library(tmp_path, 10**6).add(vectors, "Model", "me").id
    assert np.array_equal(Library(tmp_path, 10**6).load(kept)["iced"], vectors["iced"])
    with pytest.raises(InputError, match="each visitor may use"):
        Library(tmp_path, 10**6, lambda _owner: 30_000).add(vectors, "Model", "you")


def changed(offset, value, format="<i"):
    return MODEL[:offset] + struct.pack(format, value) + MODEL[offset + struct.calcsize(format) :]


REFUSED = [
    (changed(4, 13), "format 13"),
    (changed(8, -1), "-1 dimensions"),
    (changed(8, 3), "differ in size"),
    (changed(40, -5), "impossible"),
    (changed(48, 2**31 - 1), "at most 10"),
    (changed(68, 2**31 - 1), "impossible"),
    (changed(84, 0, "<q"), r"quantised \(\.ftz\)"),
    (changed(120, True, "?"), r"quantised \(\.ftz\)"),
    (changed(137, np.nan, "<f"), "not a finite number"),
    (changed(8, 10_000)[:40] + changed(40, 2**31 - 1)[40:], "of memory"),
    (MODEL[:92] + bytes(500), "empty"),
]


@pytest.mark.parametrize(("data", "message"), REFUSED, ids=[message for _, message in REFUSED])
def test_a_refusal_names_its_cause(read, data, message):
    with pytest.raises(InputError, match=message):
        read(data)


def test_a_model_that_ends_anywhere_is_cut_off(read):
    for end in range(4, len(MODEL)):
        with pytest.raises(InputError, match="cut off in its"):
            read(MODEL[:end], limit=1)


@settings(max_examples=200)
@given(st.integers(4, len(MODEL)), st.binary(max_size=8))
def test_any_damage_gives_vectors_or_a_refusal(read, start, damage):
    with suppress(InputError):
        vectors = read(MODEL[:start] + damage + MODEL[start + len(damage) :])
        assert len(vectors.words) == len(vectors.matrix) and np.isfinite(vectors.norms).all()
