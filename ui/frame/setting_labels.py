"""What each setting is called on a page, both in its form and in an error about it."""

from engine.errors import InputError, SettingError
from engine.models.recipe import spell_value

_FIELDS: dict[str, tuple[str, str | None]] = {
    "dim": ("Dimension", None),
    "epochs": ("Epochs", None),
    "x_max": ("x_max", None),
    "alpha": ("alpha", None),
    "optimiser": ("Optimiser", "AdaGrad slows down for words that have moved a lot already."),
    "rate": ("Learning rate", "The size of a step. If it is too large, training fails."),
    "result": ("Result", "Each word has two vectors: as a centre, and as a context."),
    "window": ("Window", "How many words on each side count as context, at most."),
    "min_count": ("Minimum count", "Rarer words get no vector."),
    "negatives": ("Negative samples", "How many random words are shown for each real neighbour."),
    "subsample": ("Subsampling", "Words above this share of the text are often skipped. 0 is off."),
    "min_n": ("Shortest n-gram", "In characters, counting the marks for a word's two ends."),
    "max_n": ("Longest n-gram", "In characters, counting the marks for a word's two ends."),
    "context_power": ("Context smoothing", "Below 1, rare context words count for less."),
    "singular_power": ("Singular value power", "How much the strongest directions dominate."),
    "background": ("Background", "Ready-made vectors to start from. Upload others on Corpus."),
    "drop_frequent": ("Leave out the most frequent words", None),
    "boundary": ("Windows stop at the end of", None),
    "k": ("Senses", None),
    "seed": ("Seed", "Fixes the random start. Change it to see what is chance."),
}
_COUNTED = {"dim": "dimension", "epochs": "epoch", "negatives": "negative sample"}
# The settings in which GloVe for small texts departs from the paper.
DEPARTURES = {
    "zero_weight": (
        "Fit the zero cells",
        "Pairs that never occur get this average weight, which pushes unrelated words apart.",
    ),
    "smoothing": (
        "Smooth the counts",
        "Adds this many times the count expected by chance. If off, zero cells are left out.",
    ),
    "fixed_biases": (
        "Use fixed bias terms",
        "The bias terms are set from how frequent the words are, not learnt.",
    ),
    "ridge": (
        "Keep vectors short",
        "A penalty on length stops a rare word from fitting its few counts too closely.",
    ),
    "balance": (
        "Balance the two vectors",
        "Centre and context vectors are put on the same axes and scale before they are added.",
    ),
    "emphasis": (
        "Stress the main directions",
        "The strongest directions of the result are stretched, which helps analogies.",
    ),
    "centred": (
        "Subtract the mean",
        "What all the vectors share is removed, so that cosines show what differs.",
    ),
}


def label_and_help(name: str) -> tuple[str, str | None]:
    return _FIELDS.get(name) or DEPARTURES.get(name) or (name.replace("_", " ").capitalize(), None)


def in_words(name: str, value: object) -> str:
    """A setting and its value as a part of a sentence, such as "16 dimensions"."""
    if noun := _COUNTED.get(name):
        return f"{value:,} {noun}{'' if value == 1 else 's'}"
    label = label_and_help(name)[0]
    if name in DEPARTURES or name in ("drop_frequent", "boundary"):  # these labels are clauses
        return f"“{label}” {spell_value(value) if value else 'off'}"
    return f"{label[0].lower()}{label[1:]} {spell_value(value)}"


def in_brief(name: str, value: object) -> str:
    """The same for the sidebar's narrow list of models, such as "dim 16"."""
    return f"{name.replace('_', ' ')} {spell_value(value)}"


def error_text(error: InputError) -> str:
    """The error's message, with the setting's label in place of its name in Python."""
    if isinstance(error, SettingError) and error.name.isidentifier():
        return error.message(f"“{label_and_help(error.name)[0]}”")
    return str(error)
