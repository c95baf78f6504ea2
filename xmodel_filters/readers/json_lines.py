"""JSON lines of references, and CSL-JSON."""

from collections.abc import Callable
from typing import Any

from ..guards.failure import InvalidInput
from ..guards.shapes import Record
from ..guards.tiers import CLAIMS
from ..stream import Stream
from .model import Reading
from .source import Source

# What plainly meets the contract. Most records do, and are spared the import of jsonschema.
PLAINLY_VALID: dict[str, Callable[[Any], bool]] = {
    "id": lambda value: type(value) in (str, int),
    "reference_text": lambda value: isinstance(value, str) and bool(value.strip()),
    "citation_context": lambda value: isinstance(value, str),
    "csl": lambda value: isinstance(value, dict),
    "claims": lambda value: (
        value is None or (isinstance(value, list) and all(map(CLAIMS.__contains__, value)))
    ),
    "changed": lambda value: isinstance(value, bool),
    "primary": lambda value: value in ("VERIFIED", "MISMATCH", "NOT_FOUND"),
    **dict.fromkeys(("claim_rules", "location", "error"), lambda _: False),
}


def read(source: Source) -> Reading:
    return Reading([], records=list(Stream("read-refs").records(source.data, source.path)))


def check(record: Record) -> None:
    plain = all(PLAINLY_VALID[key](record[key]) for key in record.keys() & PLAINLY_VALID.keys())
    if not (plain and "reference_text" in record):
        from ..schemas import violation

        if problem := violation("reference", record):
            raise InvalidInput("invalid_record", problem)
