from typing import Any

from ..calls import options
from ..command import command


@command("call-model", "build-prompt < refs.jsonl | call-model --model gpt-5.5 --consent openai")
@options.api
def main(**flags: Any) -> None:
    """Send each record's `prompt` by the route that detect-route shows, and add its `response`."""
    from ..calls.runner import run_calls
    from ..calls.selected import selected_route

    chosen = options.CallOptions(**flags)
    with selected_route(chosen) as route:
        run_calls("call-model", route, chosen)
