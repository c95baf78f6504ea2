"""How much of a difference 30 references can show. Every interval and test is at 95%."""

from collections.abc import Sequence
from itertools import accumulate
from math import comb, sqrt

_Z = 1.959964
_TAIL = 0.025


def wilson(count: int, trials: int) -> list[float]:
    centre = count + _Z**2 / 2
    spread = _Z * sqrt(count * (trials - count) / trials + _Z**2 / 4)
    return [round(abs(centre + side * spread) / (trials + _Z**2), 4) for side in (-1, 1)]


def sign_test(ours: Sequence[int], theirs: Sequence[int]) -> float:
    """The exact two-sided p of the references on which two models differ.

    It is paired by reference, because the repeats of one reference are not independent.
    """
    signs = [one > other for one, other in zip(ours, theirs, strict=True) if one != other]
    fewer = min(signs.count(True), signs.count(False))
    return min(1.0, 2 * sum(comb(len(signs), k) for k in range(fewer + 1)) / (1 << len(signs)))


def is_noise(p: float) -> bool:
    return p >= 2 * _TAIL


def p95_interval(ordered: Sequence[float]) -> list[float] | None:
    """Between two order statistics, which assumes nothing of how latency is spread."""
    size = len(ordered)
    below = list(accumulate(comb(size, k) * 0.95**k * 0.05 ** (size - k) for k in range(size)))
    low = sum(share <= _TAIL for share in below) - 1
    high = sum(share < 1 - _TAIL for share in below)
    return [ordered[low], ordered[high]] if low >= 0 and high < size else None
