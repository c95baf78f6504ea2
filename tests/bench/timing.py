"""Timing whole commands, and holding ratios from one run against their targets."""

import os
import pkgutil
import statistics
import sys
from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

# A child starts with its parent's peak memory, so the parent is a small process of its own.
STOPWATCH = """
import os, sys, time
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
argv = ["bash", "-o", "pipefail", "-c", sys.argv[1]]
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp("bash", argv, os.environ, file_actions=quiet), 0)
print(time.perf_counter() - start, usage.ru_maxrss)
sys.exit(os.waitstatus_to_exitcode(status))
"""


class Case(NamedTuple):
    """A command that is timed on one record, on a usual job and on ten times that."""

    name: str
    command: str  # a Bash line, run in a scratch folder beside the stand-ins
    write: Callable  # write(sh, size) puts the input for that size in sh.folder
    usual: int


class Timing(NamedTuple):
    seconds: float
    megabytes: float  # the peak of the largest process


def benchmarks():
    names = [module.name for module in pkgutil.iter_modules([os.path.dirname(__file__)])]
    return {
        name.removeprefix("bench_"): import_module(f"{__package__}.{name}")
        for name in names
        if name.startswith("bench_")
    }


def once(sh, command, env=None):
    result = sh([sys.executable, "-S", "-c", STOPWATCH, command], env=env, timeout=None)
    assert result.code == 0, f"{command} exited {result.code}:\n{result.err[-2000:]}"
    seconds, peak = map(float, result.out.split())
    return Timing(seconds, peak / (2**20 if sys.platform == "darwin" else 2**10))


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
