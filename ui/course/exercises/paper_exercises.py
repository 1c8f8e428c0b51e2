"""Exercises that need a pencil and a calculator at most."""

from random import Random

import numpy as np

from engine.models.glove.plain import weight
from engine.models.subwords import ngrams
from ui.course.exercises.marking import Exercise, Link, Number, Topic, choice
from ui.widgets.printed_numbers import rounded

_ALPHA = 0.75
_NUDGE = 0.1
# The sample `word-forms` has each of these, and not its plural.
_NOUNS = ("kitten", "onion", "planet", "asteroid", "moon")


def _weight(count: float, x_max: float) -> float:
    return float(weight(np.array(count), x_max, _ALPHA))


def _ratio(rng: Random) -> Exercise:
    total_ice, total_steam = (100_000 * n for n in rng.sample((5, 8, 10, 16, 20, 25), 2))
    with_ice, with_steam = 100 * rng.randint(9, 30), 10 * rng.randint(4, 16)
    ratio = with_ice * total_steam / (with_steam * total_ice)
    return Exercise(
        f"In a table of counts, the row of `ice` adds up to {total_ice:,}, and {with_ice:,} of "
        f"that is `solid`. The row of `steam` adds up to {total_steam:,}, and {with_steam:,} of "
        "that is `solid`.",
        (
            Number(
                "How many times as likely is `solid` near `ice` as near `steam`, P(solid | ice) "
                "/ P(solid | steam)?",
                "Divide each count by the total of its own row first. Then divide the two results.",
                ratio,
                0.01,
            ),
        ),
        Link("See an example of ratios", "ratios", "ice-steam", {"a": "ice", "b": "steam"}),
        f"The ratio is {rounded(ratio, 2)}. Dividing by the row totals cancels how common each "
        "word is.",
    )


def _target(rng: Random) -> Exercise:
    question = choice(
        rng,
        "What is that sum meant to equal?",
        "The derivation starts from ratios of three words, but ends with one equation for each "
        "cell.",
        ["The logarithm of the cell's count"],
        [
            "The cell's count itself",
            "The ratio P(k | i) / P(k | j), for every third word j",
            "The probability of word k near word i, as in skip-gram",
        ],
    )
    return Exercise(
        "For the cell of words $i$ and $k$, GloVe adds a dot product and two biases: "
        r"$c_k \cdot w_i + b_i + \tilde b_k$.",
        (question,),
        Link("Follow the derivation", "objective", "ice-steam", {"show": "steps"}),
        "Logarithms turn ratios of counts into differences, and vectors can be subtracted.",
    )


def _weighting(rng: Random) -> Exercise:
    x_max = rng.choice((50, 100, 200))
    counts = (1, rng.randint(5, x_max // 2), x_max, x_max * rng.randint(3, 9))
    below = "Divide by $x_{\\max}$ first, and then raise to the power 0.75."
    numbers = [
        Number(
            f"f({count:,})",
            below if count < x_max else "Look at the min in the formula: can f be larger than 1?",
            _weight(count, x_max),
            0.002,
        )
        for count in counts
    ]
    curve = {"show": "weights", "x_max": float(x_max), "alpha": _ALPHA}
    times = 1 / _weight(1, x_max)
    effect = choice(
        rng,
        f"A pair seen once and a pair seen {x_max} times have the same error. Which costs more "
        "(adds more to the loss)?",
        f"Compare your f(1) with your f({x_max}).",
        [f"The frequent pair, about {times:.0f} times as much"],
        [f"The frequent pair, {x_max} times as much", "The rare pair", "They cost the same"],
    )
    return Exercise(
        r"GloVe multiplies a cell's squared error by "
        r"$f(x) = \min\big(1,\ (x / x_{\max})^{0.75}\big)$"
        f", where $x$ is its count. Here the cap $x_{{\\max}}$ is {x_max}.",
        (*numbers, effect),
        Link("See the weighting curve", "objective", "royals", curve),
        "A rare pair is mostly noise, so it counts for little. No pair has a weight above 1.",
    )


def _sum(rng: Random) -> Exercise:
    question = choice(
        rng,
        "Tick every true statement, and no other.",
        "Think about log 0, about the two halves of the curve, and about what decides how many "
        "terms the sum has.",
        [
            "Cells with a count of 0 are left out, and in real text they are most of the table",
            "A pair seen once weighs less than a pair seen a thousand times",
            "The weight stops at 1, so the commonest pairs cannot take over the fit",
        ],
        ["Without the weight, the sum would need a term for every cell of the table"],
    )
    return Exercise(
        r"GloVe's loss is $\sum f(X_{ik})\,(c_k \cdot w_i + b_i + \tilde b_k - \log X_{ik})^2$, "
        "where $X_{ik}$ is a cell's count and $f$ is its weight.",
        (question,),
        Link("See weights and zero cells", "objective", "royals", {"show": "weights"}),
        "Zero cells are left out because log 0 does not exist. That is what makes the fit cheap.",
    )


def _gradient(rng: Random) -> Exercise:
    w, c = (np.array(rng.sample((-1.5, -1, -0.5, 0.5, 1.5, 2), 2)) for _ in range(2))
    bias, context_bias = rng.choice((0.1, 0.3, 0.5)), rng.choice((-0.2, -0.4))
    count = rng.randint(20, 80)
    f, log_count = round(_weight(count, 100), 2), round(float(np.log(count)), 2)
    error = float(w @ c + bias + context_bias - log_count)

    def loss(w_1: float = w[0], b: float = bias) -> float:
        return float(f * (w_1 * c[0] + w[1] * c[1] + b + context_bias - log_count) ** 2)

    def slope(name: str, up: float, down: float) -> Number:
        up, down = round(up, 4), round(down, 4)  # the answer follows from the printed numbers
        return Number(
            f"With {name} raised by {_NUDGE}, ℓ is {up:.4f}; lowered, {down:.4f}. What is the "
            "slope?",
            f"Take the first minus the second, and divide by the distance, {2 * _NUDGE}.",
            (up - down) / (2 * _NUDGE),
            0.02,
        )

    coefficient = 2 * f * error
    parts = (
        Number("The error", "The dot product, plus both biases, minus log X.", error, 0.02),
        Number(
            r"$\partial ℓ / \partial b_i$",
            "The chain rule gives g = 2 × weight × error.",
            coefficient,
            0.02,
        ),
        Number(
            r"$\partial ℓ / \partial w_{i1}$, first number of $w_i$",
            "Each vector's gradient uses the other vector: take g times the first number of $c_k$.",
            float(coefficient * c[0]),
            0.02,
        ),
        slope("$b_i$", loss(b=bias + _NUDGE), loss(b=bias - _NUDGE)),
        slope("$w_{i1}$", loss(w_1=w[0] + _NUDGE), loss(w_1=w[0] - _NUDGE)),
    )
    return Exercise(
        r"One cell costs ℓ = weight × error², where the error is "
        r"$c_k \cdot w_i + b_i + \tilde b_k - \log X_{ik}$. Find two gradients by calculus, "
        f"then check them by changing each value slightly. Take $w_i = ({w[0]:g}, {w[1]:g})$, "
        f"$c_k = ({c[0]:g}, {c[1]:g})$, $b_i = {bias}$, "
        rf"$\tilde b_k = {context_bias}$, $\log X_{{ik}} = {log_count}$ and the weight $f = {f}$.",
        parts,
        Link("Watch one step", "objective", "bank", {"show": "step"}),
        "The slopes found from small changes, called finite differences, match the formulas.",
    )


def _plural(rng: Random) -> Exercise:
    word = rng.choice(_NOUNS)
    of_plural = ngrams(word + "s", 3, 6)
    shared = set(of_plural) & set(ngrams(word, 3, 6))
    parts = (
        Number(
            f"How many n-grams does `<{word}s>` have?",
            "Count `<` and `>` as characters. A string of L characters has L − n + 1 pieces of "
            "length n.",
            len(of_plural),
        ),
        Number(
            f"How many of them does `<{word}>` have too?",
            "Count those that end before the final s.",
            len(shared),
        ),
        choice(
            rng,
            f"What does fastText give `{word}s`?",
            "An n-gram has one vector, whichever word it is in.",
            [f"The sum of its known n-grams, which lies near `{word}`"],
            [f"An exact copy of the row of `{word}`", "A random vector", "No vector"],
        ),
        choice(
            rng,
            "What does GloVe or skip-gram give it?",
            "These models see a word as a row number, with no letters in it.",
            ["No vector, or one shared by all unknown words"],
            [f"A vector near `{word}`", f"The row of `{word}` plus the row of `s`"],
        ),
    )
    return Exercise(
        f"A text contains `{word}` but never `{word}s`. fastText wraps a word in `<` and `>`, and "
        "cuts it into n-grams: all its pieces of 3 to 6 characters, except the whole word.",
        parts,
        Link(
            "Compare a word with its plural",
            "subwords",
            "word-forms",
            {"show": "pair", "form_a": word, "form_b": word + "s"},
        ),
        f"{len(shared)} of the plural's {len(of_plural)} n-grams were trained with the singular.",
    )


def _bank(rng: Random) -> Exercise:
    question = choice(
        rng,
        "Which change gives each sense a vector of its own?",
        "After each change, how many rows does the table have for `bank`?",
        ["None of these: the model looks up the word and not the sentence"],
        ["A hundred times as much text", "A thousand dimensions", "A much wider window"],
    )
    return Exercise(
        "A text uses `bank` for money and for rivers, and its vector ends up between the two.",
        (question,),
        Link("Try each change", "one_vector", "bank", {"show": "fix", "word": "bank"}),
        "Each word has one row, and so one vector. Only a model that reads the sentence can tell "
        "the senses apart.",
    )


ON_PAPER = {
    "ratio": Topic(id="A ratio", title="A ratio", write=_ratio),
    "target": Topic(id="What is fitted", title="What is fitted", write=_target),
    "weighting": Topic(id="Weights", title="Weights", write=_weighting),
    "sum": Topic(id="The loss", title="The loss", write=_sum),
    "gradient": Topic(id="Gradients", title="Gradients", write=_gradient),
    "plural": Topic(id="A plural", title="A plural", write=_plural),
    "bank": Topic(id="Fixing bank", title="Fixing bank", write=_bank),
}
