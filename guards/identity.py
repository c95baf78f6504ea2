"""The parts of a reference that tell it from every other: identifiers, and authors and title."""

import re

_DOI = r"10\.\d{4,9}/(?:(?!\]\()[!#-~])+"
_ARXIV = r"(?<![\d.])\d{4}\.\d{4,5}(?!\d)|\b[a-z-]{4,8}/\d{7}(?!\d)"
_NUMBERED = r"(?:isbn|pmid)(?:-1[03])?\D{0,3}(\d[\d-]{5,16})"
_ADDRESS = r"https?://(?:www\.)?((?:(?!\]\()[!#-;=?-~])+)"
_ANY_ADDRESS = re.compile(f"{_ADDRESS}|{_DOI}")
_MAX_IDENTIFIERS = 8

_GOES_ON = r"[a-z0-9]|[.;_(-][a-z0-9]"
_AROUND_IDENTIFIER = (r"(?<![a-z0-9])", rf"(?:v\d+)?(?:\.pdf|\.full|\.abstract)?(?!{_GOES_ON})")
# A site's home page is the work only where it is asked for whole, and nothing below it.
_AROUND_SITE = (r"//(?:www\.)?", rf"/?+(?!{_GOES_ON})")

# One piece of a reference: from one mark to the next, with the mark.
_PIECE = r"[^.,;?!()\"“”。．，；？（）《》]+.?"
_VENUE = (
    r"(?i)^\W*(?:in:? (?:the )?)?(?:proc\b|proceedings|retrieved|accessed|available (?:at|from|on)"
    r"|advances in neural|(?:transactions|annals|bulletin) o[fn]\b)|\b(?:journal of|conference on"
    r"|symposium on|workshop on|transactions on)\b|\b(?:journal|press|letters|reviews)\W*$"
    r"|学报|學報|杂志|雜誌|出版社"
)
# What follows a venue's name: a volume, or a year and a volume.
_VOLUME = r"(?i) *(?:\d{1,3} ?[(,:.]|vol\b|\d{4}(?: \w{3}(?: \d+)?)?; ?\d)"
_ENDS_IN_VOLUME = r" \d{1,3}(?::\d[\d–-]*\W?| ?\()$"
# What is left of a book's reference from its place on, such as `San Francisco, CA: Jossey-Bass.`
_PLACE = r" *(?:[A-Z][a-z]+ ?){1,3}(?:, [A-Z][A-Za-z]{1,15})?: ?(?:[A-Z&][\w-]* ?){1,4}[\W\d]*$"


def without_addresses(reference: str) -> str:
    """An address names its work whole. Its pieces, such as a DOI's prefix, are not words."""
    return _ANY_ADDRESS.sub(" ", reference)


def identifiers(reference: str) -> list[str]:
    """For each DOI, arXiv id, ISBN, PMID and URL, a pattern that finds it in lower-case text."""
    text, patterns = unquoted(reference).lower().replace("\\", ""), []
    for kind in (_DOI, _ARXIV, _NUMBERED, _ADDRESS):
        for found in re.findall(kind, text)[:_MAX_IDENTIFIERS]:
            name = found.rstrip(".,;:)]>}/'-")
            is_site = kind is _ADDRESS and "/" not in name
            before, after = _AROUND_SITE if is_site else _AROUND_IDENTIFIER
            core = "-?".join(name.replace("-", "")) if kind is _NUMBERED else re.escape(name)
            patterns.append(before + core + after)
    return patterns


def own_pieces(prose: str) -> list[str]:
    """The pieces before the imprint, which other works share: venue, place, publisher, dates."""
    pieces: list[str] = []
    wordy = 0
    for match in re.finditer(_PIECE, prose):
        piece, start, end = match[0], match.start(), match.end()
        if not re.search(r"[^\W\d]{2}", piece):
            continue
        numbered = re.match(_VOLUME, prose[end : end + 20]) or re.search(_ENDS_IN_VOLUME, piece)
        placed = len(prose) - start < 100 and re.match(_PLACE, prose[start:])
        # Authors and a title come first, so two pieces must have passed.
        if (wordy and re.search(_VENUE, piece)) or (wordy > 1 and (numbered or placed)):
            break
        wordy += 1
        pieces.append(piece)
    return pieces


def unquoted(address: str) -> str:
    if "%" not in address:
        return address
    from urllib.parse import unquote

    return unquote(address)
