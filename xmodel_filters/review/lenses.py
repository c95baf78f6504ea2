"""The lenses: their names, which get a peer, and what each reads of a unified document."""

from typing import NamedTuple

KIND = "doc_review"
SWEEP = "whole-doc"
SINGLE_MODEL = ("coherence", "feasibility", "design-lens", "scope-guardian")


class Lens(NamedTuple):
    persona: str  # the name of its brief among a skill's personas
    sections: tuple[str, ...] = ()  # level-two headings; none means the whole document


_PRODUCT = ("goal capsule", "product contract")
CROSS_MODEL = {
    "adversarial": Lens("adversarial-document-reviewer", _PRODUCT),
    "product-lens": Lens("product-lens-reviewer", _PRODUCT),
    "security-lens": Lens("security-lens-reviewer"),
    SWEEP: Lens("whole-doc-reviewer"),
}
NAMES = (*CROSS_MODEL, *SINGLE_MODEL)


def lens_named(name: str) -> str | None:
    """The lens that a short name or a persona's name means."""
    short = name.strip().lower().removesuffix("-reviewer").removesuffix("-document")
    return short if short in NAMES else None
