"""Usage: python -m tests.standin COMMAND...

Runs COMMAND beside the stand-ins, with a temporary home and none of your keys or settings.
"""

import os
import subprocess
import sys
import tempfile

from tests.harness import Shell

from . import StandIn, world

with StandIn(world.everything()) as server, tempfile.TemporaryDirectory() as folder:
    looks = {name: os.environ[name] for name in ("TERM", "LANG", "COLUMNS") if name in os.environ}
    env = Shell(folder).env | world.environment(server) | looks
    code = subprocess.call(sys.argv[1:], env=env, stdin=subprocess.DEVNULL)
sys.exit(code)
