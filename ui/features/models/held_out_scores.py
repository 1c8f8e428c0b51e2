"""The models' scores on held-out text, which stand in where the English test cannot judge."""

from functools import partial

from engine.analysis.evaluation.evaluation_sets import built_in_analogies
from engine.analysis.evaluation.held_out import CHOICES, FEWEST_QUESTIONS, WINDOW, held_out_score
from engine.analysis.evaluation.scores import Score, score_vectors
from ui.features.models import figures, model_results
from ui.features.models.model_runs import Models
from ui.frame import escaping, findings, url
from ui.frame.view import View
from ui.runtime import tasks
from ui.widgets import charts

_FEWEST_ANALOGIES = 30
_MOST_TOKENS_UNASKED = 700_000


def leading_chart(current: View, models: Models) -> dict[str, Score]:
    """Chart the test that suits the text. Return the English scores if it is the English one."""
    english = tasks.cached(built_in_analogies)
    if current.has_text and not (current.sample and current.sample.constructed):
        name, model = next(iter(models.items()))
        found = tasks.job(f"Scoring {name}", score_vectors, model.vectors(), english)
        suits = found.answerable >= _FEWEST_ANALOGIES and current.corpus().language in ("en", "")
        if not suits and chart(models, current.tokens <= _MOST_TOKENS_UNASKED):
            findings.note(f"The English analogy test does not suit this text: {found.coverage}.")
            return {}
    return model_results.score_chart(models, english)


def chart(models: Models, start_now: bool = False) -> bool:
    """Show the scores, or the button that starts them. False if there can be none."""
    scores: dict[str, Score] = {}
    for name, model in models.items():
        if model.recipe.stopped:
            findings.note(f"{escaping.md(name)} is left out, because its training was stopped.")
            continue
        score = tasks.job_on_click(
            "Train again and score on held-out text",
            f"Training {name} without the held-out text",
            held_out_score,
            model.corpus(),
            model.recipe.counting,
            model.settings,
            start_now=start_now or bool(scores),
        )
        if score is None:
            return True
        if score.value is None:
            findings.note(
                "This text is too short or too repetitive for a held-out score, which needs "
                f"{FEWEST_QUESTIONS} different pairs of words in a fifth of it."
            )
            return False
        scores[name] = score
    if scores:
        _draw(models, scores)
    return bool(scores)


def _draw(models: Models, scores: dict[str, Score]) -> None:
    narrow = charts.on_phone()
    axis = "Word pairs of the held-out text picked correctly"
    figure = partial(figures.bars, scores, False, narrow, axis, 1 / CHOICES)
    title = figures.finding(scores, held_out=True)
    charts.show(figure, title, "held-out-scores", figures.height(scores, narrow))
    findings.note(
        "Each model is tested on held-out text, a fifth of the whole. Guessing gets "
        f"{1 / CHOICES:.0%} (the dotted line).",
        more="Each model is trained again without that fifth. It must then tell which of "
        f"{CHOICES} equally common words came within {WINDOW} words of a given word there. "
        "Differences of one or two percentage points can be due to chance.",
    )
    for name in scores:
        if models[name].settings.borrows:
            findings.note(
                f"{escaping.md(name)} also learnt from other text. If that included this one, "
                "its score is too high."
            )


def link_if_unscored(current: View, scores: dict[str, Score]) -> None:
    if current.has_text and all(score.value is None for score in scores.values()):
        url.link("models", "Score on held-out text, which needs no test file", show="held-out")
