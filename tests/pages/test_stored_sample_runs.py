from dataclasses import asdict

import numpy as np

import engine
from engine.text.corpus import build_corpus
from engine.text.document import Document
from ui.frame import view
from ui.runtime import server_state, training_jobs


def test_a_run_stored_with_another_word_order_opens_in_the_samples_order(open_page):
    sample = engine.sample("bank")
    extra = Document("", "heron " * 200)  # as a change of token rule would, this reorders words
    earlier = build_corpus([*sample.documents(), extra], boundary="line")
    model = view.of_source("bank").using(engine.GloVe(dim=3, epochs=2, seed=4711))
    stored = engine.train(engine.count(earlier, **asdict(sample.counting)), model.settings)
    server_state.library().save_run("bank", model.recipe.name, stored, server_state.LOCAL_VISITOR)

    open_page("train", corpus="bank", **model.params())
    opened = server_state.CACHE.get(training_jobs.key(model)).vectors
    server_state.library().delete_run("bank", model.recipe.name, server_state.LOCAL_VISITOR)
    assert opened.words == sample.corpus().words != stored.vectors.words
    assert all(np.array_equal(opened[word], stored.vectors[word]) for word in opened.words)
