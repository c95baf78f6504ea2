"""What every reader returns, whatever its format."""

from collections.abc import Sequence
from typing import NamedTuple

from ..guards.failure import InvalidInput
from ..guards.shapes import Record


class Entry(NamedTuple):
    """One item of a bibliography, or the `problem` that stands in its place."""

    text: str
    location: Record
    key: str = ""  # what the source calls it; citations use it, and it becomes the id
    csl: Record | None = None
    label: str = ""  # what the list prints before it, such as 12
    problem: InvalidInput | None = None
    aliases: tuple[str, ...] = ()  # other keys that cite it


class Paragraph(NamedTuple):
    """Prose, in which a citation by key is a mark (see marks.py)."""

    text: str
    location: Record
    level: int = 0  # of a heading, from 1


class Reading(NamedTuple):
    entries: Sequence[Entry]  # the file's own list: all of these are reported
    prose: Sequence[Paragraph] = ()
    library: Sequence[Entry] = ()  # reported where cited
    also_cited: Sequence[tuple[str, Record]] = ()  # keys listed with no sentence; * for all
    records: Sequence[Record] = ()  # JSON lines, which are records already
    by_key: bool = False  # citations are marks only, so none is looked for in the words


def place(location: Record) -> str:
    """A location as messages give it."""
    if "line" in location:
        return f"{location['file']}:{location['line']}"
    within = (f", {unit} {location[unit]}" for unit in ("page", "paragraph") if unit in location)
    return location["file"] + "".join(within)


def broken(code: str, cause: str, location: Record, key: str = "") -> Entry:
    return Entry("", location, key, problem=InvalidInput(code, f"{place(location)}: {cause}"))
