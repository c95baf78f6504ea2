from typing import Any

from ..calls import options
from ..command import command


@command("call-compat", "build-prompt < refs.jsonl | call-compat --consent api.deepseek.com")
@options.api
def main(**flags: Any) -> None:
    """Send each record's `prompt` to an OpenAI-compatible endpoint, and add its `response`.

    The endpoint is ARS_OPENAI_COMPAT_BASE_URL and the key is ARS_OPENAI_COMPAT_API_KEY.
    Consent names the endpoint's host.
    """
    from ..calls.api import call_provider

    call_provider("call-compat", "openai_compatible", options.CallOptions(**flags))
