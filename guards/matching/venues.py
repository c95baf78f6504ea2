"""Venues: a name agrees with its abbreviation and its acronym, and with no longer or shorter one."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from . import venue_names
from .spelling import words

_JOINING = frozenset(venue_names.JOINING.split())
_MEETINGS = frozenset(venue_names.MEETINGS.split())
_OPTIONAL = frozenset(venue_names.OPTIONAL.split())
_APPARATUS = frozenset(venue_names.APPARATUS.split())
# A full stop parts two names only after a word that is no abbreviation.
_BREAK = (
    r"[,;:()\[\]\"“”]|\s[-–—]++\s|[–—]|'?\b[A-Za-z]?\d++\b|\b[Ii]n press\b"
    r"|(?:(?<=[A-Z]{4})|(?<=\b[a-z]{4})|(?<=[a-z]{4}(?:ce|re|ng|on|ns|cs|gy|ry|ms|rs))|(?<=[a-z]{9}))\.\s"
    r"|\.\s(?=In\b|Springer|Elsevier|Wiley|IEEE[.,;]|ACM[.,;]|PMLR|Curran|MIT Press|AAAI Press)"
)
_COUNTRY = r"(?i)(?<=sci)(\w*+\.?),? (?:of the United States(?: of America)?|U\.? ?S\.? ?A\b\.?)"
_MAX_PIECES, _MAX_RUN = 24, 4


class _Name(NamedTuple):
    words: tuple[str, ...]
    core: tuple[str, ...]  # without the optional ones
    meeting: bool


def locate(cited: str, names: tuple[str, ...]) -> int | None:
    """Where in the cited text one of the record's venues is named, if anywhere."""
    forms = _forms(names)
    for at, run in _runs(cited):
        if any(_same(ours, form) for ours in _spellings(run) for form in forms):
            return at
    return None


def is_named(cited: str) -> bool:
    """Whether the text holds more than dates, numbers and the words that label them."""
    return any(len("".join(piece)) > 1 for _, piece in _pieces(cited))


def is_meeting(cited: str) -> bool:
    """Whether it names a conference, in words or by an acronym."""
    named = [word for _, piece in _pieces(cited) for word in piece]
    return not _MEETINGS.isdisjoint(named) or any(map(venue_names.ALIASES.__contains__, named))


def is_series(name: str) -> bool:
    return re.match(venue_names.SERIES, name) is not None


def is_preprint_server(text: str) -> bool:
    return re.search(venue_names.PREPRINT_SERVERS, text) is not None


def is_standalone(cited: str) -> bool:
    """Whether it reads as the imprint of a book, thesis, report or data set."""
    return re.search(venue_names.STANDALONE, cited) is not None and not is_meeting(cited)


def resembles(cited: str, names: tuple[str, ...]) -> bool:
    """Whether all of a conference's or book's name is among the other's words."""
    ours = {word for _, piece in _pieces(cited) for word in _name(piece).core}
    for name in names:
        theirs = {word for _, piece in _pieces(name) for word in _name(piece).core}
        shared = sum(any(_abbreviates(one, other) for one in ours) for other in theirs)
        if shared >= 3 and shared >= 0.75 * min(len(ours), len(theirs)):
            return True
    return False


def _pieces(text: str) -> list[tuple[int, tuple[str, ...]]]:
    """The words between each two breaks, and where they start."""
    text = re.sub(_COUNTRY, r"\1", text[:600]) if "U" in text else text[:600]
    found, start = [], 0
    for end, following in [*(each.span() for each in re.finditer(_BREAK, text)), (len(text), 0)]:
        if end - start > 0 and (written := words(text[start:end])):
            kept = [
                word
                for word in written
                if word not in _JOINING and word not in _APPARATUS
                if not (word[0].isdigit() and word.endswith(("st", "nd", "rd", "th")))
            ]
            # The letter of "Physical Review A" is no article.
            if written[-1] in ("a", "d", "l") and (kept or found):
                kept.append(written[-1])
            if kept:
                found.append((start, tuple(kept)))
        start = following
    return found[:_MAX_PIECES]


def _runs(text: str) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Each piece, alone and with those that follow, since a name may hold a break itself."""
    pieces = _pieces(text)
    for index, (at, _) in enumerate(pieces):
        run: tuple[str, ...] = ()
        for _, piece in pieces[index : index + _MAX_RUN]:
            run += piece
            yield at, run


@lru_cache(maxsize=1024)
def _forms(names: tuple[str, ...]) -> list[_Name]:
    """Each name whole, without its subtitle or aside, and by any acronym that it gives."""
    runs = []
    for name in names:
        pieces = [piece for _, piece in _pieces(name)]
        main = [piece for _, piece in _pieces(re.split(r"[:(]|\s[-–—]\s|\. [A-Z]\w{4}", name)[0])]
        runs += [sum(pieces, ()), sum(main, ())]
        runs += [piece for piece in pieces if len(piece) == 1 and piece[0].upper() in name]
        if is_meeting(name):
            runs += [run for _, run in _runs(name) if _name(run).meeting or len(run) > 2]
        runs.append(sum((p for _, p in _pieces(re.sub(r"\([^()]*+\)", "", name))), ()))
    return [form for run in dict.fromkeys(runs) if run for form in _spellings(run)]


@lru_cache(maxsize=4096)
def _spellings(run: tuple[str, ...]) -> list[_Name]:
    name = _name(run)
    short = name.core or name.words[-1:]
    full = venue_names.ALIASES.get(short[0], "") if len(short) == 1 else ""
    return [
        name,
        *(_name(sum((p for _, p in _pieces(each)), ())) for each in full.split("|") if each),
    ]


def _name(run: tuple[str, ...]) -> _Name:
    core = tuple([word for word in run if word not in _OPTIONAL])
    return _Name(run, core, not _MEETINGS.isdisjoint(run))


def _same(one: _Name, other: _Name) -> bool:
    if not one.core or not other.core:
        return len(one.words) > 1 and _word_for_word(one.words, other.words)
    if _word_for_word(one.words, other.words):
        return True
    # "Machine Learning" is a journal, and "Conference on Machine Learning" is not.
    distinct = (one.meeting and other.meeting) or len(one.core) > 2
    if (one.meeting or other.meeting) and distinct and _word_for_word(one.core, other.core):
        return True
    if one.core == other.core and (len(one.core) > 3 or one.core[0] in venue_names.ALIASES):
        return True
    if len(one.core) == 1 == len(other.core):
        return one.core == other.core and (one.meeting or other.meeting) and len(one.core[0]) < 7
    return _is_acronym(one, other) or _is_acronym(other, one)


def _word_for_word(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    if len(one) != len(other) or len(one) == 1:
        # Nobody abbreviates a name of one word, and Cell is not Cells.
        return "".join(one) == "".join(other)
    return all(map(_abbreviates, one, other))


def _abbreviates(one: str, other: str) -> bool:
    """Either word is the other, its start ("Natl" and "Jpn" too) or the same with another ending."""
    if one[0] != other[0]:
        return False
    short, long = (one, other) if len(one) < len(other) else (other, one)
    if long.startswith(short):
        return True
    letters = iter(long)
    contracted = len(short) < 6 and (short[-1] == long[-1] or not set(short[1:]) & set("aeiou"))
    return contracted and all(letter in letters for letter in short)


def _is_acronym(short: _Name, name: _Name) -> bool:
    """The initials of every word that is not optional, and of any that are."""
    if len(short.core) != 1 and any(len(word) > 1 for word in short.core):
        return False
    acronym = "".join(short.core)
    if not 1 < len(acronym) < 9 or len(name.words) < 2:
        return False
    # A conference with an entry is known by that alone: ICCV is no other "I. C. on C. V.".
    if acronym in venue_names.ALIASES:
        return False
    reached = {0}
    for word in name.words:
        taken = {at + 1 for at in reached if acronym[at : at + 1] == word[0]}
        reached = taken | reached if word in _OPTIONAL or word == acronym else taken
    return len(acronym) in reached
