"""From a file to its records."""

from importlib import import_module
from typing import NamedTuple, NoReturn

from ..guards.failure import InvalidInput
from ..guards.shapes import Record
from ..stream import Stream
from .formats import FORMATS, format_of
from .ids import Ids, derived_id
from .source import open_source


class Request(NamedTuple):
    path: str
    format: str | None = None
    uncited: bool = False
    allow_outside: bool = False


def run(request: Request, annotations: str | None, since: str | None) -> NoReturn:
    stream = Stream("read-refs")
    try:
        found = records(request, stream)
    except InvalidInput as failure:
        found = [stream.fail({"location": {"file": request.path}}, failure)]
    for record in found:
        stream.write(record)
    stream.finish(int(any("error" in record for record in found)))


def records(request: Request, stream: Stream) -> list[Record]:
    source = open_source(request.path, request.allow_outside)
    module = FORMATS[request.format or format_of(source.path, source.data)][0]
    reading = import_module(f"{__package__}.{module}").read(source)
    ids, found = Ids(), []
    for record in reading.records:
        from .json_lines import check

        if "error" not in record:
            record.setdefault("id", ids.claim(derived_id(str(record.get("reference_text")))))
            record.setdefault("claims", None)
            stream.apply(lambda each: check(each) or {}, record)
        found.append(record)
    for entry in reading.entries:
        record = {"id": ids.claim(entry.key or derived_id(entry.text)), "location": entry.location}
        if entry.problem:
            stream.fail(record, entry.problem)
        else:
            record |= {"reference_text": entry.text, "claims": None} | (
                {"csl": entry.csl} if entry.csl else {}
            )
        found.append(record)
    if not found:
        raise source.refusal("no_references", "no references found")
    return found
