from typing import Any

from ..calls import options
from ..command import command


@command("call-gemini", "build-prompt < refs.jsonl | call-gemini --consent google")
@options.api
def main(**flags: Any) -> None:
    """Send each record's `prompt` to Gemini, and add its `response`.

    The key is GOOGLE_AI_API_KEY.
    """
    from ..calls.api import call_provider

    call_provider("call-gemini", "google", options.CallOptions(**flags))
