"""The one stream runner: a line in, a line out, and failure as a record."""

import os
import sys
from collections.abc import Callable, Iterator
from itertools import chain
from typing import NoReturn

import orjson

from .command import EXIT_INVALID, as_failure
from .decoder import Decoder, Unreadable
from .guards.failure import Failure, InvalidInput
from .guards.shapes import Record, mapping, string
from .stages import stale
from .terminal import say_error

Step = Callable[[Record], Record]
"""Takes a record and returns the keys to add, or raises `Failure`."""

# Nothing is left of such a line to try again, so no stage drops this error.
_UNREADABLE = "invalid_json"
_KEPT_BYTES = 2000


def is_live(record: Record) -> bool:
    """Whether a stage has work to do: the record has not failed, and was not left unselected."""
    return "error" not in record and record.get("tier", True) is not None


def chunks() -> Iterator[bytes]:
    """Input as it arrives. What was written is flushed before each wait."""
    while True:
        sys.stdout.buffer.flush()
        if not (chunk := os.read(0, 1 << 18)):
            return
        yield chunk


class Stream:
    """One filter's view of its input and output."""

    def __init__(self, stage: str) -> None:
        self.stage = stage
        self.invalid = False
        self._stale_keys, self._stale_errors = stale(stage)
        self._last_said = ("", "")

    def records(
        self, data: bytes | None = None, name: str = "", admit: bool = True
    ) -> Iterator[Record]:
        """The records of stdin, or of the file `name` in `data`. A bad value becomes an error."""
        decoder = Decoder()
        for chunk in chain(chunks() if data is None else [data], [b""]):
            for item in decoder.feed(chunk):
                if isinstance(item, Unreadable):
                    yield self._bad(item, name)
                else:
                    yield self.admit(item) if admit else item

    def admit(self, record: Record) -> Record:
        """Drop what this stage and later ones wrote before."""
        for key in self._stale_keys.intersection(record):
            del record[key]
        if "error" in record:
            error = mapping(record["error"])
            rerun = string(error.get("stage")) in self._stale_errors
            if record["error"] is None or (rerun and error.get("code") != _UNREADABLE):
                del record["error"]
            else:
                record.pop("status", None)
        return record

    def apply(self, step: Step, record: Record) -> Record:
        """The record with the step's keys, or with its failure."""
        try:
            record.update(step(record))
        except Exception as error:
            self.fail(record, as_failure(error))
        return record

    def fail(self, record: Record, failure: Failure) -> Record:
        """Put the failure in the record and on stderr, where a run of like failures shows once."""
        self.invalid |= isinstance(failure, InvalidInput) or failure.code == "internal_error"
        record.pop("status", None)
        record.update(failure.adds)
        record["error"] = {"stage": self.stage, "code": failure.code, "message": failure.message}
        if self._last_said != (failure.code, failure.message):
            self._last_said = (failure.code, failure.message)
            name = record.get("id")
            place = f"{name}: " if isinstance(name, str | int) else ""
            say_error(failure.code, f"{self.stage}: {place}{failure.message}")
        return record

    def write(self, record: Record) -> None:
        try:
            line = orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE)
        except orjson.JSONEncodeError:
            kept = {key: value for key, value in record.items() if is_writable(value)}
            failure = InvalidInput(_UNREADABLE, "a record must be UTF-8, at most 250 levels deep")
            line = orjson.dumps(self.fail(kept, failure), option=orjson.OPT_APPEND_NEWLINE)
        sys.stdout.buffer.write(line)

    def finish(self, code: int = 0) -> NoReturn:
        sys.exit(code or (EXIT_INVALID if self.invalid else 0))

    def _bad(self, item: Unreadable, name: str) -> Record:
        place = f"{name}:{item.line}" if name else f"line {item.line}"
        record = {"unreadable": item.text[:_KEPT_BYTES].decode(errors="replace")}
        return self.fail(record, InvalidInput(_UNREADABLE, f"{place}: {item.cause}"))


def is_writable(value: object) -> bool:
    """Whether `value` can stand inside a record."""
    try:
        orjson.dumps([[[value]]])
    except orjson.JSONEncodeError:
        return False
    return True


def run(stage: str, step: Step) -> NoReturn:
    """Be the filter `stage`: apply `step` to each live record, and pass the rest through."""
    stream = Stream(stage)
    for record in stream.records():
        stream.write(stream.apply(step, record) if is_live(record) else record)
    stream.finish()
