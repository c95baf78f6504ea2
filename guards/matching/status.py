"""The registry's verdict on a reference.

MATCH implies that one record agrees with every field that both give, and that each identifier
cited leads to this work. NO_RECORD implies that no look-up failed. The order of the candidates
changes nothing.
"""

from typing import NamedTuple

from ..failure import invalid_field
from ..shapes import Record, mapping, objects, string
from . import identifiers, reading, titles, work
from .comparison import Comparison, compare, difference
from .identifiers import Identifiers
from .spelling import squashed, words

MATCH, MISMATCH, RETRACTED = "MATCH", "MISMATCH", "RETRACTED"
NO_RECORD, NOT_CHECKED = "NO_RECORD", "NOT_CHECKED"
MAX_REFERENCE = 20_000
_NAMES = {"doi": "DOI", "arxiv": "arXiv identifier"}


class Reference:
    """What a record cites: its `csl` if that has a title, or else its text."""

    def __init__(self, record: Record) -> None:
        self.item, self.text = mapping(record.get("csl")), string(record.get("reference_text"))
        self.ids = identifiers.of_item(self.item, self.text[:MAX_REFERENCE])
        self.title = work.first(self.item, "title")
        self.fault = ""
        if not self.title and len(self.text) > MAX_REFERENCE:
            self.fault = f"the reference is over {MAX_REFERENCE:,} characters long"
        elif not (self.title or self.text.strip() or any(self.ids) or work.venues(self.item)):
            self.fault = "there is no `csl` or `reference_text` to look up"


class _Candidate(NamedTuple):
    record: Record
    known: list[titles.Title]
    links: list[str]  # which of the cited identifiers are its own


def registry_status(record: Record) -> Record:
    """The `registry` key for a record with `candidates` and, from call-registry, `lookups`."""
    candidates, lookups = record.get("candidates"), mapping(record.get("lookups"))
    if candidates is None:
        return _verdict(NOT_CHECKED, reason=string(lookups.get("failure")) or "not looked up")
    if not isinstance(candidates, list) or len(objects(candidates)) < len(candidates):
        raise invalid_field("candidates", "an array of CSL-JSON objects")
    return judge(Reference(record), candidates, lookups)


def judge(reference: Reference, candidates: list[Record], lookups: Record) -> Record:
    if reference.fault:
        return _verdict(NOT_CHECKED, reason=reference.fault)
    ids, failure = reference.ids, string(lookups.get("failure"))
    compared = _compared(reference, candidates)
    works = [(each, links) for each, links in compared if each.is_work]
    # A DOI names one record, so a better fit elsewhere excuses nothing, unless it is a preprint's.
    named = [each for each, links in works if "doi" in links and not each.preprint]
    best = min(named or [each for each, _ in works], key=_rank, default=None)

    wrong, unproved, reason = [], "", ""
    for field, value in (("doi", ids.doi), ("arxiv", ids.arxiv)):
        own = [each for each, links in compared if field in links]
        if not value or any(each.is_work for each in own):
            continue
        exists = lookups.get(f"{field}_exists")
        if own:
            other = min(own, key=_rank)
            wrong.append(difference(field, value, _described(other.record)))
            reason = f"the {_NAMES[field]} belongs to another work"
            best = best or other
        elif field == "doi" and ids.guessed:
            continue
        elif exists is False or (not lookups and best and field == "doi"):
            wrong.append(difference(field, value, best and best.record.get(field.upper())))
            reason = f"the {_NAMES[field]} " + (
                "does not exist" if lookups else "is not the work's"
            )
        elif lookups:
            unproved = (
                f"the {_NAMES[field]} " + ("exists, but " if exists else "") + "has no record"
            )

    if best and best.is_work and _is_retracted(best, candidates):
        return _verdict(RETRACTED, best, wrong, reason)
    if wrong:
        return _verdict(MISMATCH, best, wrong, reason)
    if best and not (best.differences or best.doubt or unproved):
        return _verdict(MATCH, best)
    # A service that failed may hold a record that fits, unless the DOI has settled which it is.
    if failure and not named:
        return _verdict(NOT_CHECKED, reason=failure)
    if best and best.differences and not unproved:
        return _verdict(MISMATCH, best)
    return _verdict(
        NO_RECORD,
        best and best._replace(differences=[]),
        [],
        unproved or (best.doubt if best else ""),
    )


def _compared(reference: Reference, records: list[Record]) -> list[tuple[Comparison, list[str]]]:
    """Those with the cited title or identifier; the rest only if none of them fits."""
    fields = reading.of_fields(reference.item, reference.text) if reference.title else None
    if fields is None and not reference.text.strip():
        fields = reading.of_fields(reference.item, "")
    text = reading.Text("" if fields else reference.text)
    letters = squashed(fields.title) if fields else text.letters

    def each(candidates: list[_Candidate]) -> list[tuple[Comparison, list[str]]]:
        return [
            (
                compare(
                    fields or text.read(record, known),
                    record,
                    known,
                    identifiers.of_item(record),
                    bool(links),
                ),
                links,
            )
            for record, known, links in candidates
        ]

    likely, others = [], []
    for record in records:
        candidate = _Candidate(record, titles.of_record(record), _links(reference.ids, record))
        opens = any(title.letters[:24] in letters for title in candidate.known)
        (likely if opens or candidate.links else others).append(candidate)
    found = each(likely)
    if any(one.is_work and not one.differences and not one.doubt for one, _ in found):
        return found
    cited = set(words(f"{fields.title} {fields.authors}") if fields else text.words)
    return found + each([other for other in others if _overlaps(cited, other)])


def _overlaps(cited: set[str], candidate: _Candidate) -> bool:
    """Whether it shares its first author, or half of its title, with the reference."""
    lead = work.people({"author": objects(candidate.record.get("author"))[:1]}, "author")
    if not lead or not cited.isdisjoint(words(lead[0].family)):
        return True
    forms = (set(words(title.text.partition(":")[0])) for title in candidate.known)
    whole = (set(words(title.text)) for title in candidate.known)
    return any(2 * len(form & cited) >= len(form) for form in (*forms, *whole))


def _links(cited: Identifiers, record: Record) -> list[str]:
    if not cited.doi and not cited.arxiv:
        return []
    links = []
    if cited.doi and cited.doi.rpartition("/")[2][-4:] in str(record.get("DOI") or record).lower():
        links += ["doi"] * (identifiers.of_item(record).doi == cited.doi)
    if cited.arxiv:
        links += ["arxiv"] * (identifiers.of_item(record).arxiv == cited.arxiv)
    return links


def _rank(each: Comparison) -> tuple[object, ...]:
    fits = not each.differences and not each.doubt
    # With nothing to tell two records apart, a retraction is not passed over.
    tie = (
        not work.is_retracted(each.record),
        str(each.record.get("DOI")),
        str(each.record.get("URL")),
    )
    return (not fits, bool(each.doubt), len(each.differences), -each.agreed, each.preprint, *tie)


def _is_retracted(best: Comparison, candidates: list[Record]) -> bool:
    """One registry may know of a retraction that another has missed."""
    doi = string(best.record.get("DOI")).lower()
    twins = [each for each in candidates if doi and string(each.get("DOI")).lower() == doi]
    return any(map(work.is_retracted, twins or [best.record]))


def _described(record: Record) -> str:
    lead = "".join(f"{name.family}: " for name in work.people(record, "author")[:1])
    return lead + work.first(record, "title")


def _verdict(
    status: str, best: Comparison | None = None, wrong: list[Record] | None = None, reason: str = ""
) -> Record:
    differences = [*(wrong or []), *(best.differences if best else [])]
    verdict = {"status": status, "differences": differences, "record": best and best.record}
    return verdict | {"reason": reason} if reason else verdict
