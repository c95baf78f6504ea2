"""What a report says, apart from how it looks. Every string here is plain, untrusted text."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from ..guards.shapes import Record, mapping, whole

PROBLEMS, NOT_RUN, INCOMPLETE, CLEAN = "problems found", "not run", "incomplete", "clean"
SINGLE_MODEL_NOTE = (
    "Cross-model verification was configured but unavailable for this run. "
    "Results are single-model only."
)

_MAX_TOTAL = 2**53

Level = Literal["problem", "unchecked", "ok", "skipped"]
STATE_LEVELS: dict[str, Level] = {
    PROBLEMS: "problem",
    NOT_RUN: "unchecked",
    INCOMPLETE: "unchecked",
    CLEAN: "ok",
}


class Marked(NamedTuple):
    """Text behind one of our own markers, which formats show unescaped so that grep finds it."""

    marker: str
    text: str = ""


class Links(NamedTuple):
    urls: Sequence[str]


class Quote(NamedTuple):
    """Text whose line breaks matter, such as a critique."""

    text: str


class Pair(NamedTuple):
    """Two values to show side by side."""

    cited: str
    found: str


Value = str | Marked | Links | Quote | Pair


class Row(NamedTuple):
    cells: Sequence[Value]
    level: Level = "ok"
    summary: str = ""  # one line that stands for the row, as in a CI annotation
    details: Sequence[tuple[str, Value]] = ()  # shown beneath the table, or on unfolding the row
    evidence: Sequence[tuple[str, Value]] = ()  # more of the same, for the page alone
    tags: Sequence[tuple[str, str]] = ()  # what the page can filter by, such as ("Tier", "RANDOM")
    file: str = ""
    line: int = 0


class Table(NamedTuple):
    title: str
    columns: Sequence[str]
    rows: Sequence[Row]
    minor: Sequence[str] = ()  # columns that a narrow terminal does without


class Report(NamedTuple):
    title: str
    state: str
    coverage: str  # such as "17 of 60 checked"
    facts: Sequence[Value]
    notes: Sequence[Value]  # what the reader must know before trusting the facts
    tables: Sequence[Table]
    data: Record  # the same for programs: `--format json` adds it to the state and the notes
    bar: Sequence[tuple[str, int, Level]] = ()

    @property
    def headline(self) -> str:
        return f"{self.state}: {self.coverage}"


def state(*, problems: object, checked: object, gaps: object) -> str:
    """The first state that holds. Nothing is clean unless it was checked and nothing is missing."""
    if problems:
        return PROBLEMS
    if not checked:
        return NOT_RUN
    return INCOMPLETE if gaps else CLEAN


def missing(positions: Iterable[object]) -> int:
    """How many records are absent, going by the `position` of those that came.

    Lists may follow one another, so an index seen twice calls for every other index twice.
    """
    seen: dict[int, Counter[int]] = {}
    for position in positions:
        index, total = (whole(mapping(position).get(key)) for key in ("index", "total"))
        if index is not None and total and index <= total < _MAX_TOTAL:
            seen.setdefault(total, Counter())[index] += 1
    return sum(
        max(0, total * max(indexes.values()) - indexes.total()) for total, indexes in seen.items()
    )


def plain(value: Value) -> str:
    if isinstance(value, Marked):
        return f"{value.marker} {value.text}".strip()
    if isinstance(value, Links):
        return " ".join(value.urls)
    if isinstance(value, Pair):
        return f'cited "{value.cited}", found "{value.found}"'
    return value.text if isinstance(value, Quote) else value


def clipped(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
