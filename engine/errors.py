"""The engine's exceptions, and the checks of arguments that raise them."""

from collections.abc import Sequence
from decimal import Decimal
from numbers import Integral, Real


class InputError(ValueError):
    """An error that the user can fix. The message names its cause and says what to do.

    >>> try:
    ...     engine.count(engine.sample("royals").corpus(), window=0)
    ... except engine.InputError as error:
    ...     print(error)
    window must be between 1 and 100, but is 0.
    """


class SettingError(InputError):
    """A setting's value is not allowed. A form can put its own label in place of `name`."""

    def __init__(self, name: str, problem: str, introduction: str = "") -> None:
        super().__init__(name, problem, introduction)
        self.name, self.problem, self.introduction = name, problem, introduction

    def message(self, label: str) -> str:
        return f"{self.introduction} {label} {self.problem}.".lstrip()

    def __str__(self) -> str:
        return self.message(self.name)


class UnknownWord(InputError):
    """A word is missing from a vocabulary of `size` words. A caller may add the exact reason."""

    def __init__(self, word: str, size: int, near: Sequence[str] = ()) -> None:
        self.word, self.size = word, size
        self.advice = f"Did you mean {', '.join(near)}?" if near else "Try another word."
        super().__init__(
            f"“{word}” is not in the vocabulary: it never occurs, or is under the minimum count, "
            f"or is not among the {size:,} words that are kept. {self.advice}"
        )


class Stopped(Exception):
    """The user stopped the job before it had a result."""


def in_digits(number: float) -> str:
    """As people write it: 0.000001 for 1e-06, unless that would take over twenty zeros."""
    text = f"{number:,}".removesuffix(".0")
    return f"{Decimal(text):,f}" if "e" in text and 1e-20 < abs(number) < 1e20 else text


def require_range(name: str, value: float, low: float, high: float) -> None:
    if not isinstance(value, Real):
        raise SettingError(name, f"must be a number, but is {value!r}")
    if not low <= value <= high:
        allowed = f"between {in_digits(low)} and {in_digits(high)}"
        raise SettingError(name, f"must be {allowed}, but is {in_digits(value)}")


def require_whole(name: str, value: int, low: int, high: int) -> None:
    if not isinstance(value, Integral):
        raise SettingError(name, f"must be a whole number, but is {value!r}")
    require_range(name, value, low, high)


def require_choice(name: str, value: object, choices: tuple[object, ...]) -> None:
    if value not in choices:
        listed = ", ".join(map(str, choices))
        raise SettingError(name, f"must be one of {listed}, but is “{value}”")
