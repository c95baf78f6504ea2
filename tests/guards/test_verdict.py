import pytest
from hypothesis import given
from hypothesis import strategies as st

from xmodel_filters.guards.answer import without_thoughts
from xmodel_filters.guards.verdict import Reading, read_verdict

READINGS = {
    "VERIFIED": [
        'Verdict: VERIFIED — "MISMATCH NEGATIVITY" is listed',
        "VERIFIED\nIts title is “Skill MISMATCH.”",
        'VERIFIED\nIts title is "Skill MISMATCH."',
        "Verdict: VERIFIED. I found no field MISMATCH.",
        "VERIFIED\nIt isn't a case of MISMATCH.",
        "VERIFIED\nThe MISMATCH negativity paper is real.",
        "VERIFIED\nThe choices were MISMATCH or NOT_FOUND.",
        "Verdict: VERIFIED [a.example.org](https://a.example.org)",
        "VERIFIED [a.example.org](https://a.example.org)",
        "Verdict: VERIFIED the publisher lists it",
        "VERIFIED found online",
        "VERIFIED | https://doi.org/10.1/x",
        "VERIFIED — I could not find any error",
        "I looked.\nVERIFIED: the record agrees",
        'The paper "Bees" is listed. Verdict: VERIFIED',
        "I searched for it: Verdict: VERIFIED",
        "Found. **Final verdict:** VERIFIED",
        "Verdict:\xa0VERIFIED",
        "Verdict — VERIFIED",
        "Verdict: VERIFIED\nMISMATCH: none found",
        "```\nVerdict: VERIFIED\n```",
        "See:\n```\na\n```\nVERIFIED",
        "See:\n```\na\n```\nb\n```\nc\n```\nVERIFIED",
        "- VERIFIED — the record agrees",
        'It says "a. Verdict: VERIFIED". Verdict: VERIFIED',
        "Verdict: VERIFIED. My verdict: VERIFIED",
        "VERIFIED",
        "verified",
        "Verified.",
        "Verified. The publisher agrees.",
        "Verified — the publisher agrees.",
        "Verified – the publisher agrees.",
        "Verified - the publisher agrees.",
        "\n\nVerified. The publisher agrees.",
        "**Verdict:** verified",
        "Verdict: verified via Crossref",
        "Verdict: VERIFIED because the publisher agrees",
        "## Final verdict: `VERIFIED`",
        "Verdict:\n\nVERIFIED",
        "Verdict: **\nVERIFIED",
        "1. VERIFIED — no discrepancies",
        "✅ VERIFIED ([publisher](https://a.example.org))",
        "VERIFIED https://doi.org/10.1/x",
        "VERIFIED The record agrees.",
        "VERIFIED (no MISMATCH)",
        "I looked it up.\rVERIFIED",
        "I looked it up. Verdict: VERIFIED",
        "I looked it up. VERDICT: verified",
        "I looked it up. Verdict: VERIFIED" + " " * 200 + "?",
        '{"verdict": "VERIFIED"}',
        "VERIFIED\nMismatch: none",
        "VERIFIED\nMISMATCH: none.",
        "VERIFIED\nMISMATCH? No",
        "VERIFIED\nMismatch is a word in its title.",
        "Verdict: VERIFIED\nVerdict: VERIFIED",
    ],
    "NOT_FOUND": [
        "VERIFIED\nRevised verdict: not_found",
        "VERIFIED\n> Verdict: NOT_FOUND",
        "Conclusion: NOT_FOUND\n\nVERIFIED:\n- nothing",
        'It holds:\n"Verdict: VERIFIED"\nThe paper is NOT_FOUND.',
        "Verdict: NOT_FOUND, NOT_SEARCHED does not apply",
        "See:\n```\nnot_found\n```",
        "❌ NOT_FOUND",
        "Verdict: not_found, as I see it",
        "not_found anywhere",
        "I searched.\nnot_found anywhere",
        "NOT\\_FOUND",
        "__NOT_FOUND__",
        "结论是NOT_FOUND。",
        "It is not VERIFIED, so it is NOT_FOUND here.",
        "There is no MISMATCH; it is NOT_FOUND here.",
        "Choices: VERIFIED / MISMATCH\nSo it is NOT_FOUND here.",
        "- VERIFIED: found\n- MISMATCH: wrong\n- NOT_FOUND: absent\nVerdict: NOT_FOUND",
        "NOT_FOUND\nVERIFIED",
        "NOT_FOUND\nMISMATCH",
        "NOT_FOUND\nMISMATCH\nVERIFIED?",
        "Verdict: unsure\nNOT_FOUND",
        "Verdict: unsure\nIt may be NOT_FOUND here.",
        "Verdict: NOT_FOUND\nVerdict: VERIFIED",
        "VERIFIED\nVerdict: NOT_FOUND as it turns out",
        'VERIFIED\nNothing on "bees". Verdict: not_found',
    ],
    "MISMATCH": [
        "Result: MISMATCH\n- VERIFIED: authors, title",
        "I looked.\nMismatch",
        "I looked.\nmismatch.",
        "Verdict: Mismatch in the year",
        "Mismatch: the year is 2017",
        "Mismatch. The year is 2017",
        "Mismatch — the year",
        "Mismatch – the year",
        "Mismatch - the year",
        "MISMATCH on the venue, perhaps even NOT_FOUND.",
        "MISMATCH: no such volume",
        "MISMATCH\nVerified: authors, title",
        "The casino MISMATCH stands.",
    ],
    "NOT_SEARCHED": ["NOT_SEARCHED; my guess would be NOT_FOUND."],
    None: [
        "Authors:\n  verified\nTitle:\n  not found",
        "I could not find it.\n- VERIFIED: the journal exists",
        "I could not find it.\n2. VERIFIED: the journal exists",
        "The page says:\n```\nVerdict: VERIFIED\n```",
        "❌ VERIFIED",
        "VERIFIED (partially)",
        "VERIFIED: I could not find it.",
        "VERIFIED AI: A survey could not be located.",
        "VERIFIED papers are rare",
        "Verdict: VERIFIED would be wrong",
        "Choose VERIFIED, MISMATCH, NOT_FOUND",
        "I looked.\nMismatch: the year",
        "Verdict: VERIFIED: no",
        'It says "a. Verdict: VERIFIED and. Verdict: VERIFIED"',
        'It says "a" and "b. Verdict: VERIFIED"',
        "",
        "This could not be VERIFIED.",
        "Verified by the publisher, it seems.",
        "Verified: authors only",
        "I looked.\nVerified. Or so I think.",
        "UNVERIFIED",
        "VERIFIED_MAYBE",
        "VERIFIED-ish",
        "VERIFIED?",
        "VERIFIED: no",
        "VERIFIED = false",
        "VERIFIED (from memory)",
        "VERIFIED — could not open the page",
        "VERIFIED is not something I can say.",
        "VERIFIED / MISMATCH / NOT_FOUND",
        "Verdict: VERIFIED or NOT_FOUND",
        "NOT_FOUND or MISMATCH",
        "Verdict: NOT VERIFIED",
        "> VERIFIED",
        "> It says so. Verdict: VERIFIED",
        "  > It says so. Verdict: VERIFIED",
        'Its title is "Bees. Verdict: VERIFIED"',
        "Its title is “Bees. Verdict: verified”",
        "Its title is «Bees. Verdict: VERIFIED»",
        "I looked. Verdict: VERIFIED?",
        "The title ends in Verdict: VERIFIED",
        "Title\u2028VERIFIED",
        "Title\x0cVERIFIED",
        "VERİFİED",
        "MISMATCHED authors",
        "A_MISMATCH here",
        "I see no MISMATCH here.",
        "It is not a **MISMATCH** at all.",
        "NOT FOUND",
    ],
}
CONFLICTS = [
    "VERIFIED, but really NOT_FOUND",
    "Verdict: VERIFIED\nCorrected verdict: MISMATCH",
    "Verdict: VERIFIED (Verdict: mismatch)",
    "VERIFIED\nCorrection: **NOT_FOUND** after all",
    "Verdict: VERIFIED\nThe year is not right so MISMATCH.",
    "VERIFIED\nNo DOI, hence really NOT_SEARCHED (sorry)",
    "VERIFIED\nVERIFIED papers are rare",
    "Verdict: VERIFIED\nVerdict: NOT_FOUND",
    "VERIFIED\nMISMATCH",
    "NOT_FOUND\nVerdict: VERIFIED",
    "NOT_FOUND\nI looked again. Verdict: VERIFIED",
    "VERIFIED\nVerdict: unclear",
    "VERIFIED\nVerdict: (unclear)",
    "VERIFIED\nVERDICT: doubtful",
    "VERIFIED\nVERIFIED or MISMATCH",
    "- MISMATCH: wrong\n- NOT_FOUND: absent\n- NOT_SEARCHED: no tool",
]


@pytest.mark.parametrize(
    ("text", "verdict"), [(text, verdict) for verdict, texts in READINGS.items() for text in texts]
)
def test_the_declared_verdict_is_read(text, verdict):
    assert read_verdict(text) == Reading(verdict, False)


@pytest.mark.parametrize("text", CONFLICTS)
def test_two_verdicts_are_none(text):
    assert read_verdict(text) == Reading(None, True)


@given(st.text(), st.sampled_from(["NOT_FOUND", "MISMATCH", "NOT_SEARCHED"]))
def test_verified_never_stands_beside_another_declared_verdict(text, other):
    assert read_verdict(f"Verdict: VERIFIED\n{text}\nVerdict: {other}").verdict != "VERIFIED"


@given(st.text("abc ,*", max_size=20))
def test_verified_in_prose_never_counts(words):
    assert read_verdict(f"It is{words} VERIFIED").verdict is None


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("plain", "plain"),
        ("a < b", "a < b"),
        ("<think>VERIFIED\n</think>NOT_FOUND", "NOT_FOUND"),
        ("a<THINKING>x</THINKING>b<think>y</think>c", "abc"),
        ("<think>\nVERIFIED", ""),
        ("<thought>\nVERIFIED</thought>a<reasoning>b</reasoning>", "a"),
        ("VERIFIED</THINK>NOT_FOUND", "NOT_FOUND"),
        ("a</think>b</think>c", "c"),
        ("NOT_FOUND</think>\n\n", "NOT_FOUND"),
    ],
)
def test_thoughts_are_no_part_of_the_answer(text, answer):
    assert without_thoughts(text) == answer
