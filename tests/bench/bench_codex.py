"""The subscription route and the smoke check, against the stand-in for codex."""

import json

from tests.codex.stubbed import SELECTED, Stub, references
from tests.harness import lines

from .timing import Case, measure, target

SELECT = " ".join(f"{name}={value}" for name, value in SELECTED.items())
ANSWER_SECONDS = 2


def write_references(sh, size):
    (sh.folder / "refs.jsonl").write_text(lines(references(*(f"valley{n}" for n in range(size)))))


def write_request(sh, size):
    """There is only ever one request, so `size` is the sentences of its context."""
    request = {"schema_version": "ars-codex-citation-request/1.0", "request_id": "ref-1"}
    request["reference_text"] = references("bee")[0]["reference_text"]
    request["citation_context"] = "Bees prefer hedges to fences. " * size
    (sh.folder / "request.json").write_text(json.dumps(request))


CASES = [
    Case("call-codex", f"{SELECT} call-codex --consent codex <refs.jsonl", write_references, 60),
    Case("codex-verify", f"{SELECT} codex-verify <request.json", write_request, 3),
    Case(
        "smoke-route",
        'smoke-route --model gpt-5.5 --consent openai --base-url "$STANDIN_URL"',
        lambda sh, size: None,
        1,
    ),
]


def targets(sh):
    Stub(sh, delay=ANSWER_SECONDS)
    write_references(sh, 17)
    seconds = measure(sh, "call-codex --consent codex <refs.jsonl >answers.jsonl").seconds
    assert sh("guard-grounding <answers.jsonl").out.count('"status":"VERIFIED"') == 17
    label = "call-codex: 17 references with 2 s answers, time beyond the slowest"
    target(label, seconds - ANSWER_SECONDS, "s", at_most=1.5)
