"""A LaTeX manuscript as one text: its includes put in, and its comments taken out."""

import os
import re

from ...guards.shapes import Record
from ...terminal import say
from ..model import Entry, broken, place
from ..project import Project
from ..source import Source

# It stands for a comment, and takes the line's end with it once lines have been counted.
COMMENT = "\ufde1"
_UNREAD = re.compile(
    r"\\(?:url|href|path)\{[^{}\n]*+\}|\\verb\*?(?P<fence>[^a-zA-Z\s]).{0,200}?(?P=fence)"
    r"|\\begin\{(?P<block>verbatim\*?|Verbatim|lstlisting|minted|comment|filecontents\*?)\}"
    r"|\\(?P<stop>iffalse|endinput)(?![A-Za-z])|\\.|%.*|^<<.*>>=$",
    re.M,
)
_INCLUDE = re.compile(
    r"\\(?:(?:sub)?(?:import|inputfrom|includefrom)\*?\s*+\{([^{}]*+)\}|input|include|subfile)"
    r"(?:\s*+\{([^{}#]++)\}|(?<=input) ++([\w./-]++))"
    r"|\\(?:maketitle|chapter|section|begin\{abstract\})"
)
_PICTURES = (".pgf", ".tikz", ".pdf_tex", ".eps_tex", ".pdf_t", ".pstex_t")


class Manuscript:
    def __init__(self, source: Source) -> None:
        self.project = Project(source)
        self.files: dict[str, str] = {}  # without comments, and with every line in its place
        self.embedded: dict[str, Source] = {}  # the files of `filecontents`
        self.missing: list[Entry] = []
        self._in_body = False
        text = self._joined(source, "").partition("\\end{document}")[0]
        self.text = re.sub(f"{COMMENT}(?:\n[ \t]*+(?!\n))?", "", text)
        self._places: dict[str, Record] = {}

    def where(self, key: str) -> Record:
        """The first place at which `key` is an argument, or one of a list of them."""
        if not self._places:
            for path, text in self.files.items():
                for number, line in enumerate(text.split("\n"), 1):
                    for word in re.findall(r"(?<![^\s{,])([^\s{},]++)\s*+[,}]", line):
                        self._places.setdefault(word, {"file": path, "line": number})
        return self._places.get(key, {"file": self.project.manuscript.path})

    def _joined(self, source: Source, folder: str) -> str:
        text = self.files[source.path] = self._without_comments(source)
        if source is not self.project.manuscript and "\\begin{document}" in text:
            text = text.replace("\\end{document}", "")
        out, position, line = [], 0, 1
        for found in _INCLUDE.finditer(text):
            if not (found[2] or found[3]):
                self._in_body |= text[found.start() - 1 : found.start()] != "{"
                continue
            line += text.count("\n", position, found.start())
            out += [text[position : found.start()], self._included(found, folder, source.at(line))]
            position, line = found.end(), line + found[0].count("\n")
        return "".join([*out, text[position:]])

    def _included(self, found: re.Match[str], folder: str, location: Record) -> str:
        name = os.path.join(found[1] or "", (found[2] or found[3]).strip().strip('"'))
        if name.endswith(_PICTURES):
            return ""
        names = [os.path.join(base, name + end) for base in ("", folder) for end in (".tex", "")]
        found_as = next((each for each in names if self.project.manuscript.beside([each])), None)
        if found_as and (path := self.project.manuscript.beside([found_as])):
            with self.project.including(path, location) as source:
                return self._joined(source, os.path.dirname(found_as))
        if self._in_body:
            cause = f"{name} is missing, so what it cites is unknown; add it or remove this line"
            self.missing.append(broken("missing_include", cause, location, name))
        else:
            say(f"read-refs: {place(location)}: skipping {name}, a missing part of the preamble")
        return ""

    def _without_comments(self, source: Source) -> str:
        text, out, position = source.text(), [], 0
        while found := _UNREAD.search(text, position):
            out.append(text[position : found.start()])
            position = _block_end(found)
            if position > found.end():
                block = text[found.end() : position]
                out.append(f"{COMMENT}\n" * block.count("\n"))
                named = re.match(r"(?:\[[^]]*+\])?\{([^{}]++)\}", block)
                if named and (found["block"] or "").startswith("filecontents"):
                    self.embedded[named[1]] = Source(
                        f"{source.path} ({named[1]}).bib", block.encode()
                    )
            elif found["fence"]:
                out.append(re.sub(r"[\\{}$]", "", found[0].removeprefix("\\verb")[1:-1]))
            else:
                out.append(COMMENT if found[0][0] == "%" else found[0])
        return "".join([*out, text[position:]])


def _block_end(found: re.Match[str]) -> int:
    """The end of what LaTeX does not typeset as prose, where `found` opens such a block."""
    text, start = found.string, found.end()
    if found["block"] or found[0].startswith("<<"):
        closing = f"\\end{{{found['block']}}}" if found["block"] else "\n@"
        end = text.find(closing, start)
        return len(text) if end < 0 else end + len(closing)
    before = text[max(0, found.start() - 60) : found.start()].rpartition("\n")[2]
    if not found["stop"] or re.search(r"\\(?:let|if)", before):
        return start
    if found["stop"] == "iffalse":
        depth = 1
        for word in re.compile(r"\\(if(?!f\b|thenelse)[a-zA-Z@]*+|fi\b|else\b)").finditer(
            text, start
        ):
            depth += word[1].startswith("if") - (word[1] == "fi")
            if depth == 0 or (depth == 1 and word[1] == "else"):
                return word.end()
    return len(text)
