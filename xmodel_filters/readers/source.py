"""A file that is being read."""

from typing import NamedTuple

from .. import files
from ..guards.failure import InvalidInput
from ..guards.shapes import Record


class Source(NamedTuple):
    path: str
    data: bytes
    allow_outside: bool = False

    def text(self) -> str:
        """Its text, with every line ending in LF."""
        if self.data.startswith((b"\xff\xfe", b"\xfe\xff")) or b"\0" in self.data:
            raise self.refusal("not_utf8", "not UTF-8 text; save it as UTF-8, DOCX or PDF")
        try:
            text = self.data.decode("utf-8-sig")
        except UnicodeDecodeError:
            raise self.refusal("not_utf8", "not UTF-8; save it as UTF-8") from None
        return text.replace("\r\n", "\n").replace("\r", "\n")

    def at(self, line: int) -> Record:
        return {"file": self.path, "line": line}

    def refusal(self, code: str, cause: str) -> InvalidInput:
        return InvalidInput(code, f"{self.path}: {cause}")


def open_source(path: str, allow_outside: bool = False) -> Source:
    return Source(path, files.read_bytes(path), allow_outside)
