"""All the exercises, in order."""

from ui.course.exercises.in_app import IN_THE_APP
from ui.course.exercises.marking import Exercise, pose
from ui.course.exercises.on_paper import ON_PAPER
from ui.runtime import work

GROUPS = {"On paper": ON_PAPER, "In the app": IN_THE_APP}
TOPICS = ON_PAPER | IN_THE_APP
TITLES = {name: f"{n}. {topic.title}" for n, (name, topic) in enumerate(TOPICS.items(), 1)}
FIRST_SEED = "1"


def exercise(name: str, seed: str) -> Exercise:
    return work.cached(pose, TOPICS[name], seed)
