"""Peers' programs run side by side, and cost little more than the slowest."""

import shutil

from tests.harness import FIXTURES, lines
from tests.peers.stubbed import install

from .timing import Case, compare, target

ANSWER = '{"findings": []}'
LENSES = "--lens adversarial --lens product-lens --lens security-lens"
PEERS = {"codex": "codex", "claude": "claude", "grok": "grok", "composer": "cursor-agent"}


def write(sh, size):
    install(sh, "codex", answer=ANSWER)
    prompt = {"user": "A sentence of the plan.\n" * 1000, "class": "document"}
    records = ({"id": n, "prompt": prompt, "peer": "codex"} for n in range(size))
    (sh.folder / "tasks.jsonl").write_text(lines(records))


CASES = [
    Case("resolve-peer", "resolve-peer --host claude --consent codex < tasks.jsonl", write, 4),
    Case("call-peer", "call-peer --consent codex < tasks.jsonl", write, 4),
]


def side_by_side(stub):
    """Four stubs with no caller. They share the cores as they start, which is not our time."""
    return f"{stub} < plan.md & " * 4 + "wait"


def targets(sh):
    shutil.copy(FIXTURES / "demo" / "plan.md", sh.folder)
    for peer, program in PEERS.items():
        install(sh, program, answer=ANSWER, delay=1)
        chosen = f"resolve-peer --host human --consent {peer}"
        sh(f"plan-review plan.md {LENSES} | {chosen} | build-prompt > prompts.jsonl")
        line = f"call-peer --consent {peer} < prompts.jsonl > answers.jsonl"
        stubs = side_by_side(f"{program} exec --prompt-file plan.md --model m")
        alone, four = compare(sh, [stubs, line], 3)
        assert (sh.folder / "answers.jsonl").read_text().count('"response":') == 4
        label = f"call-peer, three lenses and the sweep through {program}, beyond the stubs"
        target(label, four.seconds - alone.seconds, "s", at_most=0.3)
