"""Where a reference's imprint begins: the venue, place and publisher that other works share."""

import re

# One piece of a reference: from one mark to the next, with the mark.
_PIECE = re.compile(r"[^.,;?!()\"“”。．，；？（）《》]+.?")
_WORD = re.compile(r"[^\W\d]{2}")
_VENUE = re.compile(
    r"(?i)^\W*(?:in:? (?:the )?)?(?:proc\b|proceedings|retrieved|accessed|available (?:at|from|on)"
    r"|advances in neural|(?:transactions|annals|bulletin) o[fn]\b)|\b(?:journal of|conference on"
    r"|symposium on|workshop on|transactions on)\b|\b(?:journal|press|letters|reviews)\W*$"
    r"|学报|學報|杂志|雜誌|出版社"
)
# What follows a venue's name: a volume, or a year and a volume.
_VOLUME = re.compile(r"(?i) *+(?:\d{1,3} ?[(,:.]|vol\b|\d{4}(?: \w{3}(?: \d+)?)?; ?\d)")
_ENDS_IN_VOLUME = re.compile(r" \d{1,3}(?::\d[\d–-]*\W?| ?\()$")
# What is left of a book's reference from its place on, such as `San Francisco, CA: Jossey-Bass.`
_PLACE = re.compile(
    r" *+(?:[A-Z][a-z]++ ?){1,3}(?:, [A-Z][A-Za-z]{1,15})?: ?(?:[A-Z&][\w-]*+ ?){1,4}[\W\d]{0,30}$"
)


def own_pieces(prose: str) -> list[str]:
    """The pieces of a reference before its imprint, which hold its authors and title."""
    pieces: list[str] = []
    for match in _PIECE.finditer(prose):
        if not _WORD.search(piece := match[0]):
            continue
        if pieces and _VENUE.search(piece):
            break
        # A title may look like a place or end in a number, so two pieces must have passed.
        if len(pieces) > 1 and (
            _VOLUME.match(prose, match.end())
            or _ENDS_IN_VOLUME.search(piece)
            or _PLACE.match(prose, match.start())
        ):
            break
        pieces.append(piece)
    return pieces
