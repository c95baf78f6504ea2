import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from xmodel_filters.guards.judgments.blindness import (
    MIN_PAPER,
    collision,
    holds_decision,
    holds_paper,
)

OWNER = {"decision": "reject", "drivers": ['No "contrôle".', "Too few."], "confidence": "high"}


@pytest.mark.parametrize(
    ("text", "owner", "leaks"),
    [
        ("**Owner_decision** : anything", None, True),
        ('{"owner_decision": 1}', None, True),
        (json.dumps(OWNER), OWNER, True),
        (json.dumps(OWNER, indent=2, sort_keys=True, ensure_ascii=False), OWNER, True),
        ('Decision: REJECT. No "contrôle". Too few. Confidence: high', OWNER, True),
        ("decision: reject, drivers: [], confidence: high", OWNER | {"drivers": []}, True),
        ("decision: reject, confidence: high", OWNER | {"drivers": []}, False),
        ("Decision: reject. Too few. Confidence: high", OWNER, False),
        *(
            (json.dumps(OWNER).replace("Too few.", other), OWNER, False)
            for other in ("Zoo few.", "Too few!")
        ),
        (json.dumps(OWNER | {"confidence": "low"}), OWNER, False),
        (json.dumps(OWNER | {"decision": "rejected"}), OWNER, False),
        ("The owner_decision field is never sent.", OWNER, False),
        ("decision: reject, drivers", {"decision": "reject"}, False),
    ],
)
def test_the_header_or_the_whole_decision_is_a_leak(text, owner, leaks):
    assert holds_decision(text, owner) is leaks


def test_the_paper_is_noticed_but_its_title_is_not():
    paper = "A\n" + "b" * (MIN_PAPER - 2)
    assert holds_paper(paper, f" {paper}\n")
    assert holds_paper(json.dumps({"text": paper}), paper)
    assert not holds_paper(paper, paper[:-1])
    assert not holds_paper("c" * 999, paper)


pieces = ["</", "</paper_content", "PAPER_content", ">", "<", "/", " ", "\n", "s", "_", "-", "é"]


@given(st.lists(st.sampled_from(pieces), max_size=9).map("".join))
def test_the_preflight_is_the_protocols_predicate(text):
    found = re.search(r"</\s*paper_content\b[^>]*>", text, re.IGNORECASE)
    assert collision(text, "paper_content") == (found and text[: found.start()].count("\n") + 1)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("</paper_content>", 1),
        ("\n\n</ \nPaper_Content x='1'\n/>", 3),
        ("</paper_contents>", None),
        ("> </paper_content", None),
        ("< /paper_content>", None),
        ("&lt;/paper_content&gt;", None),
        ("</reviewer_configuration>", None),
        pytest.param("</paper_content " * 200_000, None, id="many with no end"),
    ],
)
def test_the_preflight_is_closed(text, line):
    assert collision(text, "paper_content") == line
