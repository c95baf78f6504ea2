"""The one verdict reader.

A result of `VERIFIED` implies that the text declares it, by a `Verdict:` label or by opening a
line, and declares nothing else. A rejection is read more freely: it only sends a person to look.
"""

import re
from typing import NamedTuple

VERIFIED, MISMATCH, NOT_FOUND, NOT_SEARCHED = "VERIFIED", "MISMATCH", "NOT_FOUND", "NOT_SEARCHED"
VERDICTS = (VERIFIED, MISMATCH, NOT_FOUND, NOT_SEARCHED)
REJECTIONS = (MISMATCH, NOT_FOUND)

_ANY = "|".join(VERDICTS)
_END = r"(?![_]*+[A-Za-z0-9])"
_MARKS = " \t*_`\"'“”[]"
# What may stand before a token or a label: Markdown marks, a bullet, a number, a tick.
_LEAD = r"(?:[ \t*_`#+•✅✔✓❌⚠\ufe0f\ufeff\[{-]|\d{1,2}[.)] )*+"
_LABEL = r"(?:(?:final|my|overall|the) )?verdict[ \t*_`\"]*+[:：][ \t*_`\"'“\[✅✔✓❌⚠\ufe0f]*+"
_OPENING = re.compile(rf"(?ai){_LEAD}(?:(\"?{_LABEL})(?:({_ANY}){_END})?|({_ANY}){_END})")

# The patterns below are for unusual answers, so they are compiled on first use.
_LATE_LABEL = rf"(?ai)(?<=[.!。] )[*_]{{0,3}}({_LABEL})({_ANY}){_END}"
_UPPER_CASE = rf"(?<![A-Za-z0-9])(?<![A-Za-z0-9]_)(?:{_ANY}){_END}"
_MENU = rf"(?:{_ANY})[ *_`]*+(?:[/|,]|,? ?or )[ *_`]*+(?:or )?(?:{_ANY})"
_NEGATION = r"(?i)\b(?:no|not|not a|never|without|nor|than)[ *_`]+\Z"
# After `VERIFIED`: what makes it a question, a denial or the subject of a sentence.
_UNSAID = (
    r"\?|[/|=]|-\w|(?i:[:,(—–-]? *+(?:(?:no|false|none|n/a|nothing)\b[ *_]*+(?:$|[.,;)])"
    r"|(?:not|cannot|can't|could not|couldn't|unable|if|unless|from memory)\b))"
    r"|(?!https?:|(?:doi|via|at|by|on|in|against|from|with|through|using|per|as|because|since"
    r"|based|according|after|and)\b)[a-z]"
)


class Reading(NamedTuple):
    verdict: str | None
    conflicting: bool = False


# A verdict, and whether it has a label.
_Declaration = tuple[str | None, bool]
# What stands where a verdict should, but is none. It cancels `VERIFIED`.
_DOUBT: _Declaration = (None, False)


def read_verdict(text: str) -> Reading:
    lines = text.replace("\\_", "_").replace("\r", "\n").strip("\n").split("\n")
    found: list[_Declaration] = []
    for number, line in enumerate(lines):
        if opening := _OPENING.match(line):
            found += _opened(opening, number == 0)
        if line.lower().find("verdict", opening.end() if opening else 0) >= 0:
            found += _late_labels(line)
    verdicts = {verdict for verdict, _ in found}
    if verdicts == {VERIFIED}:
        return Reading(VERIFIED)
    if verdicts <= {None}:
        return Reading(_rejection_in_prose(lines))
    labelled = [verdict for verdict, has_label in found if has_label and verdict]
    first = labelled[0] if labelled else next(verdict for verdict, _ in found if verdict)
    echoed_menu = not labelled and len(verdicts - {None}) > 2
    return Reading(None, True) if first == VERIFIED or echoed_menu else Reading(first)


def _opened(opening: re.Match[str], opens_answer: bool) -> list[_Declaration]:
    label, after_label, bare = opening.groups()
    token, rest = after_label or bare, opening.string[opening.end() :].lstrip(_MARKS)
    if not token:
        return [_DOUBT] if rest else []
    if label or not _is_ordinary_word(token, rest, opens_answer):
        return _weighed(token.upper(), rest, bool(label))
    return []


def _late_labels(line: str) -> list[_Declaration]:
    """Labels that open a later sentence. Beside a quotation, `VERIFIED` may be an echo."""
    quoting = line.lstrip().startswith(">") or any(mark in line for mark in '"“«')
    return [
        each
        for match in re.finditer(_LATE_LABEL, line)
        if not (quoting and match[2].upper() == VERIFIED)
        for each in _weighed(match[2].upper(), line[match.end() :][:200].lstrip(_MARKS), True)
    ]


def _is_ordinary_word(token: str, rest: str, opens_answer: bool) -> bool:
    """`Verified by the publisher` is prose. `Verified.` alone, or opening the answer, is not."""
    if token.isupper() or "_" in token or rest in ("", "."):
        return False
    closers = (".", "—", "–", "- ") if token.upper() == VERIFIED else (".", "—", "–", "- ", ":")
    return not (opens_answer and rest.startswith(closers))


def _weighed(verdict: str, rest: str, labelled: bool) -> list[_Declaration]:
    """What a token declares, given the rest of its line."""
    if not rest:
        return [(verdict, labelled)]
    if re.match(_MENU, verdict + " " + rest):
        return [_DOUBT]
    if verdict != VERIFIED:
        denied = re.match(r"(?i)[:?] *+[*_]*+(?:no|none|false)[ *_]*+\.?$", rest)
        return [] if denied else [(verdict, labelled)]
    hedged = re.match(_UNSAID, rest) or _rejection_in_prose([rest])
    return [_DOUBT if hedged else (VERIFIED, labelled)]


def _rejection_in_prose(lines: list[str]) -> str | None:
    for line in lines:
        if re.search(_MENU, line):
            continue
        for match in re.finditer(_UPPER_CASE, line):
            before = line[max(0, match.start() - 16) : match.start()]
            if match[0] != VERIFIED and not re.search(_NEGATION, before):
                return match[0]
    return None
