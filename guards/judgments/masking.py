"""Masking e-mail addresses and the caller's terms."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

EMAIL = ""  # what `mask` reports for an address, in place of a term
# A shorter term, such as "Li", is masked only as a word. A longer one is masked inside words too.
WHOLE_WORD_BELOW = 5
_MAX_LOCAL_PART = 200

# Scripts that put spaces between words come first, so that an address in Chinese prose does not
# take the sentence with it.
_SPACED = r"0-9A-Za-z_\u00c0-\u024f\u0300-\u052f"
_DOMAIN = (
    rf"@(?:(?:[{_SPACED}-]{{1,63}}\.){{1,8}}(?![\d_])[{_SPACED}]{{2}}[{_SPACED}-]*+"
    r"|(?:[\w-]{1,63}\.){1,8}[^\W\d_]{2,})"
)
# Matched against the reversed text. Papers list several people at once, as in {ann, bo}@uni.edu.
_LOCAL_PART = rf"""\}}[^{{}}@]+\{{|"[^"\n@]+"|[{_SPACED}.%+'\\-]*[{_SPACED}]|[\w.]*\w"""

Span = tuple[int, int, str]


def mask(text: str, terms: Sequence[str], emails: bool = True) -> tuple[str, list[str]]:
    """`text` with no address and no term left in it, and what each mask stands for.

    A term matches in any case and across line breaks. One that is a URL takes the rest of the URL.
    """
    spans = [*_addresses(text)] if emails else []
    if terms:
        # Lower case changes the length of no other letter, so places in the two texts agree.
        folded = _fold(text)
        spans += [span for term in terms for span in _occurrences(folded, term)]
    numbers = {term: number for number, term in enumerate(terms, 1)}
    pieces, found, done = [], [], 0
    for start, end, term in sorted(spans):
        if start >= done:
            pieces += [text[done:start], f"[redacted {numbers[term]}]" if term else "[email]"]
        found.append(term)
        done = max(done, end)
    return "".join([*pieces, text[done:]]), found


def _addresses(text: str) -> Iterator[Span]:
    for domain in re.finditer(_DOMAIN, text) if "@" in text else ():
        before = text[max(0, domain.start() - _MAX_LOCAL_PART) : domain.start()]
        if local := re.match(_LOCAL_PART, before[::-1]):
            yield domain.start() - local.end(), domain.end(), EMAIL


def _occurrences(folded: str, term: str) -> Iterator[Span]:
    is_word = len(term.strip()) < WHOLE_WORD_BELOW
    for spelling in {_fold(unicodedata.normalize(form, term)) for form in ("NFC", "NFD")}:
        pattern = r"[\s~]++".join(map(re.escape, spelling.split()))
        rest = r"""[^\s<>"')\]]*+""" if "/" in term else ""
        for match in re.finditer(pattern + rest, folded) if pattern else ():
            start, end = match.span()
            edges = (folded[max(0, start - 1) : start + 1], folded[end - 1 : end + 1])
            if not (is_word and any(map(_is_inside_word, edges))):
                yield start, end, term


def _is_inside_word(pair: str) -> bool:
    return len(pair) == 2 and all(letter.islower() for letter in pair)


def _fold(text: str) -> str:
    return text.replace("İ", "I").lower().replace("ς", "σ").replace("’", "'")
