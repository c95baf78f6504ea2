"""Timing whole commands, and holding ratios from one run against their targets."""

import os
import statistics
import subprocess
import time
from collections.abc import Callable
from typing import NamedTuple


class Case(NamedTuple):
    """A command that is timed on one record, on a usual job and on ten times that."""

    name: str
    command: str  # a Bash line, run in a scratch folder beside the stand-ins
    write: Callable  # write(sh, size) puts the input for that size in sh.folder
    usual: int


class Timing(NamedTuple):
    seconds: float
    megabytes: float  # the peak of the largest process


def once(sh, command, env=None):
    quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
    with open(sh.folder / "stderr.log", "w+") as log:
        start = time.perf_counter()
        process = sh.start(command, env, stderr=log, **quiet)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        log.seek(0)
        assert process.returncode == 0, (
            f"{command} exited {process.returncode}:\n{log.read()[-2000:]}"
        )
    return Timing(seconds, usage.ru_maxrss / 1024)


def compare(sh, commands, runs=5, env=None):
    """The median of each command. They take turns, so that a busy machine slows all alike."""
    rounds = [[once(sh, command, env) for command in commands] for _ in range(runs)]
    return [
        Timing(statistics.median(t.seconds for t in each), max(t.megabytes for t in each))
        for each in zip(*rounds, strict=True)
    ]


def measure(sh, command, runs=3, env=None):
    return compare(sh, [command], runs, env)[0]


def target(label, value, unit, *, at_least=None, at_most=None):
    """Print one figure beside its target. A miss is shown, never raised."""
    bound, met = (
        (f">= {at_least:,}", value >= at_least)
        if at_most is None
        else (f"<= {at_most:,}", value <= at_most)
    )
    print(
        f"{label:<72}{value:>10,.2f} {unit:<3} {bound:<9} {'ok' if met else 'MISSED'}", flush=True
    )
