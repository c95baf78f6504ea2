"""A reference as fields. Free text is cut where one record's title, authors and venue are found."""

import re
from itertools import accumulate
from typing import NamedTuple

from ..shapes import Record
from . import names, titles, venues, work
from .identifiers import without_links
from .spelling import fold, parts, plain, squashed, words
from .titles import Title

YEAR = r"(?<![\w.-])(?:1[5-9]|2[01])\d\d(?=[a-z]?\b)"
_LABEL = r"^\s*+(?:\[[^\]\s]{1,20}\]|\(?\d{1,4}[.)]|[-*•])\s++"
_BREAKS = frozenset('.,;:?!"“”„«»‘()[]*_。《》/')
_SENTENCE_END = r"(?<=\w\w)[.?!](?:\s|$)|[\"”»。]|, (?=[A-Z]|in\b)|$"
_CONTINUES = r",? (?!in\b|vol|pp?\b|ed|no\b|chap|arxiv|preprint|to appear|accepted|submitted)[a-z]"
_DATE = rf"\(?(?:{YEAR}[a-z]?(?:, [^()]{{1,20}}(?=\)))?|n\. ?d\.|in press)\)?[.,:]?"
_ACCESSED = r"(?i)\b(?:accessed|retrieved|cited|visited)\b[^;()\[\]]{0,24}?\d{4}"
_PROSE = r"[^\W\d]{2,}+(?:[ :-]++[^\W\d]{2,}+){2}|[\u3400-\u9fff]{5}"
_JOINING = frozenset(("and", "et", "al", "others", "jr")) | names.PARTICLES


class Cited(NamedTuple):
    title: str
    authors: str
    years: set[int]
    venue: str  # of free text, all that follows the title
    numbers: str  # where the volume and pages stand
    standalone: bool = False


def of_fields(item: Record, text: str) -> Cited:
    authors = names.shown(work.people(item, "author") or work.people(item, "editor"))
    # CSL has no way to say that a list of authors was cut short.
    if authors and ("et al" in text or "and others" in text):
        authors += " et al."
    title = ": ".join(filter(None, (work.first(item, "title"), work.first(item, "subtitle"))))
    volume, pages = work.first(item, "volume"), work.first(item, "page", "page-first")
    numbers = f"vol. {volume}, " * bool(volume) + f"pp. {pages}" * bool(pages)
    venue = ", ".join(work.venues(item))
    if "rXiv" in venue or "rxiv" in venue:
        venue = without_links(venue)
    return Cited(title, authors, work.years(item), venue, numbers, work.stands_alone(item))


class Text:
    """A free-text reference, ready to be read against each record."""

    def __init__(self, text: str) -> None:
        self.text = re.sub(_LABEL, "", plain(without_links(text)))
        self._parts = parts(self.text)
        self.words = list(map(fold, self._parts[1::2]))
        self.letters = "".join(self.words)
        self._word_at = {at: n for n, at in enumerate(accumulate(map(len, self.words), initial=0))}
        # Word n stands from _edges[2n] to _edges[2n + 1].
        self._edges = list(accumulate(map(len, self._parts)))

    def read(self, item: Record, known: list[Title]) -> Cited:
        places = work.venues(item)
        span = self._exact_title(known, places) or self._near_title(known)
        if span is None:
            return self._without_title(item, places)
        head, tail = self.text[: span[0]], self.text[span[1] :]
        date = re.search(_DATE, head)
        if date and re.search(r"[^\W\d]{2}", head[: date.start()]):
            # Words between the date and the title belong to the title.
            stray = re.search(r"[^\W\d_]{2}", head[date.end() :])
            start = date.end() + stray.start() if stray else span[0]
            return _cited(self.text[start : span[1]], head[: date.start()], date[0], tail)
        if not re.search(r"[^\W\d_]{2}", head):
            end = Text(tail)._authors_end(item)
            head, tail = head + tail.lstrip()[:end], tail.lstrip()[end:]
        return _cited(self.text[span[0] : span[1]], head, head, tail)

    def _exact_title(self, known: list[Title], places: tuple[str, ...]) -> tuple[int, int] | None:
        """A whole title or else a shortened one, with whatever the reference adds to it."""
        for title in known:
            if span := self._find(title.letters, places):
                return span[0], self._title_end(span[1], title, places, whole=True)
        for title in known:
            for short in titles.shortenings(title.text):
                if span := self._find(squashed(short), places):
                    return span[0], self._title_end(span[1], title, places, whole=False)
        return None

    def _find(self, letters: str, places: tuple[str, ...]) -> tuple[int, int] | None:
        at = -1
        for _ in range(8):
            if not letters or (at := self.letters.find(letters, at + 1)) < 0:
                break
            start, end = self._word_at.get(at), self._word_at.get(at + len(letters))
            if start is None or end is None or not self._opens(start):
                continue
            stop = self._edges[2 * end - 1]
            if self._breaks(end) or venues.locate(self.text[stop:], places) == 0:
                return self._edges[2 * start], stop
        return None

    def _title_end(self, end: int, title: Title, places: tuple[str, ...], whole: bool) -> int:
        rest = self.text[end:]
        marked = re.match(rf"[?!)]?(?:: ?| [-–—]++ |—)(?=\w)|(?={_CONTINUES})", rest)
        opening = marked or (None if whole else re.match(r"[?!.,]? (?=\w)", rest))
        if opening is None:
            return end
        stop = re.compile(_SENTENCE_END).search(rest, opening.end() + 1)
        added = rest[opening.end() : stop.start() if stop else None]
        if venues.locate(rest[opening.end() :], places) == 0:
            return end
        echoes = len(set(words(added)) & set(words(title.text))) * 2 >= len(words(added)) > 1
        return end + opening.end() + len(added) if marked or echoes else end

    def _near_title(self, known: list[Title]) -> tuple[int, int] | None:
        """The run of clauses in which the title's words most outnumber the others."""
        wanted = {word for title in known for word in words(title.text)}
        best, best_score, start, score = (0, 0), 0.0, 0, 0.0
        seen: set[str] = set()
        for at, word in enumerate(self.words):
            if self._opens(at) and score <= 0:
                start, score, seen = at, 0.0, set()
            score += 1 if word in wanted and word not in seen and len(word) > 1 else -0.7
            seen.add(word)
            if score > best_score and self._breaks(at + 1):
                best, best_score = (start, at + 1), score
        if not best_score:
            return None
        span = self._edges[2 * best[0]], self._edges[2 * best[1] - 1]
        return span if titles.likeness(self.text[slice(*span)], known) >= titles.NEAR else None

    def _without_title(self, item: Record, places: tuple[str, ...]) -> Cited:
        """For a style that prints no title, or a title that is not the record's."""
        end = self._authors_end(item)
        # The J of "J. Chem. Phys." looks like one more initial.
        back = re.search(r"\b[A-Z]\.? ?$", self.text[:end])
        if back and venues.locate(self.text[back.start() :], places) == 0:
            end = back.start()
        head, rest = self.text[:end], self.text[end:]
        at = venues.locate(rest, places)
        if at is None:
            stop = re.search(_SENTENCE_END, rest)
            at = stop.start() if stop and re.search(_PROSE, rest[: stop.start()]) else 0
        if re.search(_PROSE, rest[:at]):
            return _cited(rest[:at], re.split(_DATE, head)[0], self.text[: end + at], rest[at:])
        head += rest[:at]
        return _cited("", re.sub(_DATE, ",", head), head, rest[at:])

    def _authors_end(self, item: Record) -> int:
        """Where the text stops being the record's names, initials and a date."""
        people = work.people(item, "author") or work.people(item, "editor")
        known = _JOINING.union(words(names.shown(people)))
        for at, word in enumerate(self.words):
            written = self._parts[2 * at + 1]
            is_initials = names.is_initials(written) and (len(word) < 3 or self._breaks(at + 1))
            if not (word in known or is_initials or re.match(YEAR, word)):
                return self._edges[2 * at]
        return len(self.text)

    def _breaks(self, at: int) -> bool:
        """Whether punctuation, or either end of the text, comes before word `at`."""
        gap = self._parts[2 * at]
        if at in (0, len(self.words)):
            return True
        return not _BREAKS.isdisjoint(gap) or (len(gap) > 1 and not set("'’–—").isdisjoint(gap))

    def _opens(self, at: int) -> bool:
        if self._breaks(at):
            return True
        before = self._parts[2 * at - 1]
        initials = names.is_initials(before) and not self._breaks(at - 1) and len(before) < 3
        return before == "al" or initials or re.match(YEAR, before) is not None


def _cited(title: str, authors: str, dated: str, tail: str) -> Cited:
    """A year beside the authors is the year; only without one does the rest count."""
    tail = re.sub(_ACCESSED, "", tail)
    unpaged = re.sub(r"\b\d++ ?[-–]++ ?\d++\b(?![-–])|\bpp?\. ?\d++", "", tail)
    years = re.findall(YEAR, dated) or re.findall(YEAR, unpaged.replace(".", ". "))
    return Cited(
        title.strip(' .,"“”'),
        authors.strip(" ,:(\"“‘'"),
        set(map(int, years)),
        tail.strip(" .,?!\"”’'*_"),
        tail,
    )
