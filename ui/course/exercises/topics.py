"""All the exercises, in order."""

from ui.course.exercises.app_exercises import IN_THE_APP
from ui.course.exercises.marking import Exercise, make_exercise
from ui.course.exercises.paper_exercises import ON_PAPER
from ui.runtime import tasks

GROUPS = {"On paper": ON_PAPER, "In the app": IN_THE_APP}
TOPICS = ON_PAPER | IN_THE_APP
TITLES = {name: f"{n}. {topic.title}" for n, (name, topic) in enumerate(TOPICS.items(), 1)}
FIRST_SEED = "1"


def exercise(name: str, seed: str) -> Exercise:
    return tasks.cached(make_exercise, TOPICS[name], seed)
