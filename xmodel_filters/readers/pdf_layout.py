"""A PDF's rows in reading order, without line numbers and running heads."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from . import headings
from .model import MINOR, Line
from .pdf_words import Page, Word, text_of

_MARGIN_WIDTH = 14  # points within which line numbers count as aligned
_GUTTER = 9
_EDGE_ROWS = 3


class Row(NamedTuple):
    text: str
    left: float
    right: float
    base: float
    size: float
    page: int
    side: int  # 1 in the right-hand column


def lines(pages: list[Page], path: str) -> list[Line]:
    _drop_line_numbers(pages)
    by_page = [_in_order(list(_rows(page, n)), page.width) for n, page in enumerate(pages, 1)]
    rows = _without_running_heads(by_page)
    sizes: Counter[float] = Counter()
    for row in rows:
        sizes[row.size] += len(row.text)
    body = max(sizes, key=sizes.__getitem__, default=0)
    drops = Counter(
        (b.size, round(a.base - b.base)) for a, b in pairwise(rows) if a.base > b.base + 2
    )
    pitch = {size: drop for (size, drop), _ in reversed(drops.most_common())}
    found = []
    for before, row in zip([None, *rows], rows, strict=False):
        apart = before is None or abs(before.size - row.size) > 0.7
        if before and (before.page, before.side) == (row.page, row.side):
            apart = apart or before.base - row.base > 1.25 * pitch.get(row.size, row.size) + 0.5
        level = _level(row, body, apart)
        location = {"file": path, "page": row.page}
        found.append(
            Line(row.text, location, apart or None, level, row.left, 2 * row.page + row.side)
        )
    return found


def _level(row: Row, body: float, apart: bool) -> int:
    text = row.text
    numbered = re.match(r"(?:\d{1,2}|[A-Z])((?:\.\d{1,2})*+)\.? [A-Z][^.,]{2,70}$", text)
    larger = row.size > body + 0.7 and len(text) < 90 and re.search(r"[^\W\d]{3}", text)
    if numbered and (larger or (apart and (numbered[1] or text.isupper()))):
        return 1 + numbered[1].count(".")
    if headings.level(text):
        return 1
    return MINOR if larger and apart else 0


def _drop_line_numbers(pages: list[Page]) -> None:
    """They stand at the end of a row, one above another, counting up through most of the text."""
    ends = [
        (number, row, word)
        for number, page in enumerate(pages)
        for row in page.rows
        for word in dict.fromkeys((row[0], row[-1]))
        if word.text.isdecimal() and len(word.text) < 6
    ]
    places = {(page, int(word.text)): word for page, _, word in ends}
    runs: dict[int, list[tuple[int, list[Word], Word, int]]] = {}
    for page, row, word in ends:
        for step in (1, -1, 5, -5):
            other = places.get((page, int(word.text) + step))
            if other and abs(other.right - word.right) < _MARGIN_WIDTH:
                runs.setdefault(page, []).append((page, row, word, abs(step)))
                break
    counted = [each for run in runs.values() for each in run]
    total = sum(len(row) > 1 for page in pages for row in page.rows)
    if (
        sum(each[3] for each in counted) * 2 < total
        or counted[:1] == []
        or min(runs) > len(pages) / 3
    ):
        return
    margins = Counter(round(word.right) for _, _, word, _ in counted)
    aligned = {id(word) for _, _, word, _ in counted if margins[round(word.right)] > 2}
    for _, row, word in ends:
        if id(word) in aligned or margins[round(word.right)] > 2 and _stands_apart(row, word):
            row.remove(word)


def _stands_apart(row: list[Word], word: Word) -> bool:
    return all(
        each is word or each.left > word.right + 6 or each.right < word.left - 6 for each in row
    )


def _rows(page: Page, number: int) -> Iterator[Row]:
    """A row that runs across the gutter is two."""
    middle = page.width / 2
    for words in filter(None, page.rows):
        cuts = (
            index
            for index, (a, b) in enumerate(pairwise(words), 1)
            if b.left - a.right > max(_GUTTER, 1.2 * b.size) and abs(b.left - middle - 15) < 45
        )
        cut = next(cuts, 0) if words[0].left < middle * 0.6 else 0
        for piece in filter(None, (words[:cut], words[cut:])):
            main = max(piece, key=lambda word: len(word.text) * word.text[0].isalpha())
            size = round(main.size, 1)
            side = int(piece[0].left > middle - 30)
            text = text_of(piece, main.base, size)
            yield Row(text, piece[0].left, piece[-1].right, main.base, size, number, side)


def _in_order(rows: list[Row], width: float) -> list[Row]:
    """Most programs write one column after the other. The rest write across, and are sorted."""
    if sum(a.side != b.side for a, b in pairwise(rows)) * 3 < len(rows) or len(rows) < 4:
        return rows
    band, keyed = 0, []
    for row in sorted(rows, key=lambda each: -each.base):
        spans = not row.side and row.right > width / 2 + 30
        keyed.append((band + spans, row.side, row))
        band += 2 * spans
    return [row for *_, row in sorted(keyed, key=lambda each: each[:2])]


def _without_running_heads(pages: list[list[Row]]) -> list[Row]:
    """They are a page's outermost rows, and come again at that height with only digits changed."""

    def sign(row: Row) -> tuple[str, int]:
        return re.sub(r"[\d\s]+", "", row.text), round(row.base / 4)

    edges = []
    for rows in pages:
        ranked = sorted(rows, key=lambda row: row.base)
        edges += {*ranked[:_EDGE_ROWS], *ranked[-_EDGE_ROWS:]}
    counts = Counter(map(sign, edges))
    least = max(2, min(len(pages) // 4, 4))
    heads = {
        row
        for row in edges
        if counts[sign(row)] >= least and (len(sign(row)[0]) > 2 or not row.text.endswith("."))
    }
    heads |= {row for row in edges if row.text == str(row.page)}
    return [row for rows in pages for row in rows if row not in heads]
