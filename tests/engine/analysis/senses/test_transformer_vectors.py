import os
import shutil
import sys

import numpy as np
import pytest

from engine.analysis.senses import transformer_vectors
from engine.analysis.senses.transformer_vectors import Mention
from engine.errors import InputError
from engine.text.corpus import build_corpus
from engine.text.document import Document

SENTENCES = [
    "I drew the money from the bank.",
    "The Bank raised the interest on my loan.",
    "We sat on the grassy river bank and fished.",
    "Reeds grow on the muddy bank of the stream.",
]
CORPUS = build_corpus([Document("text", "\n".join(SENTENCES))], boundary="line")


@pytest.fixture(scope="module")
def model():
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    if not transformer_vectors.is_installed():
        skip = pytest.skip if sys.version_info >= (3, 15) else give_up  # ONNX Runtime has no wheel
        skip("The libraries of requirements-contextual.txt are not installed.")
    try:
        return transformer_vectors.downloaded() or transformer_vectors.download()
    except InputError as error:
        give_up(str(error))


def test_the_real_model_parts_the_two_banks(model):
    mentions = transformer_vectors.mentions_at(CORPUS, CORPUS.positions("bank"))
    assert list(map("".join, mentions)) == SENTENCES
    vectors = transformer_vectors.token_vectors(model, mentions)
    within, across = transformer_vectors.mean_cosines(vectors, np.array([0, 0, 1, 1]))
    assert across + 0.05 < within < 0.95


def test_the_vector_is_that_of_the_words_own_pieces(model):
    tokenizer, network = transformer_vectors._load(model)
    mention = Mention("A café's (", "riverbanks", ") flooded.")
    ids = np.array([tokenizer.encode("".join(mention), padding=None).ids], np.int64)
    pieces = [tokenizer.id_to_token(number) for number in ids[0].tolist()]
    given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
    own = network.run(None, given)[0][0, pieces.index("(") + 1 : pieces.index(")")]
    expected = own.sum(axis=0) / np.linalg.norm(own.sum(axis=0))
    assert len(own) > 1
    assert transformer_vectors.token_vectors(model, [mention])[0] == pytest.approx(
        expected, abs=1e-5
    )


def test_a_very_long_sentence_fits_the_model(model):
    vectors = transformer_vectors.token_vectors(model, [Mention("!" * 2000, "bank", "?" * 2000)])
    assert np.linalg.norm(vectors) == pytest.approx(1)


def test_a_model_in_a_folder(model, tmp_path):
    mentions = [Mention("the ", "bank", "")]
    shutil.copy(model.tokenizer, tmp_path)
    (tmp_path / "model.onnx").write_text("not a model")
    with pytest.raises(InputError, match="cannot be read"):
        transformer_vectors.token_vectors(transformer_vectors.in_folder(str(tmp_path)), mentions)
    shutil.copy(model.network, tmp_path / "model.onnx")
    vectors = transformer_vectors.token_vectors(
        transformer_vectors.in_folder(str(tmp_path)), mentions
    )
    assert vectors == pytest.approx(transformer_vectors.token_vectors(model, mentions))


@pytest.mark.parametrize("name", ["", "missing", "a\0b", "x" * 5000], ids=range(4))
def test_a_folder_without_a_model_says_what_it_needs(tmp_path, name):
    with pytest.raises(InputError, match="is not a folder with"):
        transformer_vectors.in_folder(f"{tmp_path}/{name}")


def test_the_runtimes_telemetry_is_switched_off(model, monkeypatch):
    transformer_vectors._load(model)
    calls = []
    monkeypatch.setattr("onnxruntime.disable_telemetry_events", lambda: calls.append("off"))
    transformer_vectors._load.__wrapped__(model)
    assert calls == ["off"] and os.environ["ORT_DISABLE_TELEMETRY"] == "1"


def test_a_typed_sentence_is_cut_at_the_whole_word():
    found = transformer_vectors.mention_in(CORPUS, "Café bankers: “Bank” it.", "bank")
    assert found == ("Café bankers: “", "Bank", "” it.")
    with pytest.raises(InputError, match="does not have the word"):
        transformer_vectors.mention_in(CORPUS, "bankers", "bank")


def test_mean_cosines_worked_by_hand():
    vectors = np.array([[1, 0], [0.6, 0.8], [0, 1]])
    assert transformer_vectors.mean_cosines(vectors, np.array([0, 0, 1])) == pytest.approx(
        (0.6, 0.4)
    )
