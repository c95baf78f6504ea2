from typing import Any

from ..calls import options
from ..command import command


@command("call-openai", "build-prompt < refs.jsonl | call-openai --model gpt-5.5 --consent openai")
@options.api
def main(**flags: Any) -> None:
    """Send each record's `prompt` to OpenAI, and add its `response`.

    The key is OPENAI_API_KEY.
    """
    from ..calls.api import call_provider

    call_provider("call-openai", "openai", options.CallOptions(**flags))
