"""The two ways in which the engine declines to finish."""


class InputError(ValueError):
    """Something the user can mend. The message names the file, word or setting, and what to do."""


class Stopped(Exception):
    """The stop flag was raised before there was anything to keep."""


def require_range(name: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        raise InputError(f"{name} must be between {low:,} and {high:,}, but is {value:,}.")


def require_choice(name: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise InputError(f"{name} must be one of {', '.join(choices)}, but is “{value}”.")
