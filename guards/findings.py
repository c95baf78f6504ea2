"""What counts as a finding, and which object in a model's answer is its review."""

import re
from collections.abc import Sequence

from .embedded import objects_with
from .failure import Failure
from .shapes import Record, array, mapping, string, strings, whole

SEVERITIES = ("P0", "P1", "P2", "P3")
TYPES = ("error", "omission")
SAFE, GATED, MANUAL = CLASSES = ("safe_auto", "gated_auto", "manual")
ANCHORS = (0, 25, 50, 75, 100)
MAX_TITLE = 100
SOFT_ARRAYS = ("residual_risks", "deferred_questions")

_ENUMS = {"severity": SEVERITIES, "finding_type": TYPES, "autofix_class": CLASSES}
_TEXTS = ("title", "section", "why_it_matters")


def valid_finding(value: object) -> Record | None:
    """The schema's nine fields and no others; None if one is missing or off its enum.

    An overlong title is no reason to lose a finding. A blank fix is no fix.
    """
    given = mapping(value)
    evidence, anchor = array(given.get("evidence")), whole(given.get("confidence"))
    if not (
        all(isinstance(given.get(field), str) for field in _TEXTS)
        and given["title"].strip()
        and all(given.get(field) in values for field, values in _ENUMS.items())
        and anchor in ANCHORS
        and evidence
        and all(isinstance(quotation, str) for quotation in evidence)
    ):
        return None
    fix = string(given.get("suggested_fix"))
    return {field: given[field] for field in (*_TEXTS, *_ENUMS)} | {
        "confidence": anchor,
        "evidence": evidence,
        "suggested_fix": fix if fix.strip() else None,
    }


def without_authority(finding: Record) -> Record:
    """A peer's finding is never applied unasked."""
    return finding | {"autofix_class": GATED} if finding["autofix_class"] == SAFE else finding


def peer_review(texts: Sequence[str], *, placeholders: bool = False) -> Record:
    """A pass implies a whole review: valid findings, none `safe_auto`, and a count of the rest.

    `texts` are the candidate answers, best first. With `placeholders`, the program is known to
    write an empty review beside its real one. Nothing else that the model wrote survives.
    """
    review = _review_in(texts, placeholders)
    valid = [finding for finding in map(valid_finding, review["findings"]) if finding]
    return {
        "findings": [_within_schema(without_authority(finding)) for finding in valid],
        **{field: strings(review.get(field)) for field in SOFT_ARRAYS},
        "malformed": len(review["findings"]) - len(valid),
    }


def _review_in(texts: Sequence[str], placeholders: bool) -> Record:
    """In one text the last top-level object wins, even if empty; among nested ones, a full one."""
    found = [list(objects_with("findings", text))[::-1] for text in texts]
    ranked = [
        each.value
        for objects in found
        for each in sorted(objects, key=lambda o: (o.nested, o.nested and not o.value["findings"]))
    ]
    full = [review for review in ranked if review["findings"]]
    if full and placeholders:
        return full[0]
    if not ranked:
        raise Failure("no_findings", "the answer holds no whole `findings` array; run it again")
    if not full and any(re.search(r'"findings\\*+"\s*+:\s*+\[\s*+\{', text) for text in texts):
        raise Failure("unfinished_answer", "the answer's findings are broken JSON; run it again")
    if not full and string(ranked[0].get("reviewer")).lower() == "placeholder":
        raise Failure("no_findings", "the answer is only a placeholder; run it again")
    return ranked[0]


def _within_schema(finding: Record) -> Record:
    title = finding["title"]
    if len(title) <= MAX_TITLE:
        return finding
    return finding | {"title": title[: MAX_TITLE - 1] + "…", "full_title": title}
