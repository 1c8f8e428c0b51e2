"""The two ways in which the engine declines to finish."""

from collections.abc import Sequence


class InputError(ValueError):
    """Something the user can mend. The message names the file, word or setting, and what to do."""


class UnknownWord(InputError):
    """A word that a vocabulary of `size` words lacks. Whoever has the text can say why."""

    def __init__(self, word: str, size: int, near: Sequence[str] = ()) -> None:
        self.word, self.size = word, size
        self.advice = f"Did you mean {', '.join(near)}?" if near else "Try another word."
        super().__init__(
            f"“{word}” is not in the vocabulary: it never occurs, or is under the minimum count, "
            f"or is not among the {size:,} words that are kept. {self.advice}"
        )


class Stopped(Exception):
    """The stop flag was raised before there was anything to keep."""


def require_range(name: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        raise InputError(f"{name} must be between {low:,} and {high:,}, but is {value:,}.")


def require_choice(name: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise InputError(f"{name} must be one of {', '.join(choices)}, but is “{value}”.")
