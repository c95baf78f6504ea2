"""A plain list of references."""

import re

from .model import Entry, Reading
from .source import Source


def read(source: Source) -> Reading:
    lines = enumerate(source.text().split("\n"), 1)
    return Reading(
        [
            Entry(
                re.sub(r"^(?:\[\d+\]|\d{1,3}[.)]|[-*•]) ", "", " ".join(line.split())),
                source.at(number),
            )
            for number, line in lines
            if line.strip()
        ]
    )
