import numpy as np

from engine.analysis.maps.region_labels import find_regions
from engine.models.vectors import Vectors
from engine.vocabulary import Vocabulary

RANDOM = np.random.default_rng(0)
ISLAND_OF = np.arange(600) % 10
VECTORS = Vectors(
    Vocabulary(["the", *(f"word{n}" for n in range(1, 600))]),
    (np.eye(12)[ISLAND_OF] + RANDOM.normal(0, 0.05, (600, 12))).astype(np.float32),
)
CENTRES = 100.0 * np.column_stack(np.divmod(np.arange(10), 4))


def test_each_island_is_a_region_named_by_its_own_content_words():
    VECTORS.matrix[0] = np.eye(12)[0]  # as typical as a word can be
    regions = find_regions(
        VECTORS, np.arange(600), CENTRES[ISLAND_OF] + RANDOM.normal(size=(600, 2))
    )
    assert [region.size for region in regions if region.level == 0] == [60] * 10
    assert sum(region.size for region in regions if region.level == 1) == 600
    for region in regions:
        island = np.linalg.norm(CENTRES - region.centre, axis=1).argmin()
        assert {ISLAND_OF[VECTORS.words.row(word)] for word in region.names} == {island}
        assert "the" not in region.names


def test_a_map_that_is_one_spot_has_one_region_a_level():
    assert len(find_regions(VECTORS, np.arange(600), np.zeros((600, 2)))) == 2
