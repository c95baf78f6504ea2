from typing import Any

from ..calls import options
from ..command import command


@command(
    "call-anthropic", "build-prompt < refs.jsonl | call-anthropic --host human --consent anthropic"
)
@options.api
def main(**flags: Any) -> None:
    """Send each record's `prompt` to Claude, and add its `response`.

    The key is ANTHROPIC_API_KEY. --host is required: a model cannot check its own family.
    """
    from ..calls.api import call_provider

    call_provider("call-anthropic", "anthropic", options.CallOptions(**flags))
