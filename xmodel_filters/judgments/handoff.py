"""The two directions of `parse-handoff`."""

import sys
from typing import NoReturn

from ..files import read_text
from ..guards.failure import Failure
from ..guards.judgments.envelope import emit, malformed, parse
from ..guards.shapes import Record
from ..stream import Stream
from ..terminal import say

STAGE = "parse-handoff"


def read_envelope(path: str, findings_path: str | None, skip: bool) -> NoReturn:
    stream = Stream(STAGE)
    # Until an envelope says which judgment it is, this sends its error to the right report.
    record: Record | None = {"kind": "handoff"}
    try:
        record = parse(_text(path))
        if record and findings_path:
            record["owner_findings"] = _findings(findings_path)
    except Failure as failure:
        stream.fail(record or {}, failure)
    if record and skip:
        from .compare import NOT_CONFIGURED, SKIPPED

        message = "no model is set, so the envelope was not sent; go on single-model"
        record.setdefault("error", {"stage": STAGE, "code": NOT_CONFIGURED, "message": message})
        say(f"{SKIPPED} {message}")
    if record:
        stream.write(record)
    stream.finish()


def write_envelopes(path: str) -> NoReturn:
    stream = Stream(STAGE)
    for record in stream.records(None if path == "-" else read_text(path).encode(), admit=False):
        try:
            if "unreadable" in record and "error" in record:
                stream.write(record)
            else:
                sys.stdout.buffer.write(emit(record).encode())
        except Failure as failure:
            stream.write(stream.fail(record, failure))
    stream.finish()


def _text(path: str) -> str:
    try:
        return read_text(path)
    except Failure as failure:
        raise malformed(failure.message) if failure.code == "not_utf8" else failure from None


def _findings(path: str) -> object:
    """A list of findings, one on each line, or a reviewer's return."""
    found = list(Stream(STAGE).records(read_text(path).encode(), path, admit=False))
    return found[0] if len(found) == 1 and "findings" in found[0] else found
