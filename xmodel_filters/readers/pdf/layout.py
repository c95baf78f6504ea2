"""A PDF's rows in reading order, without line numbers and running heads."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from ..model import MINOR, Line
from ..printed import headings
from ..printed.manuscript import SAME_SIZE
from .line_numbers import drop_line_numbers
from .words import Page, text_of

_CAPTION = r"(?i:fig(?:ure|\.)?|table) ?S?[\dIVX]++(?:[.:]| [|A-Z]|$)"
_MAX_NOTES = 4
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
    bold: bool
    noted: bool  # it opens with a raised number, as a footnote does


def lines(pages: list[Page], path: str) -> list[Line]:
    drop_line_numbers(pages)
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
    for number, (_, group) in enumerate(groupby(rows, lambda row: (row.page, row.side))):
        column, aside, before = list(group), False, None
        # Where many rows open with a raised number, those are a list's labels.
        may_note = sum(row.noted for row in column) <= _MAX_NOTES
        for row in column:
            apart = before is not None and _is_apart(before, row, pitch.get(row.size, row.size))
            opens_aside = (may_note and row.noted and (apart or aside)) or (
                (apart or not before) and re.match(_CAPTION, row.text)
            )
            aside = bool(opens_aside) or (aside and not apart)
            level = 0 if aside else _level(row, body, apart or not before)
            location, opens = {"file": path, "page": row.page}, apart or bool(opens_aside) or None
            found.append(
                Line(row.text, location, opens, level, row.left, number, False, row.size, aside)
            )
            before = row
    return _resumed(found)


def _is_apart(before: Row, row: Row, pitch: float) -> bool:
    return abs(before.size - row.size) > SAME_SIZE or before.base - row.base > 1.25 * pitch + 0.5


def _resumed(found: list[Line]) -> list[Line]:
    """The space after a caption does not end the paragraph that the caption interrupts."""
    pairs = zip([None, *found], found, strict=False)
    return [b._replace(opens=None) if a and a.aside and not b.aside else b for a, b in pairs]


def _level(row: Row, body: float, apart: bool) -> int:
    text = row.text
    numbered = re.match(r"(?:\d{1,2}|[A-Z])((?:\.\d{1,2})*+)\.? [A-Z][^.,]{2,70}$", text)
    larger = row.size > body + SAME_SIZE and len(text) < 90 and re.search(r"[^\W\d]{3}", text)
    bold = row.bold and re.fullmatch(r"[\d. ]*+[A-Z][^.,()]{3,70}", text)
    if numbered and (larger or bold or (apart and (numbered[1] or text.isupper()))):
        return 1 + numbered[1].count(".")
    if headings.level(text):
        return 1
    return MINOR if (larger and apart) or bold else 0


def _rows(page: Page, number: int) -> Iterator[Row]:
    """A row that runs across the gutter is two."""
    middle = page.width / 2
    for words in filter(None, page.rows):
        cuts = (
            index
            for index, (a, b) in enumerate(pairwise(words), 1)
            if b.left - a.right > max(_GUTTER, 1.2 * b.size) and abs(b.left - middle - 22) < 38
        )
        cut = next(cuts, 0) if words[0].left < middle * 0.6 else 0
        for piece in filter(None, (words[:cut], words[cut:])):
            main = max(piece, key=lambda word: len(word.text) * word.text[0].isalpha())
            size = round(main.size, 1)
            side = int(piece[0].left > middle - 30)
            text = text_of(piece, main.base, size)
            noted = piece[0].text.isdecimal() and piece[0].base > main.base + size / 6
            bold = page.bold.issuperset((piece[0], piece[-1]))
            yield Row(
                text, piece[0].left, piece[-1].right, main.base, size, number, side, bold, noted
            )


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

    least: dict[Row, float] = {}  # how often each must come
    for rows in pages:
        ranked = sorted(rows, key=lambda row: row.base)
        for row in (*ranked[:_EDGE_ROWS], *ranked[-_EDGE_ROWS:]):
            # A chapter's head comes on few pages, but stands clear of the text.
            clear = not any(1 < abs(each.base - row.base) < 1.8 * row.size for each in rows)
            if clear and row.text == str(row.page):
                least[row] = 1
            elif len(sign(row)[0]) > 2 or not row.text.endswith("."):
                least[row] = 2 if clear else max(3, len(pages) * 0.4)
    counts = Counter(map(sign, least))
    heads = {row for row, times in least.items() if counts[sign(row)] >= times}
    return [row for rows in pages for row in rows if row not in heads]
