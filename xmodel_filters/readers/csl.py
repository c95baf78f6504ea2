"""One spelling of a work's fields, whatever file they came from, and its reference text."""

import re

from ..guards.shapes import Record, array, mapping
from .model import Entry, broken

MAX_AUTHORS = 30
OTHERS = {"literal": "others"}
# Only these reach a record, so abstracts, notes, keywords and attachments are never sent.
_FIELDS = (
    "type", "title", "container-title", "collection-title", "genre", "edition", "version", "volume",
    "issue", "number", "page", "publisher", "publisher-place", "DOI", "URL", "ISBN", "PMID",
)  # fmt: skip
_DOI = r"10\.\d{4,9}/\S+"


def entry(fields: Record, location: Record, key: str = "") -> Entry:
    """The entry for a work whose `fields` have CSL's names."""
    item = tidy(fields)
    if not any(name in item for name in ("title", "author", "container-title", "DOI", "URL")):
        cause = "entry has no title, author, DOI or URL; add what identifies the work"
        return broken("invalid_entry", cause, location, key)
    when = fields.get("issued")
    return Entry(reference_text(item, when if isinstance(when, str) else ""), location, key, item)


def tidy(fields: Record) -> Record:
    item: Record = {}
    for name in _FIELDS:
        if (value := fields.get(name)) and (text := _text(value)):
            item[name] = text
    for role in ("author", "editor"):
        if people := [name for each in array(fields.get(role)) if (name := _person(each))]:
            item[role] = people
    if year := _year(fields.get("issued")):
        item["issued"] = {"date-parts": [[year]]}
    if "page" in item:
        item["page"] = re.sub(" ?[-‐‑–—]+ ?", "-", item["page"])
    if item.get("URL", "").lower().startswith(("file:", "/", "zotero:", "internal-pdf:")):
        del item["URL"]
    url = item.get("URL", "")
    if doi := re.search(_DOI, item.get("DOI") or (url if "doi.org/" in url else "")):
        item["DOI"] = doi[0].replace("%2F", "/")
    return item


def reference_text(item: Record, undated: str = "") -> str:
    """The whole reference, in the manner of APA. `undated` is such as "in press"."""
    get = item.get
    year = item["issued"]["date-parts"][0][0] if "issued" in item else undated[:40].strip()
    editors = f"{_names(item['editor'])} (Ed.)" if "editor" in item else ""
    lead = _names(item["author"]) if "author" in item else editors
    numbers = get("volume", "") + (f"({item['issue']})" if "issue" in item else "")
    venue = (get("container-title"), get("collection-title"), numbers, get("page"))
    edition = get("edition", "")
    doi, url = get("DOI", ""), get("URL", "")
    parts = (
        f"{lead} ({year})".strip() if year else lead,
        get("title"),
        f"Edition {edition}" if edition and "ed" not in edition.lower() else edition,
        "version" in item and f"Version {item['version']}",
        "author" in item and editors and f"In {editors}",
        ", ".join(filter(None, venue)),
        " ".join(filter(None, (get("genre"), get("number")))),
        ", ".join(filter(None, (get("publisher"), get("publisher-place")))),
        "ISBN" in item and not doi and f"ISBN {item['ISBN']}",
        "PMID" in item and f"PMID {item['PMID']}",
    )
    words = [part if part[-1] in ".?!" else f"{part}." for part in parts if part]
    if doi:
        words.append(f"https://doi.org/{doi}" if doi.startswith("10.") else f"doi:{doi}")
    if url and not (doi and doi.lower() in url.lower().replace("%2f", "/")):
        words.append(url)
    return " ".join(words)


def person(name: str) -> Record:
    """A name in any of BibTeX's three orders, or as PubMed writes it."""
    parts = [part.strip() for part in name.split(",") if part.strip()]
    if len(parts) > 2:
        family, suffix, given = parts[0], parts[1], ", ".join(parts[2:])
        if given.rstrip(".") in ("Jr", "Sr", "II", "III", "IV"):
            suffix, given = given, suffix
        return {"family": family, "given": given, "suffix": suffix}
    if len(parts) == 2:
        return {"family": parts[0], "given": parts[1]}
    words = [word for word in "".join(parts).split(" ") if word]
    if len(words) < 2 or words == ["et", "al."]:
        return OTHERS if words[:1] in (["others"], ["et"]) else {"family": "".join(words)}
    if words[-1].isupper() and len(words[-1].replace(".", "")) < 4 and not words[0].isupper():
        if words[-1] not in ("II", "III", "IV"):
            return {"family": " ".join(words[:-1]), "given": words[-1]}
    start = next((n for n, word in enumerate(words) if word[0].islower()), len(words) - 1)
    return {"family": " ".join(words[start:]), "given": " ".join(words[:start])}


def _text(value: object) -> str:
    if isinstance(value, list):
        value = value[0]
    return " ".join(str(value).split()) if isinstance(value, str | int) else ""


def _person(value: object) -> Record:
    name = person(value) if isinstance(value, str) else mapping(value)
    parts = {key: text for key, part in name.items() if part and (text := _text(part))}
    if "family" not in parts:
        whole = parts.get("literal") or parts.get("name") or parts.get("given")
        return {"literal": whole} if whole else {}
    for particle in ("non-dropping-particle", "dropping-particle"):
        if particle in parts:
            parts["family"] = f"{parts[particle]} {parts['family']}"
    return {key: parts[key] for key in ("family", "given", "suffix") if key in parts}


def _year(value: object) -> int | None:
    if isinstance(value, dict):
        value = value.get("date-parts") or value.get("raw") or value.get("literal") or value
    found = re.search(r"(?<!\d)[12]\d{3}(?!\d)", str(value or ""))
    return int(found[0]) if found else None


def _names(people: list[Record]) -> str:
    shown = [", ".join(name.values()) for name in people[:MAX_AUTHORS] if name != OTHERS]
    return "; ".join(shown if len(shown) == len(people) else [*shown, "et al."])
