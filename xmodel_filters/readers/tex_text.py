"""LaTeX as the words that it prints, in one pass that no malformed input can stop."""

import re
import unicodedata
from functools import cache

_ACCENTS = dict(zip("`'^~=u.\"rHvdckb", "̧̨̣̱̀́̂̃̄̆̇̈̊̋̌", strict=True))
_WORDS = {
    **dict(zip("i j o O l L ss ae AE oe OE aa AA".split(), "i j ø Ø ł Ł ß æ Æ œ Œ å Å".split(), strict=True)),
    **{name: name for name in ("TeX", "LaTeX", "BibTeX", *"&%$#_{}")},
    **dict.fromkeys((*" \n\t\\,;:", "newblock", "space", "quad", "par", "item", "newline"), " "),
    **dict.fromkeys("""
        - / @ ! ( ) [ ] em it bf sc tt rm sf sl cal relax protect emph textit textbf textsc texttt
        textrm textsf textup textnormal text mbox mathrm ensuremath itshape bfseries scshape
        upshape normalfont ttfamily rmfamily small footnotesize scriptsize large unskip xspace
        ignorespaces allowbreak nobreak urlprefix natexlab left right begingroup endgroup
    """.split(), ""),
}  # fmt: skip
# The leading arguments that print nothing: [ is an optional one, and { a required one.
_SILENT = {
    **dict.fromkeys("""
        label index bibinfo bibfield noopsort vspace hspace end selectlanguage foreignlanguage
        bibliographystyle pagestyle thispagestyle phantom hypertarget hyperlink BibitemShut
    """.split(), "{"),
    **dict.fromkeys("includegraphics textcolor color todo usepackage".split(), "[{"),
    **dict.fromkeys("caption item hyperref showeprint".split(), "["),
    **dict.fromkeys("setlength setcounter addtocounter multicolumn resizebox".split(), "{{"),
    "begin": "{[",
    "penalty": "{",
}  # fmt: skip
_LIGATURES = {"~": " ", "---": "—", "--": "–", "``": "“", "''": "”", "{": "", "}": "", "$": ""}
_SPECIAL = re.compile(r"\\(?:([A-Za-z]++)\*?+\s*+|(.))|[{}$~]|---?|``|''", re.S)
_VERBATIM = ("url", "nolinkurl", "path", "doi", "href")
_MAX_ARGUMENT = 4000


def argument(tex: str, start: int, opening: str = "{") -> tuple[str | None, int]:
    """The argument at `start` and its end. None, and `start`, if there is none that closes soon."""
    begin = start
    while tex[begin : begin + 1].isspace() and begin < start + 100:
        begin += 1
    if not tex.startswith(opening, begin):
        return None, start
    depth, closing = 0, "}" if opening == "{" else "]"
    for mark in _brackets().finditer(tex, begin + 1, begin + _MAX_ARGUMENT):
        if mark[0] == closing and depth == 0:
            return tex[begin + 1 : mark.start()], mark.end()
        depth += (mark[0] == "{") - (mark[0] == "}")
    return None, start


def to_text(tex: str, name_unknown: bool = True) -> str:
    """An unknown macro with no argument may be a journal's name, so by default its name is kept."""
    out, position, accent = [], 0, ""
    while True:
        found = _SPECIAL.search(tex, position)
        plain = tex[position : found.start() if found else None]
        if accent and (plain := plain.lstrip()):
            plain, accent = plain[0] + accent + plain[1:], ""
        out.append(plain)
        if not found:
            break
        position, name = found.end(), found[1] or found[2]
        if name is None:
            out.append(_LIGATURES[found[0]])
            if accent and found[0] == "}":
                out.append({"\u0303": "~", "\u0302": "^"}.get(accent, ""))
                accent = ""
        elif name in _ACCENTS:
            accent = _ACCENTS[name] + accent
        else:
            text, position = _macro(name, tex, found, name_unknown)
            out.append(text + accent)
            accent = ""
    text = " ".join("".join(out).split())
    return text if text.isascii() else unicodedata.normalize("NFC", text)


def verbatim(tex: str) -> str:
    """A URL or DOI, in which only the escapes are LaTeX."""
    return re.sub(r"\\url|\\(?=[_%&#~$])|[{}\s]", "", tex)


def _macro(name: str, tex: str, found: re.Match[str], name_unknown: bool) -> tuple[str, int]:
    position = found.end()
    if name in _VERBATIM:
        address, position = argument(tex, position)
        if name == "href" and not name_unknown:
            return "", position
        return ("doi:" if name == "doi" else "") + verbatim(address or "") + " " * (
            name == "href"
        ), position
    if name == "penalty":
        return "", position + (tex[position : position + 1] == "0")
    for opening in _SILENT.get(name, ""):
        position = argument(tex, position, opening)[1]
    if name in _WORDS or name in _SILENT:
        text = _WORDS.get(name, "")
        return text + " " * (name.endswith("TeX") and found[0][-1].isspace()), position
    if tex.startswith("{", position) and not tex.startswith("{}", position) and name[:4] != "text":
        return "", position
    text = _symbol(name)
    if text is None:
        text = name if name_unknown else ""
    return text + " " * (found[0][-1].isspace() and name[:4] != "text"), position


@cache
def _brackets() -> re.Pattern[str]:
    return re.compile(r"\\.|[{}\]]", re.S)


@cache
def _symbol(name: str) -> str | None:
    spec = _symbols().get_macro_spec(name)
    if spec is None:
        return None
    text = spec.simplify_repl
    return text if isinstance(text, str) and (text == "%" or "%" not in text) else ""


@cache
def _symbols():  # type: ignore[no-untyped-def]
    from pylatexenc.latex2text import get_default_latex_context_db

    return get_default_latex_context_db()
