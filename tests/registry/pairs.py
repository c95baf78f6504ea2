"""Pairs of a citation and a record, as match-record's input: as fields, and in three styles."""

import re

from tests.harness import SHARED, parse


def name(written):
    *given, family = re.sub(r" \d{4}$", "", written).split()
    return {"given": " ".join(given), "family": family}


def as_csl(entry):
    item = {
        "title": entry.get("title"),
        "author": [name(each) for each in entry.get("author", "").split(" and ") if each],
        "issued": entry.get("year") and {"date-parts": [[int(entry["year"])]]},
        "container-title": entry.get("booktitle") or entry.get("journal"),
        "DOI": entry.get("doi"),
    }
    return {key: value for key, value in item.items() if value}


def initials(person, after=".", between=" "):
    return between.join(part[0] + after for part in re.split("[ -]", person["given"]) if part)


def fields(item):
    year = item["issued"]["date-parts"][0][0] if "issued" in item else "n.d."
    return item.get("author", []), year, item["title"], item.get("container-title"), item.get("DOI")


def sentence(text):
    return "" if not text else text if text[-1] in ".?!" else f"{text}."


def apa(item):
    people, year, title, venue, doi = fields(item)
    names = [f"{each['family']}, {initials(each)}" for each in people]
    if len(names) > 20:
        names[19:] = [f"... {names[-1]}"]
    elif len(names) > 1:
        names[-1] = f"& {names[-1]}"
    link = f" https://doi.org/{doi}" if doi else ""
    return f"{', '.join(names)} ({year}). {sentence(title)} {sentence(venue)}{link}"


def vancouver(item):
    people, year, title, venue, doi = fields(item)
    names = [f"{each['family']} {initials(each, '', '')}" for each in people]
    names[6:] = ["et al"] * (len(names) > 6)
    link = f" doi:{doi}" if doi else ""
    return f"{', '.join(names)}. {sentence(title)} {sentence(venue)} {year}.{link}"


def ieee(item):
    people, year, title, venue, doi = fields(item)
    names = [f"{initials(each)} {each['family']}" for each in people]
    if len(names) > 6:
        names = [f"{names[0]} et al."]
    elif len(names) > 1:
        names[-1] = f"and {names[-1]}"
    place, link = f"in {venue}, " if venue else "", f", doi: {doi}" if doi else ""
    return f'{", ".join(names)}, "{title}," {place}{year}{link}.'


STYLES = {
    "fields": lambda item: {"csl": item},
    "APA": lambda item: {"reference_text": apa(item)},
    "Vancouver": lambda item: {"reference_text": vancouver(item)},
    "IEEE": lambda item: {"reference_text": ieee(item)},
}


def hallmark(style):
    """The valid pairs, and the corrupted ones whose fields differ."""
    rows = parse((SHARED / "benchmarks/hallmark-dev-pairs.jsonl").read_text(encoding="utf-8"))
    return [
        {"id": row["bibtex_key"], "valid": row["label"] == "VALID"}
        | STYLES[style](as_csl(row["cited"]))
        | {"candidates": [as_csl(row["true"])]}
        for row in rows
        if row["label"] == "VALID" or row["differing_fields"]
    ]


def recorded():
    """Real citations, each with the record that it is linked to."""
    rows = parse((SHARED / "recorded/registries/pairs.jsonl").read_text(encoding="utf-8"))
    return [
        {"id": row["doi"], "candidates": [row["record"]]} | _cited(row["cited"]) for row in rows
    ]


def _cited(cited):
    if isinstance(cited, str):
        return {"reference_text": cited}
    item = {
        "title": cited["article-title"],
        "author": [{"literal": cited["author"]}],
        "issued": {"raw": cited["year"]},
        "container-title": cited["journal-title"],
        "volume": cited.get("volume"),
        "page": cited.get("first-page"),
    }
    return {"csl": item}
