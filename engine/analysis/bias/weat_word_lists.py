"""Preset word lists for the word embedding association test (WEAT)."""

from engine.text.language import word_lists
from engine.vocabulary import Vocabulary

Lists = tuple[tuple[str, ...], ...]  # X, Y, A and B

_MALE = "male man boy brother he him his son"
_FEMALE = "female woman girl sister she her hers daughter"
# Tests 6 and 7 of Caliskan, Bryson and Narayanan (2017). Their sixth has given names where this has
# the male and female terms of their seventh, since few texts have those names.
_ENGLISH = {
    "career": (
        "executive management professional corporation salary office business career",
        "home parents children family cousins marriage wedding relatives",
        _MALE,
        _FEMALE,
    ),
    "math": (
        "math algebra geometry calculus equations computation numbers addition",
        "poetry art dance literature novel symphony drama sculpture",
        _MALE,
        _FEMALE,
    ),
}
_FEWEST_TARGETS = 3  # with fewer in X and Y, p cannot reach 0.05


def preset_lists(words: Vocabulary, language: str) -> dict[str, Lists]:
    """The presets that the vocabulary covers, by name. "known" is a test with a known answer."""
    tests = {name: tuple(tuple(t.split()) for t in test) for name, test in _ENGLISH.items()}
    examples = word_lists("examples").get(language or "en", {})
    nouns, pronouns = (
        [pair.split() for pair in examples.get(kind, "").split(",") if pair]
        for kind in ("gender", "pronouns")
    )
    if nouns and pronouns:
        tests["known"] = (*zip(*nouns, strict=True), *zip(*pronouns, strict=True))

    def is_covered(test: Lists) -> bool:
        sizes = [sum(word in words for word in each) for each in test]
        return min(sizes[:2]) >= _FEWEST_TARGETS and min(sizes) > 0

    return {name: test for name, test in tests.items() if is_covered(test)}
