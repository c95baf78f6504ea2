"""Running the commands as a user would."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "fixtures"
SHARED = ROOT.parent / "shared"
TOOLS = ROOT / ".tools"
KEYS = {
    "OPENAI_API_KEY": "dummy-openai-key-0001",
    "GOOGLE_AI_API_KEY": "dummy-google-key-0002",
    "ANTHROPIC_API_KEY": "dummy-anthropic-key-0003",
    "ARS_OPENAI_COMPAT_API_KEY": "dummy-compat-key-0004",
}
# Nothing listens on the discard port, so a request for any other host goes nowhere.
DEAD_PROXY = dict.fromkeys(("http_proxy", "https_proxy"), "http://127.0.0.1:9")
# Commands see only these programs, so they can never find a peer that the machine has.
SYSTEM_PROGRAMS = """
    awk basename bash cat chmod cmp cp curl cut date diff dirname echo env find getconf git grep
    head jq kill ln ls make mkdir mktemp mv parallel perl ps readlink rm rmdir sed seq sh sleep
    sort tail tee touch tr uniq wc xargs
"""


def parse(text):
    return [json.loads(line) for line in text.split("\n") if line.strip()]


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def system_path():
    folder = Path(sys.prefix) / "system-programs"
    folder.mkdir(exist_ok=True)
    for name in SYSTEM_PROGRAMS.split():
        if not (folder / name).is_symlink() and (found := shutil.which(name)):
            try:
                (folder / name).symlink_to(found)
            except FileExistsError:
                continue
    return folder


class Result:
    def __init__(self, done):
        self.code = done.returncode
        self.out = done.stdout.decode()
        self.err = done.stderr.decode()

    @property
    def records(self):
        return parse(self.out)

    @property
    def record(self):
        (only,) = self.records
        return only


class Shell:
    """`sh("a | b", input)` runs a Bash line; `sh(["a", "--flag"], input)` runs one command."""

    def __init__(self, folder):
        self.folder = Path(folder)
        for name in ("home", "tmp"):
            (self.folder / name).mkdir(exist_ok=True)
        self.env = {
            "PATH": f"{ROOT / 'bin'}{os.pathsep}{system_path()}",
            "HOME": str(self.folder / "home"),
            "TMPDIR": str(self.folder / "tmp"),
            "LANG": "C",
            **DEAD_PROXY,
        }

    def start(self, command, env=None, **popen):
        argv = ["bash", "-o", "pipefail", "-c", command] if isinstance(command, str) else command
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        return subprocess.Popen(
            [str(arg) for arg in argv],
            **{"cwd": self.folder, "env": self.env | (env or {}), **pipes, **popen},
        )

    def __call__(self, command, stdin="", env=None, timeout=120):
        """`stdin` is bytes, text or a list of records."""
        text = lines(stdin) if isinstance(stdin, list) else stdin
        with self.start(command, env) as process:
            try:
                data = text.encode() if isinstance(text, str) else text
                out, err = process.communicate(data, timeout)
            finally:
                process.kill()
        result = Result(subprocess.CompletedProcess(command, process.returncode, out, err))
        assert "Traceback" not in result.err, result.err
        assert "internal_error" not in result.err, result.err
        return result
