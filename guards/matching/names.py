"""Author lists. The record's names say how to read the cited ones, whatever their style."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from .spelling import fold, parts, words
from .work import Name

_CUT_SHORT = (
    r"(?i)\bet\.? ?al+(?:ii)?\b\.?|\b(?:and )?(?:\d++ )?others\b|\bu\. ?a\.|\. ?\. ?\.|等|и др"
)
_BETWEEN = r"(;|,|&|、|\b(?:and|AND|und|et|with)\b| [yu]\.? (?=[A-Z]))"
# Where one name ends in a list with no commas: "Keller A. G. Counihan T. D.".
_RUN_ON = r"(?<=\b[A-Z]\.) (?=[A-Z][^\s.,;]++ [A-Z]\.)"
_NOT_NAMES = frozenset(
    "jr sr ii iii iv ed eds editor editors hrsg by dr prof phd "  # noqa: SIM905
    "january february march july september october november december".split()
)
PARTICLES = frozenset("van von der den de del della di da dos du la le el al ter ten bin".split())  # noqa: SIM905
_GROUPS = frozenset(
    "collaboration consortium team group committee contributors developers project network "  # noqa: SIM905
    "investigators association society organization organisation institute initiative".split()
)
_NICKNAMES = {
    "bill": "william", "bob": "robert", "dick": "richard", "rick": "richard", "jim": "james",
    "joe": "joseph", "mike": "michael", "tom": "thomas", "tony": "anthony", "andy": "andrew",
    "dave": "david", "steve": "stephen", "nick": "nicholas", "ted": "edward", "kate": "katherine",
    "liz": "elizabeth", "jake": "jacob", "jack": "john", "sasha": "alexander", "charlie": "charles",
}  # fmt: skip


class Authors(NamedTuple):
    agree: bool | None  # None where the two lists cannot be compared
    shared: int  # how many of the record's family names are cited


def compare(cited: str, people: Sequence[Name]) -> Authors:
    """Agreement implies the record's first authors, in order, with no stranger among them.

    The list may stop early at "et al.", or after the first author or the sixth as some styles
    do. After an ellipsis it may give the last author.
    """
    named, *after = re.split(_CUT_SHORT, cited, maxsplit=1)
    chunks = _chunks(named)
    if not chunks or not people:
        return Authors(None, 0)
    persons = [person for person in people if not _is_group(person)]
    cited_words = {word for chunk in chunks for word in chunk.words}
    groups = [set(words(person.family)) - {"the"} for person in people if _is_group(person)]
    chunks = [c for c in chunks if not _names_group(c.words, groups)]
    if not chunks or not persons:
        return Authors(True, 1) if any(g <= cited_words for g in groups) else Authors(None, 0)
    found, at = _leading(chunks, persons)
    last = _chunks(after[0]) if after else []
    ends_well = not last or _leading(last, persons[-1:])[1] == len(last)
    whole = bool(after) or found in (1, len(persons)) or found >= 6
    if at == len(chunks) and whole and ends_well:
        return Authors(True, found)
    shared = sum(not cited_words.isdisjoint(_family_words(person)) for person in persons)
    if not shared and _is_latin(named) != _is_latin(persons[0].family):
        return Authors(None, 0)
    return Authors(False, shared)


def shown(people: Sequence[Name]) -> str:
    return "; ".join(", ".join(filter(None, (name.family, name.given))) for name in people)


def is_initials(word: str) -> bool:
    return (len(word) == 1 and word.lower() != word.upper()) or (len(word) < 5 and word.isupper())


class _Chunk(NamedTuple):
    """What stands between two separators: a name, or half of an inverted one."""

    written: list[str]
    words: list[str]
    after_comma: bool


def _chunks(text: str) -> list[_Chunk]:
    if "," not in text:
        text = re.sub(_RUN_ON, ";", text)
    pieces = ["", *re.split(_BETWEEN, text)]
    found = []
    for separator, piece in zip(pieces[::2], pieces[1::2], strict=True):
        written = [
            word
            for word in parts(piece)[1::2]
            if word[0].isalpha() and (word.lower() not in _NOT_NAMES or is_initials(word[:2]))
            if word not in ("II", "III")
        ]
        if written:
            found.append(_Chunk(written, list(map(fold, written)), separator == ","))
    return found


def _leading(chunks: list[_Chunk], persons: Sequence[Name]) -> tuple[int, int]:
    """How many persons open the cited list, and how many chunks they take."""
    at = 0
    for found, person in enumerate(persons):
        if at == len(chunks):
            return found, at
        chunk, rest = chunks[at], _beside_family(chunks[at], person)
        following = chunks[at + 1] if at + 1 < len(chunks) else None
        if following and following.after_comma and (rest is None or not _fits(rest, person, False)):
            both = _Chunk(chunk.written + following.written, chunk.words + following.words, True)
            given = following.written if rest is not None else _beside_family(both, person)
            is_next = rest is None and not all(map(is_initials, following.written))
            if is_next and _beside_family(following, person) != []:
                return found, at
            if given and _fits(given, person, not person.given and not rest):
                at += 2
                continue
        if rest is None or (rest and not _fits(rest, person, True)):
            return found, at
        at += 1
    return len(persons), at


def _beside_family(chunk: _Chunk, person: Name) -> list[str] | None:
    """The chunk's other words, if it holds the person's family name."""
    family = _family_words(person)
    spellings = {"".join(family), *family}
    if not (person.family.isascii() and "".join(chunk.written).isascii()):
        # Müller is also written Mueller.
        spellings |= {re.sub("(?<=[aou])e", "", each) for each in spellings}
        spellings.add("".join(words(re.sub("([äöüøÄÖÜØ])", r"\1e", person.family))))
    cited = chunk.words
    for size in range(min(len(cited), 4), 0, -1):
        for start in range(len(cited) - size + 1):
            if "".join(cited[start : start + size]) in spellings or (
                size > 1 and "".join(cited[start : start + size]) == "".join(words(person.family))
            ):
                rest = chunk.written[:start] + chunk.written[start + size :]
                return [word for word in rest if word not in PARTICLES]
    return None


def _family_words(person: Name) -> list[str]:
    """Those by which the person can be cited. Of a name in one piece, that is the last."""
    family, comma, _ = person.family.partition(",")
    found = [w for w in words(family) if not w.isdigit() and w not in ("jr", "sr", "ii", "iii")]
    if not person.given and not comma and family.isascii() | _is_latin(family):
        found = [word for word in found if len(word) > 1][-1:] or found
    return [word for word in found if word not in PARTICLES] or found


def _fits(given: list[str], person: Name, unknown_fits: bool) -> bool:
    """Whether these could be the person's given names or initials."""
    family = _family_words(person)
    known = [w for w in words(f"{person.given} {person.family}") if not w.isdigit()]
    for word in family:
        known.remove(word)
    if not given or not known:
        return bool(given) and (unknown_fits and len(given) < 5 or all(map(is_initials, given)))
    if person.given.isupper() and len(person.given) < 4:
        known += list(known[0])
    if len(given) > len(known) + 2:
        return False
    spelt = [fold(word) for word in given if not is_initials(word)]
    full = [word for word in known if len(word) > 1]
    if spelt and full and not is_initials(given[0]) and len(known[0]) > 1:
        return _is_variant("".join(spelt), "".join(full)) or any(
            _is_variant(spelt[0], word) for word in full
        )
    initials = {word[0] for word in known} | {_NICKNAMES.get(known[0], known[0])[0]}
    lead = fold(given[0])
    return lead[0] in initials or _NICKNAMES.get(lead, lead)[0] in initials


def _is_variant(one: str, other: str) -> bool:
    """Chris for Christopher, Bill for William, Sergei for Sergey."""
    if one.startswith(other) or other.startswith(one):
        return True
    one, other = _NICKNAMES.get(one, one), _NICKNAMES.get(other, other)
    return min(len(one), len(other)) > 4 and _outline(one) == _outline(other) or one == other


def _outline(name: str) -> str:
    name = name.replace("ph", "v").replace("f", "v").replace("ks", "x").replace("k", "c")
    return name[0] + re.sub(r"[aeiouyhj]|(.)(?=\1)", "", name[1:])


def _is_group(person: Name) -> bool:
    return not _GROUPS.isdisjoint(person.family.lower().split())


def _names_group(cited: list[str], groups: list[set[str]]) -> bool:
    return not _GROUPS.isdisjoint(cited) or any(len(cited) > 1 and g >= set(cited) for g in groups)


def _is_latin(text: str) -> bool:
    return any(word.isascii() and not word.isdigit() for word in words(text))
