"""How often a trend's 95% band covers the rate that a simulated text was drawn from."""

import numpy as np
import pytest

from engine.analysis.trends.period_rates import trend
from engine.text.corpus import build_corpus
from engine.text.document import Document


@pytest.mark.parametrize(("documents", "periods"), [(1, 400), (3, 200), (12, 200)])
def test_the_band_covers_a_rising_rate_when_documents_differ(documents, periods):
    random, texts = np.random.default_rng(0), []
    true = np.linspace(0.04, 0.08, periods)
    for period in np.repeat(np.arange(periods), documents):
        # Hits are even within a document, so its passages cannot show how documents differ.
        hits = random.random(600 // documents + 50) < true[period] * random.gamma(4, 1 / 4)
        words = np.where(hits, "war", random.choice(list("abcdefgh"), len(hits)))
        texts.append(Document("", " ".join(words), {"year": str(1600 + period)}))
    table = trend(build_corpus(texts, boundary="line"), "war", "year", "year")
    covered = (table["low"] <= 10_000 * true) & (10_000 * true <= table["high"])
    assert 0.925 <= covered.mean() <= 0.985
