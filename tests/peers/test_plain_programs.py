"""A codex that does only part of what the real one does."""

import json

import pytest

from tests.harness import lines
from tests.peers.stubbed import install_script

REVIEW = '{"findings": [], "residual_risks": ["ours"]}'
OPENING = 'echo "$1" >> "$0.verbs"; for word; do [ "$last" != -o ] || out=$word; last=$word; done'
TO_FILE, TO_STDOUT = f"echo '{REVIEW}' > \"$out\"", f"echo '{REVIEW}'"


def printing(*events):
    return f"cat <<'END'\n{lines(events)}END"


def message(text):
    return {"type": "item.completed", "item": {"type": "agent_message", "text": text}}


def ask(sh, script, flags="", **peer):
    """Each of two records' response or error, and the verbs that codex was run with."""
    install_script(sh, "codex", f"{OPENING}\n{script}")
    prompt = {"user": "The billing page needs a login.", "class": "document"}
    task = {"prompt": prompt, "peer": {"name": "codex"} | peer}
    (sh.folder / "tasks.jsonl").write_text(lines([task] * 2))
    records = sh(f"call-peer --consent codex {flags} < tasks.jsonl").records
    verbs = (sh.folder / "programs" / "codex.verbs").read_text().split()
    return [record.get("response") or record["error"] for record in records], verbs


@pytest.mark.parametrize(
    "script",
    [
        f"cat; {TO_FILE}",
        f': > "$out"; {TO_STDOUT}',
        f"{TO_FILE}; {printing(message('another'), {'type': 'turn.completed'})}",
    ],
)
def test_the_answer_is_the_file_or_else_stdout_and_takes_one_run(sh, script):
    responses, verbs = ask(sh, script)
    assert ([each["body"] for each in responses], verbs) == ([json.loads(REVIEW)] * 2, ["exec"] * 2)


def test_events_that_carry_the_answer_are_kept(sh):
    events = [message(REVIEW), {"type": "turn.completed"}]
    assert ask(sh, f"{TO_FILE}; {printing(*events)}")[0][0]["body"] == events


def test_a_file_beside_a_failed_turn_is_no_answer(sh):
    failed = {"type": "turn.failed", "error": {"message": "401"}}
    assert ask(sh, f"{TO_FILE}; {printing(failed)}")[0][0]["code"] == "peer_login"


def test_an_echo_of_the_document_is_not_taken_for_a_complaint(sh):
    error = ask(sh, "cat >&2; exit 1")[0][0]
    assert (error["code"], "billing" in error["message"]) == ("peer_failed", False)


def test_a_listing_that_hangs_meets_the_deadline_once(sh):
    errors, verbs = ask(sh, "sleep 600", "--timeout 1", model="gpt-5.5")
    assert verbs == ["debug"]
    assert all("after 1 s" in error["message"] for error in errors)
