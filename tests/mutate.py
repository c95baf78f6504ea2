"""Usage: python -m tests.mutate [PATH...]

Runs mutmut over guards/, or the PATHs in it, against tests/guards/. A mutant that survives must
change only the wording of a message, or be listed in tests/guards/equivalent/ with the reason.
"""

import ast
import difflib
import json
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

from tests.harness import ROOT

LISTS = ROOT / "tests/guards/equivalent"
CONFIG = """
[tool.mutmut]
source_paths = ["xmodel_filters"]
only_mutate = {patterns}
also_copy = ["fixtures"]
pytest_add_cli_args_test_selection = ["tests/guards"]
disable_mutation_types = ["string.lower", "string.upper"]
use_git_change_detection = false
timeout_multiplier = 5.0

[tool.pytest.ini_options]
addopts = "--import-mode=importlib -p no:xdist -p no:timeout -p no:cacheprovider"
pythonpath = ["."]
"""
# mutmut's exit codes for a mutant that the tests passed, and for one that no test reached.
ALIVE = (0, 33)


def run(paths):
    """mutmut rewrites a copy of the package, in which guards/ is a real folder."""
    folder = ROOT / "build/mutate" / ("+".join(Path(path).stem for path in paths)[:100] or "all")
    shutil.rmtree(folder, ignore_errors=True)
    for name in ("xmodel_filters", "tests", "fixtures"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    inside = [path.removeprefix("guards/") for path in paths or [""]]
    patterns = [f"xmodel_filters/guards/{p}{'' if p.endswith('.py') else '*'}" for p in inside]
    (folder / "pyproject.toml").write_text(CONFIG.format(patterns=json.dumps(patterns)))
    with open(folder / "log", "wb") as log:
        command = [Path(sys.executable).with_name("mutmut"), "run"]
        env = os.environ | {"HYPOTHESIS_PROFILE": "mutating"}
        if subprocess.call(command, cwd=folder, env=env, stdout=log, stderr=log):
            sys.exit(f"mutmut failed; see {folder / 'log'}")
    return folder / "mutants/xmodel_filters/guards"


def statements(function):
    body = ast.unparse(function).split("\n")
    return [line.strip() for line in [re.sub(r"^def [^(]+", "def ", body[0]), *body[1:]]]


def change(before, after):
    """The words that differ, with a little of what surrounds them."""
    old, new = (re.findall(r"\w+|\W", " ".join(statements(each))) for each in (before, after))
    edits = difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    (_, i, _, j, _), *_ = found = [edit for edit in edits if edit[0] != "equal"] or edits
    _, _, end_i, _, end_j = found[-1]
    lead, tail = "".join(old[max(0, i - 10) : i]), "".join(old[end_i : end_i + 8])
    return f"{lead}⟦{''.join(old[i:end_i])[:70]} → {''.join(new[j:end_j])[:70]}⟧{tail}".strip()


def is_wording(mutant):
    """mutmut put XX round a string of several words that is no pattern."""
    texts = (node.value for node in ast.walk(mutant) if isinstance(node, ast.Constant))
    return any(
        isinstance(text, str) and re.fullmatch(r"(?s)XX[^\\]*[a-z]+ [a-z]+[^\\]*XX", text)
        for text in texts
    )


def survivors(guards, counts):
    for meta in sorted(guards.rglob("*.py.meta")):
        source = meta.with_suffix("")
        results = json.loads(meta.read_text())["exit_code_by_key"]
        nodes = ast.walk(ast.parse(source.read_text()))
        functions = {node.name: node for node in nodes if isinstance(node, ast.FunctionDef)}
        for key, code in results.items():
            name = key.rpartition(".")[2]
            stem = name.rpartition("__mutmut_")[0]
            if code is None:
                sys.exit(f"{key} was not run")
            if code not in ALIVE:
                counts["killed"] += 1
            elif is_wording(functions[name]):
                counts["wording only"] += 1
            else:
                what = change(functions[f"{stem}__mutmut_orig"], functions[name])
                yield f"{source.relative_to(guards)} {stem[2:]}: {what}"


def main(paths):
    listed = {line for path in LISTS.glob("*.txt") for line in path.read_text().splitlines()}
    counts = Counter()
    for line in survivors(run(paths), counts):
        counts["equivalent" if line in listed else "SURVIVED"] += 1
        if line not in listed:
            print(line)
    print(f"{counts.total()} mutants:", ", ".join(f"{n} {what}" for what, n in counts.items()))
    return bool(counts["SURVIVED"] or not counts)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
