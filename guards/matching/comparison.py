"""One reference against one record, field by field."""

import re
from typing import NamedTuple

from ..shapes import Record
from . import names, titles, venues, work
from .identifiers import Identifiers
from .reading import YEAR, Cited
from .titles import Title

# A title of so many words is seldom shared by chance.
_DISTINCTIVE = 5
_MAX_SHOWN = 500


class Comparison(NamedTuple):
    record: Record
    is_work: bool  # the fields show it to be the cited work, whatever the identifiers say
    differences: list[Record]
    doubt: str  # why it cannot confirm the reference, though nothing may differ
    agreed: int  # only to choose between records
    preprint: bool


def difference(field: str, cited: object, found: object) -> Record:
    def shown(value: object) -> object:
        too_long = isinstance(value, str) and len(value) > _MAX_SHOWN
        return f"{str(value)[:_MAX_SHOWN]}…" if too_long else value

    return {"field": field, "cited": shown(cited), "found": shown(found)}


def compare(
    cited: Cited, record: Record, known: list[Title], ids: Identifiers, linked: bool
) -> Comparison:
    """`linked` says that the reference gives this record's own identifier."""
    places = work.venues(record)
    preprint = _is_preprint(record, places, ids)
    people = work.people(record, "author") or work.people(record, "editor")
    authors = names.compare(cited.authors, people)
    if (
        authors.agree is False
        and (editors := work.people(record, "editor"))
        and work.is_book(record)
    ):
        authors = max(authors, names.compare(cited.authors, editors), key=lambda a: bool(a.agree))
    title = titles.agreement(cited.title, known) if cited.title and known else None
    venue, doubt = _venue(cited, record, places, preprint, linked)
    volume, page = _volume(cited, record), _page(cited, record)
    years = work.years(record)
    year = _year(cited, record, years, preprint, volume)

    near = bool(title) or (title == 0 and titles.likeness(cited.title, known) >= titles.NEAR)
    distinctive = cited.title.count(" ") + 1 >= _DISTINCTIVE
    placed = bool(venue and year)
    if title:
        same_kind = not (cited.standalone or venues.is_standalone(cited.venue))
        by_title = distinctive and same_kind and (venue or year or _is_serial(cited))
        is_work = authors.shared > 0 or placed or by_title or (authors.agree is None and year)
    elif near:
        is_work = (authors.agree and (venue or year)) or (
            placed and (authors.shared or distinctive)
        )
    else:
        located = placed and volume and page
        by_authors = placed and title == 0 and authors.shared > 1 and page is not False
        is_work = authors.agree and (located or by_authors) and volume is not False
    if linked:
        is_work = near or (title is None and (authors.shared or placed or authors.agree is None))

    if not linked and work.is_book(record) and year is False:
        doubt, year = "only another edition is on record", None
    if doubt and not linked and authors.shared:
        # Another form of the work may have another year, title and list of authors.
        found = {}
    else:
        found = {
            "title": (title, cited.title, known and known[0].text),
            "author": (authors.agree, cited.authors, names.shown(people)),
            "year": (None if doubt else year, _listed(cited.years), _listed(years)),
            "venue": (venue, _venue_shown(cited.venue), places and places[0]),
        }
        if venue:
            found["volume"] = (volume, cited.numbers.strip(" .,"), work.first(record, "volume"))
            found["page"] = (page, cited.numbers.strip(" .,"), work.first(record, "page"))
    differences = [
        difference(field, ours, theirs)
        for field, (agrees, ours, theirs) in found.items()
        if agrees is not None and not agrees
    ]
    if not doubt and not (linked or authors.agree or (placed and not (people and cited.authors))):
        doubt = "too little could be compared"
    if not doubt and cited.title and not known:
        doubt = "the record has no title"
    agreed = (title or 0) + sum(map(bool, (authors.agree, year, venue, volume, page)))
    return Comparison(record, bool(is_work), differences, doubt, agreed, preprint)


def _is_preprint(record: Record, places: tuple[str, ...], ids: Identifiers) -> bool:
    if places:
        return venues.is_preprint_server(places[0])
    stated = record.get("type") == "posted-content" or record.get("genre") == "preprint"
    return stated or bool(ids.arxiv) or venues.is_preprint_server(work.first(record, "publisher"))


def _venue(
    cited: Cited, record: Record, places: tuple[str, ...], preprint: bool, linked: bool
) -> tuple[bool | None, str]:
    """Whether the venues agree, or else why the record is of another form of the work."""
    if places and not preprint and venues.locate(cited.venue, places) is not None:
        return True, ""
    named = venues.is_named(cited.venue)
    as_preprint = named and venues.is_preprint_server(cited.venue)
    if preprint:
        published = named and (not as_preprint or venues.is_meeting(cited.venue))
        if published or (as_preprint and _is_serial(cited) and _has_pages(cited)):
            return None, "only a preprint is on record"
        return as_preprint or None, ""
    if not places or work.stands_alone(record):
        if work.stands_alone(record) and not linked and _has_pages(cited) and _is_serial(cited):
            return None, "only a work of another type is on record"
        return None, ""
    publisher = tuple(work.texts(record.get("publisher")))
    if as_preprint and not linked:
        return None, "only the published version is on record"
    if cited.standalone or (venues.is_standalone(cited.venue) and not _has_pages(cited)):
        if linked and not cited.standalone:
            return None, ""
        return None, "" if linked else "only a work of another type is on record"
    if not named or as_preprint or cited.venue in publisher:
        return None, ""
    if all(map(venues.is_series, places)) and not re.search(r"(?i)\bj(?:ournal|\.| )", cited.venue):
        return None, ""
    if record.get("type") not in ("article-journal", "journal-article") and venues.resembles(
        cited.venue, places
    ):
        return None, "" if linked else "the venue's name could not be confirmed"
    return False, ""


def _year(
    cited: Cited, record: Record, years: set[int], preprint: bool, volume: bool | None
) -> bool | None:
    if not cited.years or not years:
        return None
    if preprint:
        # Any version of a preprint may be cited.
        years = set(range(min(years), max(years) + 1))
    elif volume and work.appeared_late_in_year(record):
        years = years | {max(years) + 1}
    return not years.isdisjoint(cited.years)


def _volume(cited: Cited, record: Record) -> bool | None:
    volume = work.first(record, "volume")
    if not volume.isdecimal() or not cited.numbers:
        return None
    if volume.lstrip("0") in re.findall(r"[1-9]\d*+", cited.numbers):
        return True
    stated = re.search(
        r"(?i)\bvol(?:ume|\.)? ?(\d++)|\b(\d++) ?(?:\(\d++\)[:,]|:) ?\d", cited.numbers
    )
    if stated is None or re.fullmatch(YEAR, volume) or re.fullmatch(YEAR, stated[1] or stated[2]):
        return None
    return False if record.get("type") not in ("chapter", "paper-conference") else None


def _page(cited: Cited, record: Record) -> bool | None:
    pages = re.findall(r"[1-9]\d*+", work.first(record, "page", "article-number"))
    if not pages or not cited.numbers:
        return None
    if pages[0] in re.findall(r"[1-9]\d*+", cited.numbers):
        return True
    # An article that is not yet in an issue, or is known by its number, starts at page 1.
    stated = re.search(r"(?:pp\. ?|[:,] ?)(\d{1,9})[-–]++\d++(?:[.,]|$)", cited.numbers)
    if stated is None or len(pages) != 2 or "1" in (pages[0], stated[1]) or pages[0] == pages[1]:
        return None
    return False


def _has_pages(cited: Cited) -> bool:
    return re.search(r"\d[-–]++\d|\d[:(] ?\d|\bvol\. \d", cited.numbers) is not None


def _is_serial(cited: Cited) -> bool:
    return _has_pages(cited) or venues.is_meeting(cited.venue)


def _venue_shown(venue: str) -> str:
    return re.sub(r"^[Ii]n:? ", "", venue)


def _listed(years: set[int]) -> str:
    return " or ".join(map(str, sorted(years)))
