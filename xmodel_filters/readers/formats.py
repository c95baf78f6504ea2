"""The one table of formats. A new one needs a row here, and a module with `read(source)`."""

import os
import re

# The name for `--from`: the reader's module, and the file names that imply it.
FORMATS = {
    "bibtex": ("bibtex", ".bib .bibtex .biblatex"),
    "ris": ("ris", ".ris"),
    "csl-json": ("json_lines", ".json .csljson"),
    "csl-yaml": ("csl_yaml", ".yaml .yml"),
    "jsonl": ("json_lines", ".jsonl .ndjson"),
    "csv": ("table", ".csv"),
    "tsv": ("table", ".tsv .tab"),
    "list": ("plain", ""),
    "bbl": ("latex", ".bbl"),
    "latex": ("latex", ".tex .ltx .latex .rnw"),
    "markdown": ("markdown", ".md .markdown .qmd .rmd .mdown"),
    "docx": ("docx", ".docx .docm"),
    "pdf": ("pdf", ".pdf"),
}
_OPENINGS = {b"%PDF-": "pdf", b"PK\x03\x04": "docx"}
# Tried in turn on stdin, and on a file whose name says nothing.
_SIGNS = (
    ("jsonl", rb'\A\s*+(?:\[\s*+)?(?:\{\s*+["}]|\]\s*+\Z)'),
    ("latex", rb"^[ \t]*+\\(?:documentclass|begin\{(?:document|thebib)|bibitem|entry\{)"),
    ("bibtex", rb"^[ \t]*+@[A-Za-z]++[ \t]*+[{(]"),
    ("ris", rb"^TY  ?- "),
    ("markdown", rb"\A---\r?$|^#{1,6} ++(?i:references|bibliography)"),
    ("csv", rb'(?i)\A(?:[^\n]{0,2000}[,;\t])?"?title"?[,;\t][^\n]{0,2000}$(?<![.])'),
)


def format_of(path: str, data: bytes) -> str:
    ending = os.path.splitext(path)[1].lower()
    for name, (_, endings) in FORMATS.items():
        if ending in endings.split():
            return name
    for opening, name in _OPENINGS.items():
        if data.startswith(opening):
            return name
    head = data[: 1 << 16].removeprefix(b"\xef\xbb\xbf")
    return next((name for name, sign in _SIGNS if re.search(sign, head, re.M)), "list")
