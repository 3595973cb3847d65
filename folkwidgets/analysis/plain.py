"""Outcomes and weights as Python's own values. NumPy's integers have a fixed width, and overflow in exact sums."""

from fractions import Fraction
from typing import Any

_PLAIN = frozenset((int, bool, float, str))


def plain(value: Any) -> Any:
    """Lists and arrays become tuples, and sets are frozen, so that `sorted`, `set` and `np.sort` are measures too."""
    if type(value) in _PLAIN:
        return value
    if isinstance(value, tuple):
        if _PLAIN.issuperset(map(type, value)):
            return value
        return getattr(value, "_make", tuple)(map(plain, value))  # A named tuple keeps its names.
    if isinstance(value, list):
        return plain(tuple(value))
    if isinstance(value, set | frozenset):
        return frozenset(map(plain, value))
    if isinstance(value, Fraction):  # It keeps the type of the integers that it was made from.
        return Fraction(int(value.numerator), int(value.denominator))
    if type(value).__module__ == "numpy" and hasattr(value, "dtype"):
        return _from_numpy(value)
    return value


def _from_numpy(value: Any) -> Any:
    if value.ndim:
        return tuple(map(plain, value))
    if value.dtype.kind == "f":
        return float(str(value))  # At its written value: float32's 0.1 is 0.1, not 0.10000000149.
    return value.item() if value.dtype.kind in "biucSU" else value
