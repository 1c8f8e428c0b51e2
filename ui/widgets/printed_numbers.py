"""Numbers as they are printed. A worked sum computes with these, so that it adds up on paper."""

from decimal import ROUND_HALF_UP, Decimal


def rounded(number: float | Decimal, places: int) -> Decimal:
    """Round as at school, with halves away from zero. Adding 0 drops the sign of −0."""
    return Decimal(str(number)).quantize(Decimal(10) ** -places, ROUND_HALF_UP) + 0


def significant(number: float | Decimal, digits: int) -> Decimal:
    """Round to so many digits, but keep all of the whole part. Print it with the format `f`."""
    return rounded(number, max(0, digits - 1 - Decimal(str(number)).adjusted())).normalize()


def signed(number: Decimal) -> str:
    return f"{number:f}".replace("-", "−")


def operand(number: Decimal) -> str:
    return f"({signed(number)})" if number < 0 else signed(number)
