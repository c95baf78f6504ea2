"""Whether a search was for this reference. Every grounded route shares this rule.

A pass implies that the query, or the address of an opened page, holds one of the reference's
identifiers, its whole title, or enough of its words: two distinctive ones, or one with two weak
ones (common words, short words, numbers). They must also make up half of the query, unless there
are three. In scripts without spaces, a pair of neighbouring characters is 0.4 of a word.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from .vocabulary import COMMON_WORDS, EMPTY_WORDS, VENUE_WORDS

_EMPTY = frozenset(EMPTY_WORDS.split())
_VENUE = frozenset(VENUE_WORDS.split())
_COMMON = _VENUE.union(COMMON_WORDS.split())
_ASCII_WORDS = bytes(
    byte if byte > 127 or chr(byte).isalnum() else 32 for byte in range(256)
).lower()
_PAIRS_PER_WORD = 2.5

_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_RUNS = rf"([{_UNSPACED}]+)|([^\W_{_UNSPACED}]+)"
_DOI = r"10\.\d{4,9}/[^\s\"]+"
_ARXIV = r"(?<![\d.])\d{4}\.\d{4,5}(?!\d)"
_ADDRESS = r"https?://(?:www\.)?([^\s\"<>]+)"
_ANY_ADDRESS = re.compile(f"{_ADDRESS}|{_DOI}")
_ENDS = r"(?:[.,;:)\]>}']*+(?:\s|$)|\")"
_AROUND_IDENTIFIER = (r"(?<![a-z0-9])", rf"(?:v\d+)?(?:\.pdf|\.full|\.abstract)?(?:{_ENDS}|[/?#&])")
_AROUND_SITE = (r"//(?:www\.)?", f"/?{_ENDS}")


def is_about(queries: Iterable[str], pages: Iterable[str], reference: str) -> bool:
    """Whether any of the queries, or any of the opened pages, was for `reference`."""
    # An address names its work by identifier. Its pieces, such as a DOI's prefix, are not words.
    prose = _ANY_ADDRESS.sub(" ", reference)
    words = _words(prose)
    for probe in (*queries, *map(_unquoted, pages)):
        asked = _words(probe)
        if (
            _shares_words(set(asked) - _EMPTY, words)
            or _shares_identifier(probe.lower(), reference.lower())
            or _holds_title(asked, prose)
        ):
            return True
    return False


def _shares_words(asked: set[str], words: list[str]) -> bool:
    shared = asked.intersection(words)
    distinctive = pairs = 0
    for word in shared - _COMMON:
        if len(word) > 3 and not word.isdigit():
            distinctive += 1
        elif not word.isascii() and re.match(f"[{_UNSPACED}]", word):
            pairs += 1
    strength = distinctive + pairs / _PAIRS_PER_WORD
    if strength >= 3:
        return True
    weak = sum(len(word) > 1 for word in shared) - distinctive - pairs
    return (strength >= 2 or (strength >= 1 and weak >= 2)) and 2 * len(shared) >= len(asked)


def _shares_identifier(probe: str, reference: str) -> bool:
    for pattern in (_DOI, _ARXIV, _ADDRESS):
        for found in re.findall(pattern, reference):
            name = _unquoted(found).rstrip(".,;:)]>}/'")
            # A site's home page is the work only where it is asked for whole, and nothing below it.
            is_site = pattern is _ADDRESS and "/" not in name
            before, after = _AROUND_SITE if is_site else _AROUND_IDENTIFIER
            if name in probe and re.search(before + re.escape(name) + after, probe):
                return True
    return False


def _holds_title(asked: list[str], prose: str) -> bool:
    """For a title of common words alone: the query holds one whole sentence of the reference."""
    query = f" {' '.join(asked)} "
    for sentence in re.split(r"[.?!\"“”]", prose):
        words = _words(sentence)
        telling = [word for word in words if word.isalpha() and len(word) > 2]
        is_title = len(set(telling) - _EMPTY) > 1 and bool(set(telling) - _VENUE - _EMPTY)
        if is_title and not _names_venue(words) and f" {' '.join(words)} " in query:
            return True
    return False


def _names_venue(words: list[str]) -> bool:
    return words[0] == "in" or not _VENUE.isdisjoint(words[:1] + words[-1:])


def _words(text: str) -> list[str]:
    """Folded words in order; for a script without spaces, each pair of neighbours."""
    pieces = text.encode(errors="replace").translate(_ASCII_WORDS).decode().split()
    if text.isascii():
        return pieces
    words = []
    for piece in pieces:
        if piece.isascii():
            words.append(piece)
        else:
            words += _folded(piece)
    return words


@lru_cache(4096)
def _folded(piece: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", piece).casefold()
    bare = "".join(char for char in letters if unicodedata.category(char)[0] != "M")
    words = []
    for run, word in re.findall(_RUNS, unicodedata.normalize("NFC", bare)):
        words += [word] if word else [run[at : at + 2] for at in range(len(run) - 1)]
    return words


def _unquoted(address: str) -> str:
    if "%" not in address:
        return address
    from urllib.parse import unquote

    return unquote(address)
