"""Verifying a long history, scoring a fleet, and running one."""

from tests.bakeoff.campaigns import COMMITMENT, REVEAL, Repo, fleet
from tests.harness import lines

from .timing import Case, measure, target

ROOT = "--repo-root 're po'"
SEALED = f"{ROOT} --commitment {COMMITMENT} --probe-set probes.json"


def sealed(sh, commits, path="notes/{}.txt"):
    repo = Repo(sh)
    repo.grow(commits // 2, path)
    repo.seal()
    repo.grow(commits - commits // 2, path)
    return repo


def revealed(sh, commits, path="notes/{}.txt"):
    sealed(sh, commits, path).reveal()


def rows(sh, others):
    """A fleet has one size, so the file grows by other models' fleets."""
    models = ["old", "new", *(f"other-{number}" for number in range(others - 1))]
    (sh.folder / "rows.jsonl").write_text(lines(fleet(models)))


def targets(sh):
    # The worst case: every commit changes the folder that is examined.
    revealed(sh, 5_000, "evals/bakeoff/notes/{}.txt")
    for verb in (f"verify-reveal --reveal {REVEAL}", "verify-tree"):
        seconds = measure(sh, f"seal-probes {verb} {ROOT}").seconds
        target(f"seal-probes {verb.split()[0]}, 5,000 commits", seconds, "s", at_most=5)


CASES = [
    Case("seal-probes preflight", f"seal-probes preflight {SEALED}", sealed, 500),
    Case("seal-probes verify-tree", f"seal-probes verify-tree {ROOT}", revealed, 500),
    Case("score-bakeoff", "score-bakeoff --baseline old --candidate new < rows.jsonl", rows, 10),
    Case(
        "run-bakeoff",
        f"rm -rf probes.run; run-bakeoff {SEALED} --baseline gpt-5.4 --candidate gpt-5.6-sol "
        "--consent openai --base-url $STANDIN_URL",
        sealed,
        500,
    ),
]
