"""A small table of posts, with a date, a category and three subjects."""

import random

SUBJECTS = [
    "soup bread salt cheese dinner kitchen taste butter sauce",
    "train ticket station delay seat platform driver coach journey",
    "battery screen cable charger phone button speaker camera signal",
]


def reviews_csv(count=240):
    rng, lines = random.Random(0), ["date,shop,text"]
    for number in range(count):
        subject = rng.choices(range(3), [1 + 3 * number / count, 2, 2])[0]
        words = rng.choices(SUBJECTS[subject].split(), k=8)
        text = "The {} and the {} {} were good, but a {} with {} is not a {} for the {} or {}."
        shop = "north" if rng.random() < (0.8 if subject else 0.1) else "south"
        day = f"{2015 + 8 * number // count}-{1 + number % 12:02}-{1 + number % 28:02}"
        lines.append(f'{day},{shop},"{text.format(*words)}"')
    return "\n".join(lines)
