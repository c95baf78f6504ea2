"""The findings schema as a model is shown it."""

from ..guards.shapes import Record
from ..schemas import load


def findings_schema() -> Record:
    """With no `$schema` or title, since programs refuse keywords that they do not know."""
    return {key: load("findings")[key] for key in ("type", "required", "properties")}
