"""Where each entry of a printed list begins: by its label, its indent or its look."""

import re
from collections.abc import Container, Sequence
from itertools import pairwise

from . import marks
from .looks import ADDRESS, DITTO, YEAR, is_dated, opens_reference
from .model import Entry, Line, broken
from .wrapping import unwrap

_LABELS = (
    r"[\[［]\s?(\d{1,6}|[A-Za-z][\w+.-]{0,15}\d[a-z]?)\s?[\]］][.:]?\s*",
    r"\((\d{1,3})\)\s*",
    r"(\d{1,6})[.)](?:\s+|$|(?=[^\W\d_]))",
    r"(\d{1,3})(?:\s+|$|(?=[A-Z]))",
    r"()[-*•·▪◦●–]\s+",
)
# Nobody wraps lines this wide, so in a list that has them each line is an entry.
_UNWRAPPED = 170
_MAX_SKIP = 20
_UNFINISHED = (",", "&", " and", "-", ":", ";", "–", " in", " In", " of", " the", " from", "…")


def split(lines: Sequence[Line], vocabulary: Container[str] | None = None) -> list[Entry]:
    """Every line goes into exactly one entry."""
    if not lines:
        return []
    labels = _labels(lines)
    starts = _labelled_starts(lines, labels) if labels else _starts(lines)
    groups: list[tuple[int, list[str]]] = []
    for index, line in enumerate(lines):
        if starts[index] or not groups:
            groups.append((index, []))
        groups[-1][1].append(line.text[labels[index].end() :] if index in labels else line.text)
    entries = []
    for index, texts in groups:
        location, label = lines[index].location, labels[index][1] if index in labels else ""
        if text := marks.shown(unwrap(texts, vocabulary)):
            entries.append(Entry(text, location, label=label))
        else:
            entries.append(broken("invalid_entry", "this entry has no text", location))
    return with_repeated_authors(entries)


def with_repeated_authors(entries: list[Entry]) -> list[Entry]:
    """A dash that stands for the authors of the entry before is no use to a reader of one entry."""
    authors = ""
    for index, entry in enumerate(entries):
        if entry.text[:1] in "—–_-" and (dash := re.match(DITTO, entry.text)):
            if not authors and index:
                before = entries[index - 1].text[:300]
                authors = re.split(rf"[.,]? \(?{YEAR}|(?<=\w\w)\. |, [“\"]", before)[0]
            entries[index] = entry._replace(text=(authors or dash[0]) + entry.text[dash.end() :])
        else:
            authors = ""
    return entries


def first_label(text: str) -> str | None:
    return next((found[1] for each in _LABELS if (found := re.match(each, text))), None)


def _labels(lines: Sequence[Line]) -> dict[int, re.Match[str]]:
    """The lines that carry the list's labels, if it has any. A wrapped line may begin as one."""
    for pattern in _LABELS:
        if any(re.match(pattern, line.text) for line in lines[:3]):
            label, found, last = re.compile(pattern), {}, 0
            for index, line in enumerate(lines):
                if (match := label.match(line.text)) and _follows(match, last, line):
                    found[index] = match
                    last = int(match[1]) if match[1].isdecimal() else 0
            if len(found) > 1 or (found and 0 in found and last <= 1):
                return found
    return {}


def _follows(match: re.Match[str], last: int, line: Line) -> bool:
    if not match[1].isdecimal() or int(match[1]) == last + 1:
        return True
    number, rest = int(match[1]), line.text[match.end() :]
    if line.text[0] in "[［":
        return number < 1500 or (bool(rest) and number - last < _MAX_SKIP)
    near = number < 1500 or 0 <= number - last < _MAX_SKIP
    return (
        near and bool(rest) and (opens_reference(rest) or (bool(line.opens) and rest[0].isupper()))
    )


def _labelled_starts(lines: Sequence[Line], labels: Container[int]) -> list[bool]:
    """An entry that lacks its label is still an entry."""
    starts, dated, bare = [], False, False
    for index, line in enumerate(lines):
        start = index in labels
        if not start and not bare and not _is_fragment(line.text):
            before = lines[index - 1]
            flush = (
                line.indent <= before.indent and before.text.endswith(".") and line.opens is None
            )
            whole = flush and dated and is_dated(line.text) and opens_reference(line.text)
            start = (bool(line.opens) and (dated or opens_reference(line.text))) or (
                whole and "," in line.text[:25]
            )
        starts.append(start)
        dated = (dated and not start) or is_dated(line.text)
        bare = index in labels and len(line.text) < 8
    return starts


def _starts(lines: Sequence[Line]) -> list[bool]:
    widths = sorted(len(line.text) for line in lines)
    width = widths[len(widths) * 9 // 10]
    if width > _UNWRAPPED:
        return _unwrapped_starts(lines)
    hanging = _hanging(lines)
    opening = [line.text for line in lines if line.opens]
    # Text that is pasted or double-spaced has a paragraph for each line.
    spaced = sum(map(is_dated, opening)) * 3 < len(opening) * 2 and len(opening) == len(lines)
    starts, dated, named = [], False, False
    for index, line in enumerate(lines):
        start = hanging[index] if hanging[index] is not None else None if spaced else line.opens
        if start is None:
            start = not index or _looks_new(lines[index - 1].text, line.text, width, dated, named)
        if start:
            dated, named = False, opens_reference(line.text)
        dated = dated or is_dated(line.text) or bool(re.search(ADDRESS, line.text))
        starts.append(start)
    return starts


def _looks_new(before: str, text: str, width: int, dated: bool, named: bool) -> bool:
    if before.endswith(_UNFINISHED) or _is_fragment(text):
        return False
    full = width > 45 and len(before) + len(text.partition(" ")[0]) > width * 0.8
    if opens_reference(text):
        stopped = before[-1] in ".)]?" or before[-1].isdigit() or "/" in before.rpartition(" ")[2]
        return (dated and (stopped or is_dated(text))) or not full
    if text[0].islower() or text[0].isdigit():
        return not (full or named)
    if named:
        return dated and is_dated(text) and not full
    return dated or not full or before.endswith(".")


def _unwrapped_starts(lines: Sequence[Line]) -> list[bool]:
    """Only what cannot stand alone, such as an address on a line of its own, is joined."""
    starts = [True]
    for before, line in pairwise(lines):
        cut = before.text.endswith(("[", " and"))
        rest = re.match(rf"\({YEAR}\)", line.text) and not is_dated(before.text)
        starts.append(not (_is_fragment(line.text) or cut or rest))
    return starts


def _is_fragment(text: str) -> bool:
    """An address alone, or what follows one."""
    closing = r"[][.,#\s]*+(?:$|(?i:accessed|retrieved) )"
    return re.match(rf"(?:{ADDRESS}|[a-z-]++/\d{{7}})\s?\S*+$|{closing}", text) is not None


def _hanging(lines: Sequence[Line]) -> list[bool | None]:
    """Which lines begin an entry, in the columns whose indents show it."""
    margins: dict[int, list[float]] = {}
    for line in lines:
        margins.setdefault(line.column, []).append(line.indent)
    edges = {
        column: min(each) + 1.5 for column, each in margins.items() if max(each) > min(each) + 1.5
    }
    sides = [line.indent < edges[line.column] if line.column in edges else None for line in lines]

    def share(side: bool) -> float:
        texts = [line.text for line, at in zip(lines, sides, strict=True) if at is side][:200]
        return sum(map(opens_reference, texts)) / max(len(texts), 1)

    flush, indented = share(True), share(False)
    if abs(flush - indented) < 0.25:
        return [None] * len(lines)
    return [None if side is None else side == (flush > indented) for side in sides]
