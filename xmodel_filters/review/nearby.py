"""Which sets of quotations could overlap, found without comparing every pair."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, islice

# For one quotation, only this many findings that contain it are compared.
MAX_HOLDERS = 16
_GRAM = 16
# Up to this many pairs of quotations, trying each is quicker than an index.
_FEW = 40_000

Quotations = frozenset[str]


def candidates(inner: Sequence[Quotations], outer: Sequence[Quotations]) -> list[set[int]]:
    """For each of `inner`, the places in `outer` that could contain most of its quotations."""
    owners: dict[str, list[int]] = {}
    for at, quotations in enumerate(outer):
        for quotation in sorted(quotations):
            owners.setdefault(quotation, []).append(at)
    holders: dict[str, list[int]] = {quotation: [] for each in inner for quotation in each}
    for needle, text in _containing(holders, owners):
        if (room := MAX_HOLDERS - len(holders[needle])) > 0:
            holders[needle] += islice(owners[text], room)
    found = []
    for quotations in inner:
        # Whatever contains most of them contains one of any half, so take the rarest half.
        held = sorted((holders[quotation] for quotation in quotations), key=lambda h: (len(h), h))
        found.append({at for each in held[: (len(held) + 1) // 2] for at in each})
    return found


def _containing(needles: Collection[str], texts: Collection[str]) -> Iterator[tuple[str, str]]:
    """Each needle with each text that holds it, equal ones first."""
    yield from ((needle, needle) for needle in needles if needle in texts)
    if len(needles) * len(texts) <= _FEW:
        yield from ((n, text) for text in texts for n in needles if n in text and n != text)
        return
    samples = [_samples(needle) for needle in needles]
    rarity = Counter(chain.from_iterable(samples))
    keyed: dict[str, list[str]] = {}
    for needle, grams in zip(needles, samples, strict=True):
        keyed.setdefault(min(grams, key=rarity.__getitem__), []).append(needle)
    keys, sizes = set(keyed), set(map(len, keyed))
    for text in texts:
        grams = [text[at : at + size] for size in sizes for at in range(len(text) - size + 1)]
        for gram in keys.intersection(grams):
            for needle in keyed[gram]:
                if needle in text and needle != text:
                    yield needle, text


def _samples(needle: str) -> list[str]:
    """Pieces that cover the needle. A text that holds it holds each of them."""
    starts = range(0, len(needle) - _GRAM, _GRAM)
    return [*(needle[at : at + _GRAM] for at in starts), needle[-_GRAM:]]
