"""The stops of the lesson. Each sets its sample and says what to notice."""

from collections.abc import Mapping
from dataclasses import dataclass

_PLAIN_SGD = "glove~dim-3~epochs-30~x_max-10~optimiser-sgd-decay~rate-0.1"
_PAPER = "glove~dim-50~epochs-15~x_max-10~alpha-0.75~optimiser-adagrad~result-sum~seed-0"
_WITH_ZERO_CELLS = "small-glove~dim-8~epochs-15"


@dataclass(frozen=True)
class Stop:
    name: str  # in the URL, so it never changes
    page: str
    corpus: str
    notice: str
    params: Mapping[str, str]

    @property
    def number(self) -> int:
        return STOPS.index(self) + 1

    @property
    def address(self) -> dict[str, str]:
        """Its URL parameters."""
        return {"corpus": self.corpus, **self.params, "lesson": self.name}


def _stop(name: str, place: str, corpus: str, notice: str, **params: str) -> Stop:
    page, _, section = place.partition("/")
    return Stop(name, page, corpus, notice, params | ({"show": section} if section else {}))


# fmt: off
STOPS = (
    _stop("window", "matrix/window", "four-sentences",
          "Press Play. Each word inside the window adds 1 to a cell."),
    _stop("counts", "matrix/table", "bank",
          "The biggest counts belong to `the`. A raw count says little about meaning.",
          words="the at bank money mortgage loan clerk river willow heron angler"),
    _stop("ratios", "ratios", "ice-steam",
          "Dividing cancels what both words share. Which probes are far from 1?"),
    _stop("real-ratios", "ratios", "wikipedia",
          "The same four probes in real text. Compare them with the paper's table."),
    _stop("loss", "objective/steps", "ice-steam",
          "Ask vectors to reproduce those ratios, and the loss follows step by step."),
    _stop("claim", "objective/claim", "ice-steam",
          "If the idea works, a difference of two vectors predicts the log of each ratio."),
    _stop("weights", "objective/weights", "sotu",
          "Most cells of real text are zero or rare. Move x_max: who carries the loss?",
          counts="5-flat-5", model=_PAPER),
    _stop("step", "objective/step", "bank",
          "Training is this one step, repeated. Each vector moves along the other one."),
    _stop("training", "train", "bank",
          "Plain gradient descent. The loss falls, and money words gather near `mortgage`.",
          model=_PLAIN_SGD),
    _stop("replay", "map/replay", "royals",
          "Press Play. The words start at random, and the counts pull them into groups."),
    _stop("analogy", "analogies/one", "royals",
          "The two arrows are the same step. What lies where the second one lands?"),
    _stop("dimensions", "objective/dimension", "bank",
          "More coordinates fit the same table better. Do the neighbours change?"),
    _stop("zeros", "models/zeros", "sotu",
          "GloVe never sees the pairs that did not occur. On a small text that has a price.",
          model=_PAPER),
    _stop("two-senses", "one_vector/rows", "bank",
          "`bank` has two senses and one row, so its vector is a compromise.",
          model=_WITH_ZERO_CELLS),
    _stop("remedies", "one_vector/fix", "bank",
          "More text, more dimensions, a wider window: does any of them give two vectors?",
          model=_WITH_ZERO_CELLS),
    _stop("opposites", "blind_spots/opposites", "opposites",
          "Opposites keep the same company, so they look like synonyms."),
    _stop("unknown", "blind_spots/unknown", "word-forms",
          "A word that was not in the corpus has no row at all."),
    _stop("pieces", "subwords/word", "word-forms",
          "fastText builds a made-up word from pieces. Switch off `cooking`, then `kitten`.",
          typed="kittencooking"),
    _stop("forms", "subwords/pair", "word-forms",
          "Two forms of a word share most of their pieces, so their vectors are close."),
    _stop("look-alikes", "subwords/rare", "word-forms",
          "Pieces help rare words. They also draw together words that only look alike."),
    _stop("methods", "models", "word-forms",
          "The methods on one text. Which has an answer for the unseen word?"),
    _stop("static", "blind_spots/static", "bank",
          "Whatever the method, the vector depends on the word, never on its sentence."),
    _stop("your-text", "corpus/add", "bank",
          "Now a text of your own. Paste a few pages: an essay, an article, a chapter.",
          way="paste"),
    _stop("exercises", "exercises", "bank",
          "Your turn. Everyone who opens this link gets the same numbers."),
)
# fmt: on


def find(name: str) -> Stop | None:
    return next((stop for stop in STOPS if stop.name == name), None)
