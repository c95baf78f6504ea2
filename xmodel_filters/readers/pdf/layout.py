"""A PDF's rows as lines: which open paragraphs, which are headings and which are asides."""

import re
from collections import Counter
from itertools import groupby, pairwise

from ..model import MINOR, SAME_SIZE, Line
from ..printed import headings
from . import asides, rows
from .asides import Block
from .line_numbers import drop_line_numbers
from .rows import Row
from .words import Page


def lines(pages: list[Page], path: str) -> list[Line]:
    drop_line_numbers(pages)
    every = rows.of(pages)
    sizes: Counter[float] = Counter()
    for row in every:
        sizes[row.size] += len(row.text)
    # A long list of references in small type may outweigh the text.
    least = min(sizes.total() / 6, max(sizes.values(), default=0))
    body = max((size for size, count in sizes.items() if count >= least), default=0)
    columns = _columns(every)
    aside, found = asides.of(columns), []
    for number, column in enumerate(columns):
        # The space after a float does not end the paragraph that the float interrupts.
        resumes = True
        for block in column:
            for row in block:
                first, apart = row is block[0], row in aside
                opens = (first or asides.opens_row(row)) if apart else (first and not resumes)
                level = 0 if apart else _level(row, body, first)
                location = {"file": path, "page": row.page}
                line = Line(row.text, location, opens or None, level, row.left, number)
                found.append(line._replace(size=row.size, aside=apart))
            resumes = block[0] in aside
    return found


def _columns(every: list[Row]) -> list[list[Block]]:
    drops = Counter(
        (b.size, round(a.base - b.base)) for a, b in pairwise(every) if a.base > b.base + 2
    )
    pitch = {size: drop for (size, drop), _ in reversed(drops.most_common())}
    columns = []
    for _, group in groupby(every, lambda row: (row.page, row.side)):
        blocks: list[Block] = []
        for row in group:
            if not blocks or _is_apart(blocks[-1][-1], row, pitch.get(row.size, row.size)):
                blocks.append([])
            blocks[-1].append(row)
        columns.append(blocks)
    return columns


def _is_apart(before: Row, row: Row, pitch: float) -> bool:
    return abs(before.size - row.size) > SAME_SIZE or before.base - row.base > 1.25 * pitch + 0.5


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
